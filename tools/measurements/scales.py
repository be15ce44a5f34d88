"""How each Stockfish's centipawns compare with those of the first one given."""

import bisect
import gzip
import importlib
import math
import os
import random
from typing import Any

from .lab import Lab, heading, row

KNOTS = [50, 100, 200, 400, 600, 1000]


def positions(games: str, count: int, seed: int) -> list[Any]:
    """One from each game, after move 5."""
    pgn = importlib.import_module("chess.pgn")
    dice = random.Random(seed)
    boards: list[Any] = []
    with gzip.open(games, "rt") as file:
        while len(boards) < count:
            nodes = list(pgn.read_game(file).mainline())[10:-1]
            if nodes:
                boards.append(dice.choice(nodes).board())
    return boards


def sizes(program: str, boards: list[Any]) -> tuple[str, list[list[int]]]:
    """Its name and the sorted sizes of its scores, as a review and as a floor ask for them."""
    uci = importlib.import_module("chess.engine")
    with uci.SimpleEngine.popen_uci(program, timeout=60) as engine:
        engine.configure({"Hash": 1})

        def search(some: list[Any], depth: int, lines: int) -> list[int]:
            found = (engine.analyse(board, uci.Limit(depth=depth), multipv=lines, game=object()) for board in some)
            return sorted(abs(line["score"].relative.score(mate_score=100_000)) for each in found for line in each)

        return engine.id["name"], [search(boards, 10, 1), search(boards[: len(boards) // 3], 5, 200)]


def scales(lab: Lab) -> None:
    """Takes GAMES.pgn.gz and the engines. Prints the rows of host/engines/src/uci/scale.rs."""
    games, *programs = lab.only
    boards = positions(games, 1500, lab.seed)
    reference: list[list[int]] = []
    heading("Engine", *map(str, KNOTS))
    for program in programs:
        name, own = sizes(program, boards)
        reference = reference or own
        # The score that this engine exceeds as often as the reference exceeds the knot.
        matches = [[ours[bisect.bisect_left(base, knot)] for base, ours in zip(reference, own)] for knot in KNOTS]
        row(name, *(round(math.sqrt(deep * shallow)) for deep, shallow in matches))


def scaled(lab: Lab) -> None:
    """Takes GAMES.pgn.gz and the engines. Prints what budgets, floors and grades come to with each."""
    games, *programs = lab.only
    fens = [board.fen() for board in positions(games, 150, lab.seed)]
    sample = lab.folder / "games.pgn"
    with gzip.open(games, "rt") as file:
        pgn = importlib.import_module("chess.pgn")
        sample.write_text("\n\n".join(str(pgn.read_game(file)) for _ in range(20)))
    raw = lab.bot("raw", rating=1500, source={"use": "maia", "calibrate": False})
    heading("Engine", "Moves within a budget of 100", "Moves past a floor of 300", "Mistakes and blunders")
    for program in programs:
        os.environ["FOIBLE_STOCKFISH"] = program
        traces = [lab.ask("move", raw, "--fen", fen, "--eval") for fen in fens]
        losses = [candidate["loss"] for trace in traces for candidate in trace["candidates"]]
        report = lab.ask("review", sample, "--tier", "low")
        grades = [move["grade"] for game in report["games"] for move in game["moves"]]
        shares = [
            sum(loss <= 100 for loss in losses) / len(losses),
            sum(loss > 300 for loss in losses) / len(losses),
            sum(grade in ("mistake", "blunder") for grade in grades) / len(grades),
        ]
        row(report["engine"], *(f"{share:.1%}" for share in shares))
