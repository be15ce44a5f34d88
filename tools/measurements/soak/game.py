"""One game as the bot's opponent sees it, with python-chess as the referee."""

import functools
import importlib
import os
import random
import sys
from typing import Any

# Games take their bots from this in turn. The costly ones come up less often.
DECK = [
    *("soak-moody", "soak-stalker", "soak-rogue", "soak-hopeful", "soak-moody"),
    *("soak-trapper", "soak-stalker", "soak-rogue", "soak-moody", "soak-glutton"),
]
CLOCK_SECONDS = 60
INCREMENT_SECONDS = 1
TIME_CONTROL = "1+1"
# Longer than the clock, so that a slow bot flags first.
HANG_SECONDS = 90
RESIGNS_AFTER_PLIES = range(10, 23)
SHARE_PLAYED_OUT = 0.05


class LostError(Exception):
    """Says to which fault a game was lost."""


@functools.cache
def chess() -> Any:
    """Imported late, since no other measurement needs it."""
    if folder := os.environ.get("FOIBLE_TEST_PYTHON"):
        sys.path.append(folder)
    try:
        importlib.import_module("chess.pgn")
    except ImportError:
        sys.exit("it needs python-chess, installed or in the folder FOIBLE_TEST_PYTHON")
    return sys.modules["chess"]


def is_over(board: Any) -> bool:
    """Foible ends a game as soon as a draw could be claimed."""
    return bool(board.is_game_over() or board.is_fifty_moves() or board.is_repetition())


class Game:
    """The opponent moves at random, and in most games resigns early."""

    def __init__(self, number: int, seed: int) -> None:
        self.number = number
        self.luck = random.Random(f"{seed} {number}")
        self.bot = DECK[number % len(DECK)]
        self.bot_is_white = self.luck.random() < 0.5
        is_played_out = self.luck.random() < SHARE_PLAYED_OUT
        self.last_ply = sys.maxsize if is_played_out else self.luck.choice(RESIGNS_AFTER_PLIES)
        self.board = chess().Board()
        self.moves: list[str] = []
        self.bot_clock = float(CLOCK_SECONDS)
        self.result = "*"
        self.has_ended = False
        self.is_legal = True
        self.is_recorded = False
        # What Foible printed of a game that it does not store.
        self.printed = ""
        self.loss = ""

    @property
    def own_color(self) -> str:
        return "black" if self.bot_is_white else "white"

    def is_bots_turn(self) -> bool:
        return bool(self.board.turn == self.bot_is_white)

    def is_over(self) -> bool:
        return is_over(self.board)

    def resigns(self) -> bool:
        return not self.is_bots_turn() and len(self.moves) >= self.last_ply and not self.is_over()

    def goes_on(self) -> bool:
        return not self.is_over() and not self.resigns()

    def own_move(self) -> str:
        move = self.luck.choice(list(self.board.legal_moves))
        self.board.push(move)
        self.moves.append(move.uci())
        return self.moves[-1]

    def take(self, text: str) -> None:
        """The bot's move, in SAN or UCI."""
        try:
            is_uci = len(text) >= 4 and text[:4].islower() and text[1].isdigit() and text[3].isdigit()
            move = self.board.parse_uci(text) if is_uci else self.board.parse_san(text)
        except ValueError:
            move = None
        # A null move is false too.
        if not move:
            self.is_legal = False
            raise LostError(f"the illegal move {text}")
        self.board.push(move)
        self.moves.append(move.uci())

    def charge(self, seconds: float) -> None:
        """For a front end that leaves the clock to its host."""
        if seconds > self.bot_clock:
            raise LostError("a flag")
        self.bot_clock += INCREMENT_SECONDS - seconds

    def due_result(self) -> str:
        if self.board.is_checkmate():
            return "0-1" if self.board.turn else "1-0"
        if self.is_over():
            return "1/2-1/2"
        return "1-0" if self.bot_is_white else "0-1"

    def end(self, result: str) -> None:
        if result != self.due_result():
            raise LostError(f"the result {result} in place of {self.due_result()}")
        self.result = result
        self.has_ended = True

    def release(self) -> None:
        """Thousands of boards with their histories would take gigabytes."""
        self.board = None
