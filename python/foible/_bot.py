"""A bot, and what it chooses."""

import os
import threading
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import chess

from ._program import FoibleError, Program, find_program


@dataclass(frozen=True)
class Choice:
    move: chess.Move
    probabilities: dict[chess.Move, float]
    """Of every legal move. They sum to 1, and `move` is drawn from them."""
    think_time: float | None
    """The seconds that the bot would take, if it has a way to time its moves."""
    seed: int
    """`foible move --seed` repeats the choice with it."""


def _line(board: chess.Board) -> str:
    if not isinstance(board, chess.Board):
        raise TypeError(f"expected a chess.Board, not {type(board).__name__}")
    if board.uci_variant != "chess":
        raise ValueError(f"Foible plays standard chess and Chess960, not {board.uci_variant}")
    if not any(board.legal_moves):
        raise ValueError(f"there is no legal move in {board.fen()}")
    moves = " ".join(move.uci() for move in board.move_stack)
    return f"{board.root().fen(shredder=board.chess960)} moves {moves}"


def _move(board: chess.Board, uci: str) -> chess.Move:
    move = chess.Move.from_uci(uci)
    if board.chess960 and board.is_castling(move):
        # There python-chess always moves the king onto its rook, even from the usual squares.
        return board.parse_san("O-O" if board.is_kingside_castling(move) else "O-O-O")
    return move


def _choice(board: chess.Board, answer: dict[str, Any]) -> Choice:
    if "error" in answer:
        raise FoibleError(f"{board.fen()}: {answer['error']}")
    return Choice(
        move=_move(board, answer["move"]),
        probabilities={_move(board, uci): share for uci, share in answer["probabilities"].items()},
        think_time=answer["think_time"],
        seed=answer["seed"],
    )


class Bot:
    """A bot by its name, the path of its file, or a link. Threads may share it."""

    def __init__(
        self,
        bot: str | os.PathLike[str] = "maia",
        *,
        rating: int | None = None,
        mood: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
        program: str | os.PathLike[str] | None = None,
    ) -> None:
        """The same `seed` gives the same moves for the same sequence of boards."""
        options = {"rating": rating, "mood": mood, "seed": seed, "threads": threads}
        flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
        self._command = [os.fspath(program or find_program()), "move", "--batch", *flags, "--", os.fspath(bot)]
        self._program: Program | None = None
        self._lock = threading.Lock()

    def batch(self, boards: Iterable[chess.Board]) -> list[Choice]:
        """A choice for each board, made on all cores. The moves on a board's stack count, as in a game."""
        # A loop over a game often yields one board again and again.
        asked = [(_line(board), board.copy(stack=False)) for board in boards]
        with self._lock:
            if not (self._program and self._program.close.alive):
                self._program = Program(self._command)
            answers = self._program.ask([line for line, _ in asked])
        for notice in dict.fromkeys(notice for answer in answers for notice in answer.get("notices", [])):
            warnings.warn(notice, stacklevel=2)
        return [_choice(board, answer) for (_, board), answer in zip(asked, answers, strict=True)]

    def choose(self, board: chess.Board) -> Choice:
        return self.batch([board])[0]

    def move(self, board: chess.Board) -> chess.Move:
        return self.choose(board).move

    def probabilities(self, board: chess.Board) -> dict[chess.Move, float]:
        return self.choose(board).probabilities

    def close(self) -> None:
        """Ends its process. The next call starts another."""
        if self._program:
            self._program.close()

    def __enter__(self) -> "Bot":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
