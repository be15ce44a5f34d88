"""Plays several games at once against one `foible serve`."""

import json
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from . import records
from .game import HANG_SECONDS, TIME_CONTROL, Game, LostError
from .gauge import Gauge
from .pipe import Pipe
from .run import Run

AT_ONCE = 6


def ask(server: HTTPConnection, path: str, body: object = None) -> Any:
    if body is None:
        server.request("GET", f"/api/{path}")
    else:
        server.request("POST", f"/api/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
    response = server.getresponse()
    text = response.read().decode()
    if response.status != 200:
        raise LostError(f"status {response.status}: {text}")
    return json.loads(text)


def wait_for_move(server: HTTPConnection, game: Game, state: Any) -> Any:
    deadline = time.monotonic() + HANG_SECONDS
    # The first of the plies is the start.
    while len(state["plies"]) <= len(game.moves) + 1:
        if state["stuck"]:
            raise LostError(f"a missing move ({state['stuck']})")
        if state["outcome"]:
            raise LostError(f"an early end, by {state['outcome']['by']}")
        if time.monotonic() > deadline:
            raise TimeoutError
        state = ask(server, f"games/{state['id']}?after={state['version']}")
    return state


def play_game(run: Run, address: str, game: Game) -> None:
    with closing(HTTPConnection(address, timeout=HANG_SECONDS)) as server:
        order = {"bot": game.bot, "color": game.own_color, "time": TIME_CONTROL, "hurry": True}
        state = ask(server, "games", order)
        path = f"games/{state['id']}"
        notices = set(state["notices"])
        while game.goes_on():
            if game.is_bots_turn():
                state = wait_for_move(server, game, state)
                game.take(state["plies"][-1]["uci"])
            else:
                ply = len(game.moves)
                state = ask(server, path, {"do": "move", "move": game.own_move(), "ply": ply})
            notices.update(state["notices"])
        if game.resigns():
            state = ask(server, path, {"do": "resign"})
    for notice in notices.union(state["notices"]):
        run.note(notice)
    game.end(state["outcome"]["result"] if state["outcome"] else "*")


def play(run: Run) -> None:
    process = run.start("serve", "--port", 0, "--no-open", "--json")
    run.gauge = Gauge(process.pid)
    address = urlsplit(json.loads(Pipe(process).read_through(rb"\n"))["url"]).netloc
    run.play_all(lambda game: play_game(run, address, game), AT_ONCE)
    run.wait_for_saves()
    records.find_in_archive(run.games, run.home / "games")
    run.stop(process, process.terminate)
