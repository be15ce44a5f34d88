"""The figures on clocks and cores."""

import importlib
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from .lab import Lab, heading, row


def bullet(lab: Lab) -> None:
    bots = ["overthinker", "positional-grinder", "club-player", "coffeehouse-hustler", "firebrand"]
    heading("Bot", "Games at 1+0", "Lost on time")
    for player in lab.run("arena", *bots, "--gauntlet", "--games", 50, "--time", "1+0")["players"]:
        row(player["name"], player["games"], player["losses_on_time"])


def scaling(lab: Lab) -> None:
    heading("Games", "Threads", "Games a second", "Peak memory")
    for games, threads in [(100, 2), (1000, 2), (1000, 1)]:
        command = lab.command("arena", "maia-raw", "maia-raw", "--games", games, "--threads", threads)
        started = time.monotonic()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit("the arena failed")
        row(games, threads, f"{games / (time.monotonic() - started):.1f}", f"{usage.ru_maxrss / 1024:.0f} MB")


def sequential_loop(engine: str, moves: list[str]) -> None:
    """One Stockfish that searches each position in turn, at the low tier's limits."""
    with subprocess.Popen([engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        assert process.stdin and process.stdout
        for plies in range(len(moves) + 1):
            process.stdin.write(f"ucinewgame\nposition startpos moves {' '.join(moves[:plies])}\n")
            process.stdin.write("go depth 10 nodes 200000\n")
            next(line for line in process.stdout if line.startswith("bestmove"))
        process.stdin.write("quit\n")


def game_of_80_positions(lab: Lab) -> tuple[Path, list[str]]:
    games, game = lab.folder / "games.pgn", lab.folder / "game.pgn"
    lab.run("arena", "maia", "maia", "--games", 8, "--pgn", games)
    played = next(each["moves"] for each in lab.ask("review", games)["games"] if len(each["moves"]) >= 80)[:79]
    game.write_text("1. " + " ".join(move["san"] for move in played) + " *\n")
    return game, [move["uci"] for move in played]


def review(lab: Lab) -> None:
    """Linux only, since it pins a process to one core."""
    (game, moves), reports = game_of_80_positions(lab), set()

    def seconds(prefix: list[str] | None) -> float:
        started = time.monotonic()
        if prefix is None:
            sequential_loop(os.environ["FOIBLE_STOCKFISH"], moves)
        else:
            command = [*prefix, lab.foible, "review", str(game), "--tier", "low", "--json"]
            reports.add(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        return time.monotonic() - started

    ways = {
        "A sequential loop": None,
        "Review on two cores": ["taskset", "-c", "0,1"],
        "Review on one core": ["taskset", "-c", "0"],
    }
    rounds = [[seconds(prefix) for prefix in ways.values()] for _ in range(5)]
    medians = [sorted(times)[2] for times in zip(*rounds, strict=True)]
    heading("", "Time", "Ratio")
    for name, median in zip(ways, medians, strict=True):
        row(name, f"{median:.2f} s", f"{median / medians[0]:.2f}")

    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(6)]
    try:
        seconds([])
    finally:
        for process in busy:
            process.kill()
    print(
        f"\n11 reviews of {len(json.loads(min(reports))['games'][0]['moves']) + 1} positions gave {len(reports)} report."
    )


def ailed(lab: Lab) -> None:
    """Needs the packages `ailed-chess` and a CPU build of `torch`."""
    chess, torch = map(importlib.import_module, ["chess", "torch"])
    psyche, chain, curves = (
        importlib.import_module(f"ailed_chess.{name}") for name in ["psyche", "uci.move_selector", "uci.eq_curve"]
    )
    torch.set_num_threads(1)
    calculator, selector = psyche.PsycheCalculator(), chain.MoveSelector(curve=curves.PRESETS["human"])

    def milliseconds(fen: str) -> float:
        board, times = chess.Board(fen), []
        moves = list(board.legal_moves)
        logits = torch.randn(len(moves))
        for _ in range(5):
            started = time.perf_counter()
            mood = calculator.update_psyche(0.0, board)
            selector.select_move(legal_moves=moves, move_logits=logits, base_confidence=1.0, psyche=mood)
            times.append(time.perf_counter() - started)
        return 1000 * statistics.median(times)

    # They take turns, so that a busy machine slows both alike.
    turns = []
    for _ in range(15):
        bench = lab.ask("bench", "--only-plugins")
        turns.append((bench["ailed_chain_ms"], statistics.mean(map(milliseconds, bench["fens"]))))
    ratios = [ours / theirs for ours, theirs in turns]
    heading("Foible", "ailed-chess", "Median ratio", "Range")
    times = (f"{statistics.median(side):.3f} ms" for side in zip(*turns, strict=True))
    row(*times, f"{statistics.median(ratios):.2f}", f"{min(ratios):.2f}–{max(ratios):.2f}")
