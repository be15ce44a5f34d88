"""Plays every game against one `foible uci`."""

import re
import time

from . import records
from .game import CLOCK_SECONDS, INCREMENT_SECONDS, Game, LostError
from .gauge import Gauge
from .pipe import Pipe
from .run import Run


def ask(run: Run, pipe: Pipe, command: str, answer: bytes) -> str:
    pipe.say(command)
    text = pipe.read_through(answer)
    for line in text.splitlines():
        if line.startswith(("info string error", "info string notice")):
            run.note(line)
    return text


def position(game: Game) -> str:
    return " ".join(["position startpos moves", *game.moves])


def go(game: Game) -> str:
    clocks = [round(1000 * game.bot_clock), 1000 * CLOCK_SECONDS]
    white, black = clocks if game.bot_is_white else reversed(clocks)
    increment = 1000 * INCREMENT_SECONDS
    return f"go wtime {white} btime {black} winc {increment} binc {increment}"


def play_game(run: Run, pipe: Pipe, game: Game) -> None:
    pipe.say(f"setoption name Bot value {game.bot}")
    pipe.say("ucinewgame")
    answer = ask(run, pipe, "isready", rb"^readyok\n")
    if error := re.search("^info string error: (.*)", answer, re.MULTILINE):
        raise LostError(f"a bot that does not load ({error[1]})")
    while game.goes_on():
        if not game.is_bots_turn():
            game.own_move()
            continue
        began = time.monotonic()
        pipe.say(position(game))
        answer = ask(run, pipe, go(game), rb"^bestmove .*\n")
        game.charge(time.monotonic() - began)
        game.take(answer.splitlines()[-1].split()[1])
    game.end(game.due_result())

    # UCI has no archive, and tells the bot of no resignation.
    pipe.say(position(game))
    ask(run, pipe, "isready", rb"^readyok\n")
    pipe.say("pgn")
    lines = ask(run, pipe, "isready", rb"^readyok\n").splitlines()[:-1]
    game.printed = "\n".join(line.removeprefix("info string").strip() for line in lines)
    if not records.is_printed(game, [game.result, "*"]):
        run.note(game.printed)
        raise LostError("a missing record")


def play(run: Run) -> None:
    process = run.start("uci")
    run.gauge = Gauge(process.pid)
    pipe = Pipe(process)
    ask(run, pipe, "uci", rb"^uciok\n")
    run.play_all(lambda game: play_game(run, pipe, game), at_once=1)
    run.stop(process, lambda: pipe.say("quit"))
