"""The bots of the soak, which are cheap but reach for everything."""

import json
import shutil
import subprocess

from ..lab import ROOT
from .run import Run

CHEAP_ROGUES = ["panics", "returns-nan", "returns-zeros", "overflows", "returns-too-few", "shouts", "scrambles"]
COSTLY_ROGUES = ["loops", "recurses", "allocates", "fills-memory", "floods-log", "floods-output", "hoards"]
CONSTANT_ROGUES = ["whimsical", "revives-the-forbidden"]
ROGUES = CHEAP_ROGUES + COSTLY_ROGUES + CONSTANT_ROGUES

STALKER = """
about("Creeps toward the enemy king");
fn score(move) {
    let target = position.king(them);
    tanh((distance(move.from, target) - distance(move.to, target)) / 2)
}
"""
HOPEFUL = """
about("Hopes for the natural reply");
fn score(move) {
    if move.prior < 0.4 { return; }
    let natural = people(move.after).get(0);
    if natural != () { tanh((evaluate(natural.after) ?? 0) / 300) }
}
"""

COMMON: dict[str, object] = {
    "format": 1,
    "rating": 1500,
    "source": {"use": "maia", "calibrate": False},
    "search": {"depth": 1, "eval-depth": 1},
    "signals": [{"use": "psyche"}],
    "mood": {"follows": "psyche"},
}


def scripted(script: str) -> dict[str, object]:
    return {"scripts": {"taste.rhai": script}, "pipeline": [{"use": "taste.rhai", "strength": 3}]}


def misbehaving(rogues: list[str]) -> dict[str, object]:
    """Each of these takes a move of its own, after the arena's book."""
    steps: list[object] = [
        {"use": f"rogues/{name}", "when": {"move-number": {"min": move, "max": move}}}
        for move, name in enumerate(rogues, start=4)
    ]
    steps += [{"use": "rogues/whimsical", "strength": 3}, {"use": "rogues/revives-the-forbidden"}]
    return {"requires": {"rogues": "1.0.0"}, "floor": 300, "pipeline": steps}


BOTS: dict[str, dict[str, object]] = {
    "soak-moody": {"floor": 300},
    "soak-stalker": scripted(STALKER),
    "soak-hopeful": scripted(HOPEFUL),
    "soak-trapper": {"pipeline": [{"use": "trapper", "strength": 5, "with": {"moves": 2}}]},
    "soak-rogue": misbehaving(CHEAP_ROGUES),
    "soak-glutton": misbehaving(COSTLY_ROGUES),
}


def install(run: Run) -> None:
    """The rogues go in a pack, since the web app takes no paths."""
    pack = run.lab.folder / "rogues"
    (pack / "plugins").mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "tests/fixtures/misbehaving.wasm", pack / "plugins")
    about = {"authors": ["Foible"], "license": "MIT", "description": "Misbehaves"}
    (pack / "pack.json").write_text(json.dumps({"format": 1, "name": "rogues", "version": "1.0.0", **about}))
    (run.home / "bots").mkdir(parents=True)
    for name, keys in BOTS.items():
        (run.home / "bots" / f"{name}.json").write_text(json.dumps({"name": name, **COMMON, **keys}))
    # The move compiles the interpreter of scripts, which no game's clock should pay for.
    for args in [["pack", "install", str(pack)], ["move", "soak-hopeful"]]:
        subprocess.run([run.lab.foible, *args], env=run.environment, check=True, stdout=subprocess.DEVNULL)
