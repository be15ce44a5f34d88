"""The figures of docs/learning.md on real players."""

import gzip
import json
import math
import re
import subprocess
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from .lab import Lab, heading, row

GAMES = 250
# As in `fit`.
HELD_OUT_EVERY = 5
OPENING_PLIES = 8
CROSS_POSITIONS = 400


def post(url: str, body: object) -> Any:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as answer:
        return json.load(answer)


def held_out_moves(url: str, file: str, name: str) -> Iterator[tuple[str, str]]:
    """The moves before each of the player's, and theirs in UCI."""
    games = re.split(r"\n(?=\[Event )", gzip.decompress(Path(file).read_bytes()).decode())
    for game in games[HELD_OUT_EVERY - 1 : GAMES : HELD_OUT_EVERY]:
        moves = re.sub(r"\[\w+ \".*\]|\{[^}]*\}|\d+\.+|[?!]", "", game).split()[:-1]
        plies = post(f"{url}api/position", {"moves": " ".join(moves)})["plies"]
        for ply in range(OPENING_PLIES + (f'[Black "{name}"]' in game), len(moves), 2):
            yield " ".join(moves[:ply]), plies[ply + 1]["uci"]


def bits(url: str, bots: list[Any], moves: list[tuple[str, str]]) -> list[float]:
    def surprise(bot: Any, before: str, move: str) -> float:
        chances = post(f"{url}api/preview", {"bot": bot, "moves": before})["probabilities"]
        return -math.log2(max(chances.get(move, 0), 1e-4))

    sample = moves[:: math.ceil(len(moves) / CROSS_POSITIONS)]
    rows = [[surprise(bot, *move) for bot in bots] for move in sample]
    return [fmean(column) for column in zip(*rows, strict=True)]


def players(lab: Lab) -> None:
    """Takes a gzipped PGN file of one player's games, then that player's name, and so on."""
    people = list(zip(lab.only[::2], lab.only[1::2], strict=True))
    bots: list[Any] = []
    heading("Player", "Rating", "Raw", "Model", "Fitted", "Gain")
    for file, name in people:
        found = lab.ask("fit", file, "--player", name, "--max-games", GAMES, "-o", lab.folder / f"{len(bots)}.json")
        test = found["held_out"]
        raw, model, fitted = (test[key]["bits"] for key in ("raw", "model", "fitted"))
        gain = f"{model - fitted:+.3f} ± {test['margin']:.3f}"
        row(name, f"{found['rating']:.0f}", f"{raw:.3f}", f"{model:.3f}", f"{fitted:.3f}", gain)
        bots.append(found["bot"])

    print()
    heading("Games of", *(f"Bot of {name}" for _, name in people))
    with subprocess.Popen([lab.foible, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(next(iter(server.stdout or [])))["url"]
            for file, name in people:
                row(name, *(f"{each:.3f}" for each in bits(url, bots, list(held_out_moves(url, file, name)))))
        finally:
            server.terminate()
