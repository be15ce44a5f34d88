"""Challenges the bots of one `foible lichess`, which only ever meets the mock."""

import queue
import threading
import time

from . import records
from .bots import BOTS
from .game import CLOCK_SECONDS, HANG_SECONDS, INCREMENT_SECONDS, Game, LostError
from .gauge import Gauge
from .mock_lichess import Event, Site, Table
from .run import Run

AT_ONCE = 6
GUEST = {"id": "guest", "name": "Guest", "rating": 1234}
TERMS: Event = {"variant": {"key": "standard"}, "rated": False, "initialFen": "startpos"}
WINNERS = {"1-0": "white", "0-1": "black"}


def state(game: Game, status: str = "started") -> Event:
    clocks = [round(1000 * game.bot_clock), 1000 * CLOCK_SECONDS]
    white, black = clocks if game.bot_is_white else reversed(clocks)
    increment = 1000 * INCREMENT_SECONDS
    times = {"wtime": white, "btime": black, "winc": increment, "binc": increment}
    return {"type": "gameState", "moves": " ".join(game.moves), "status": status, **times}


def last_state(game: Game) -> Event:
    if not game.has_ended:
        return state(game, "aborted")
    if game.result not in WINNERS:
        return state(game, "stalemate" if game.board.is_stalemate() else "draw")
    return state(game, "mate" if game.is_over() else "resign") | {"winner": WINNERS[game.result]}


def setup(name: str, game: Game) -> Event:
    bot = {"id": game.bot, "name": game.bot, "title": "BOT", "rating": 1500}
    white, black = (bot, GUEST) if game.bot_is_white else (GUEST, bot)
    clock = {"initial": 1000 * CLOCK_SECONDS, "increment": 1000 * INCREMENT_SECONDS}
    return {"type": "gameFull", "id": name, "white": white, "black": black, "clock": clock, **TERMS}


def challenge(name: str, game: Game) -> Event:
    clock = {"type": "clock", "limit": CLOCK_SECONDS, "increment": INCREMENT_SECONDS}
    terms = {"id": name, "challenger": GUEST, "timeControl": clock, "finalColor": game.own_color, **TERMS}
    return {"type": "challenge", "challenge": terms}


def expect(table: Table, start: str) -> str:
    """Gives the rest of the bot's next request."""
    try:
        request = table.requests.get(timeout=HANG_SECONDS)
    except queue.Empty:
        raise TimeoutError from None
    if not request.startswith(start):
        raise LostError(f"the request {request} in place of {start}")
    return request.removeprefix(start)


def play_moves(table: Table, game: Game) -> None:
    while game.goes_on():
        if game.is_bots_turn():
            began = time.monotonic()
            move = expect(table, "move/")
            game.charge(time.monotonic() - began)
            game.take(move)
        else:
            game.own_move()
        if not game.is_over():
            table.publish(state(game))
    game.end(game.due_result())


def play_game(site: Site, game: Game) -> None:
    name = f"g{game.number:07}"
    table = Table(setup(name, game), state(game))
    site.tables[name] = table
    events = site.events[game.bot]
    events.put(challenge(name, game))
    expect(table, "accept")
    events.put({"type": "gameStart", "game": {"gameId": name}})
    try:
        play_moves(table, game)
    finally:
        table.publish(last_state(game))
        events.put({"type": "gameFinish", "game": {"gameId": name}})


def play(run: Run) -> None:
    accounts = []
    for bot in BOTS:
        token = run.lab.folder / f"{bot}.token"
        token.touch(0o600)
        token.write_text("lip_" + bot.replace("-", "_"))
        accounts.append(f"{bot}={token}")
    with Site() as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        run.environment["FOIBLE_LICHESS_URL"] = site.url
        process = run.start("lichess", *accounts, prints_to_log=True)
        run.gauge = Gauge(process.pid)
        run.play_all(lambda game: play_game(site, game), AT_ONCE)
        run.wait_for_saves()
        records.find_in_archive(run.games, run.home / "lichess")
        run.stop(process, process.terminate)
        site.shutdown()
