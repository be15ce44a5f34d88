"""Plays each game against a `foible play` of its own."""

import re

from . import records
from .game import HANG_SECONDS, TIME_CONTROL, Game, LostError
from .pipe import Pipe
from .run import Run

AT_ONCE = 2
PROMPT = rb"^(\d+\.+|undo or quit\?) > "
BOT_MOVE = re.compile(r"^\S+ plays \d+\.+ ?(\S+)", re.MULTILINE)
ENDING = re.compile(r"^(?:You win|\S+ wins|Draw) by (.*)\. (\S+)$", re.MULTILINE)
# Foible prints the whole game if it has to end without saving it.
UNSAVED = re.compile(r"^\[Event .*", re.MULTILINE | re.DOTALL)


def converse(pipe: Pipe, game: Game) -> str:
    """Gives all that followed the opponent's last move."""
    while True:
        text = pipe.read_through(PROMPT)
        if found := BOT_MOVE.search(text):
            game.take(found[1])
        if ENDING.search(text) or not game.goes_on() or game.is_bots_turn():
            break
        pipe.say(game.own_move())
    pipe.say("resign" if game.resigns() else "quit")
    return text + pipe.read_rest()


def play_game(run: Run, game: Game) -> None:
    with run.start("play", game.bot, "--color", game.own_color, "--time", TIME_CONTROL) as process:
        try:
            text = converse(Pipe(process), game)
            status = process.wait(HANG_SECONDS)
        finally:
            process.kill()
    ending = ENDING.search(text)
    if status != 0:
        raise LostError(f"a crash (status {status})")
    if not ending or game.goes_on():
        raise LostError(f"an early end, by {ending[1]}" if ending else "a missing move or ending")
    game.end(ending[2])
    if unsaved := UNSAVED.search(text):
        game.printed = unsaved[0]


def play(run: Run) -> None:
    run.play_all(lambda game: play_game(run, game), AT_ONCE)
    run.wait_for_room()
    records.find_in_archive(run.games, run.home / "games")
