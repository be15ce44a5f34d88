"""Checks that each game that was played is on record, whole and legal."""

import io
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from .game import Game, chess


def moves_and_result(text: str) -> tuple[str, str] | None:
    """None unless it is a legal game."""
    record = chess().pgn.read_game(io.StringIO(text))
    if record is None or record.errors:
        return None
    return " ".join(move.uci() for move in record.mainline_moves()), record.headers["Result"]


def is_printed(game: Game, results: Iterable[str]) -> bool:
    return moves_and_result(game.printed) in [(" ".join(game.moves), result) for result in results]


def find_in_archive(games: list[Game], folder: Path) -> None:
    """By moves and result, so that it takes none of Foible's words for it. A file counts for one game."""
    unclaimed = Counter(moves_and_result(path.read_text()) for path in folder.rglob("*.pgn"))
    for game in games:
        played = (" ".join(game.moves), game.result)
        if game.has_ended and unclaimed[played] > 0:
            unclaimed[played] -= 1
            game.is_recorded = True
        elif not is_printed(game, [game.result]):
            game.loss = game.loss or "a missing record"
