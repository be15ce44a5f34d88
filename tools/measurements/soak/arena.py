"""Plays a gauntlet in `foible arena`, and resumes it whenever a full disk stops it."""

import subprocess
import time
from pathlib import Path
from typing import Any

from .game import DECK, HANG_SECONDS, TIME_CONTROL, Game, chess, is_over
from .gauge import Gauge
from .run import MOST_LOSSES, Run

# The arena exits with 1 after all its games if a plugin has failed in any, as the rogues do.
PLAYED_ALL = "in which a plugin failed"
DISK_IS_FULL = "No space left on device"


def follow(run: Run, process: subprocess.Popen[bytes], pgn: Path) -> bool:
    """Counts the games as they are written. False if it hangs."""
    size = 0
    progressed = time.monotonic()
    while process.poll() is None:
        time.sleep(0.1)
        if pgn.exists() and pgn.stat().st_size != size:
            size = pgn.stat().st_size
            progressed = time.monotonic()
            for _ in range(run.finished, pgn.read_bytes().count(b"[Event ")):
                run.count_finished()
        elif time.monotonic() - progressed > HANG_SECONDS:
            process.kill()
            return False
    return True


def judge(game: Game, record: Any) -> None:
    board = record.end().board()
    game.board = board
    game.moves = [move.uci() for move in board.move_stack]
    game.is_recorded = True
    game.is_legal = not record.errors
    game.has_ended = is_over(board) and record.headers["Result"] == game.due_result()
    if not game.is_legal:
        game.loss = "an illegal move"
    elif not game.has_ended:
        game.loss = f"an early end, by {record.headers.get('Ending')}"
    game.release()


def read_games(run: Run, pgn: Path) -> None:
    run.games = [Game(number, run.lab.seed) for number in range(run.wanted)]
    with pgn.open() as text:
        while (record := chess().pgn.read_game(text)) is not None:
            game = run.games[int(record.headers["Round"]) - 1]
            if game.is_recorded:
                run.faults.append(f"game {game.number} is recorded twice")
            judge(game, record)
    for game in run.games:
        if not game.is_recorded:
            game.loss = "a missing record"


def play(run: Run) -> None:
    # Each opening is played with both colours.
    each = 2 * max(1, run.wanted // (2 * len(DECK)))
    run.wanted = each * len(DECK)
    # Each fill ends the process, so they come early and leave one that lives long enough to measure.
    run.fill_within(run.wanted // 4)
    pgn = run.disk.folder / "arena.pgn"
    flags = ["--games", each, "--time", TIME_CONTROL, "--seed", run.lab.seed, "--threads", 2, "--pgn", pgn]
    while len(run.faults) < MOST_LOSSES:
        run.wait_for_room()
        process = run.start("arena", "maia-raw", *DECK, "--gauntlet", *flags, prints_to_log=True)
        run.gauge = Gauge(process.pid)
        if not follow(run, process, pgn):
            run.faults.append(f"it hangs after {run.finished} games")
            break
        last_words = run.log.read_text().strip().rpartition("\n")[2]
        if process.returncode == 0 or (process.returncode == 1 and PLAYED_ALL in last_words):
            break
        if process.returncode != 1 or DISK_IS_FULL not in last_words:
            run.faults.append(f"it stopped after {run.finished} games with status {process.returncode}: {last_words}")
    read_games(run, pgn)
