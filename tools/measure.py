#!/usr/bin/env python3
"""Runs the measurements behind docs/ratings.md and docs/style.md, and prints each as Markdown.

Usage: tools/measure.py NAME [--seed N] [--foible PROGRAM]
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

PERSONALITIES = [
    "attacky-mctackerson",
    "captain-entropy",
    "clock-watcher",
    "coffeehouse-hustler",
    "grandmaster-bad-day",
    "norm",
    "overthinker",
    "pawn-chain-gang",
    "spite-check",
    "the-blunderer",
    "the-hoarder",
]
MOVED = ["attacky-mctackerson", "norm", "pawn-chain-gang"]

# Each slider's statistic in `foible profile`, and the direction in which +5 should move it.
SLIDERS = {
    "chaos": ("sharpness", 1),
    "complicate": ("sharpness-winning", 1),
    "space-cadet": ("weak-squares-at-home", -1),
    "fort-knox": ("defenders", 1),
    "gambito": ("pawns-offered", 1),
    "trade": ("captures-taken", 1),
    "structure": ("pawn-weaknesses", -1),
    "attacker": ("attacks", 1),
} | {f"prefer-{piece}": (f"{piece}-moves", 1) for piece in ["pawn", "knight", "bishop", "rook", "queen", "king"]}


@dataclass
class Lab:
    foible: str
    seed: int
    folder: Path
    only: list[str]

    def command(self, *args: object) -> list[str]:
        return [self.foible, *map(str, args), "--seed", str(self.seed), "--json"]

    def run(self, *args: object) -> Any:
        """Each run takes the next seed, so that no two share their luck."""
        command = self.command(*args)
        self.seed += 1
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    def profile(self, *args: object) -> Any:
        return self.run("profile", *args, "--html", self.folder / "profile.html")

    def bot(self, name: str, **keys: object) -> Path:
        path = self.folder / f"{name}.json"
        path.write_text(json.dumps({"format": 1, "name": name, **keys}))
        return path

    def chosen(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not self.only or name in self.only]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print("|" + "---|" * len(cells))


def elo(estimate: dict[str, float], sign: str = "+") -> str:
    return f"{estimate['value']:{sign}.0f} ± {estimate['margin']:.0f}".replace("-", "−")


def ladder(lab: Lab) -> None:
    rungs = [f"maia@{rating}" for rating in range(600, 2601, 200)]
    players = lab.run("arena", *rungs, "--neighbours", 2, "--games", 150)["players"]
    heading("Label", "Games", "Measured")
    for player in players:
        row(f"{player['label']:.0f}", player["games"], elo(player["rating"], sign=""))
    misses = [abs(player["rating"]["value"] - player["label"]) for player in players]
    reach = max(miss - player["rating"]["margin"] for miss, player in zip(misses, players, strict=True))
    print(f"\nMean distance {sum(misses) / len(misses):.0f}; every interval reaches within {max(reach, 0):.0f}.")


def personalities(lab: Lab) -> None:
    heading("Bot", "Label", "Offset", "Elo against plain Maia")
    misses = []
    for name in lab.chosen(PERSONALITIES):
        file = json.loads(subprocess.run([lab.foible, "bots", name], check=True, stdout=subprocess.PIPE).stdout)
        label = file.get("measured", file["rating"])
        lead = lab.run("arena", name, f"maia@{label}", "--games", 200)["pairs"][0]["elo"]
        row(f"`{name}`", label, f"{file.get('offset', 0):+}".replace("-", "−"), elo(lead))
        misses.append(abs(lead["value"]))
    print(f"\nMean distance {sum(misses) / len(misses):.0f}; the largest is {max(misses):.0f}.")


def moved(lab: Lab) -> None:
    heading("Bot", "At 1000", "At 2000")
    for name in lab.chosen(MOVED):
        matches = [lab.run("arena", f"{name}@{rating}", f"maia@{rating}", "--games", 200) for rating in (1000, 2000)]
        row(f"`{name}`", *(elo(match["pairs"][0]["elo"]) for match in matches))


def sliders(lab: Lab) -> None:
    def styled(plugin: str, strength: int) -> Path:
        steps: list[dict[str, object]] = [{"use": plugin, "strength": strength}, {"use": "hold-strength"}]
        pipeline = [step | {"before": "finishing"} for step in steps]
        return lab.bot(f"{plugin}{strength:+}", extends="maia", budget=100, pipeline=pipeline)

    # At strength 0, every one of them is the plain bot, which is the baseline.
    plugins = lab.chosen(SLIDERS)
    report = lab.profile(*(styled(plugin, strength) for plugin in plugins for strength in (-5, 5)), "--games", 60)
    heading("Slider", "Statistic", "−5", "0", "+5", "d", "Steady")
    for index, plugin in enumerate(plugins):
        key, direction = SLIDERS[plugin]
        low, high = (bot["values"][key] for bot in report["bots"][2 * index : 2 * index + 2])
        means = [low["mean"], report["baseline"]["values"][key]["mean"], high["mean"]]
        squares = sum((end["games"] - 1) * end["deviation"] ** 2 for end in (low, high))
        effect = direction * (means[2] - means[0]) / math.sqrt(squares / (low["games"] + high["games"] - 2))
        steady = "yes" if means == sorted(means, reverse=direction < 0) else "no"
        row(f"`{plugin}`", f"`{key}`", *(f"{mean:#.3g}".rstrip(".") for mean in means), f"{effect:.2f}", steady)


def psyche(lab: Lab) -> None:
    """Ailed's experiment B. The control has the same moods, but a temperature that ignores them."""
    raw: dict[str, object] = {"rating": 1100, "source": {"use": "maia", "calibrate": False}}
    chain = [{"id": "finishing", "remove": True}]
    static = [{"use": "temperature", "with": {"temperature": 0.8}}]
    bots = []
    for name, parent, pipeline in [("chain", "ailed-human", chain), ("static", "maia-raw", static)]:
        for start in (-80, 0, 80):
            signals = [{"use": "psyche", "with": {"start": start}}]
            bots.append(lab.bot(f"{name} {start:+}", extends=parent, signals=signals, pipeline=pipeline, **raw))
    heading("Bot", "Won / drawn / lost", "Score", "Top move")
    for bot in lab.profile(*bots, "--against", "maia-raw@1100", "--games", 300)["bots"]:
        top, games = bot["values"]["top-move"], bot["wins"] + bot["draws"] + bot["losses"]
        agreement = f"{top['mean']:.1f}% ± {1.96 * top['deviation'] / math.sqrt(games):.1f}"
        score = f"{100 * (bot['wins'] + bot['draws'] / 2) / games:.1f}%"
        row(bot["name"], f"{bot['wins']} / {bot['draws']} / {bot['losses']}", score, agreement)


def floor(lab: Lab) -> None:
    heading("Bot", "Games", "Moves over 100 centipawns past the floor at depth 12")
    for bot in lab.profile("standard", "captain-entropy", "--games", 60, "--recheck", 12)["bots"]:
        past = bot["values"]["past-floor"]
        row(bot["name"], past["games"], f"{past['mean']:.2f}% ± {1.96 * past['deviation'] / past['games'] ** 0.5:.2f}")


def bullet(lab: Lab) -> None:
    bots = ["overthinker", "positional-grinder", "club-player", "coffeehouse-hustler", "firebrand"]
    heading("Bot", "Games at 1+0", "Lost on time")
    for player in lab.run("arena", *bots, "--gauntlet", "--games", 50, "--time", "1+0")["players"]:
        row(player["name"], player["games"], player["losses_on_time"])


def scaling(lab: Lab) -> None:
    heading("Games", "Threads", "Games a second", "Peak memory")
    for games, threads in [(100, 2), (1000, 2), (1000, 1)]:
        command = lab.command("arena", "maia-raw", "maia-raw", "--games", games, "--threads", threads)
        started = time.monotonic()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit("the arena failed")
        row(games, threads, f"{games / (time.monotonic() - started):.1f}", f"{usage.ru_maxrss / 1024:.0f} MB")


def relabel(lab: Lab) -> None:
    """Rates the built-in bots and rewrites their files. Rebuild afterwards."""
    heading("Bot", "Games", "Found")
    for name in lab.chosen(sorted(path.stem for path in (ROOT / "bots").glob("*.json"))):
        path = ROOT / "bots" / f"{name}.json"
        if name in ("maia", "stockfish", "fullfish"):
            continue  # These define the scale.
        follows_its_rating = re.search(r'"extends": "standard"', path.read_text()) or name == "standard"
        if follows_its_rating and '"measured"' not in path.read_text():
            games = 120 if name in PERSONALITIES else 60
            row(f"`{name}`", games, "offset " + elo(lab.run("rate", path, "--fix", "--games", games)["offset"]))
        else:
            # These search deeply on many of their moves.
            games = 20 if '"extends": "fullfish"' in path.read_text() else 40
            row(f"`{name}`", games, "rating " + elo(lab.run("rate", path, "--label", "--games", games)["rating"], ""))


MEASUREMENTS: dict[str, Callable[[Lab], None]] = {
    measure.__name__: measure
    for measure in [ladder, personalities, moved, sliders, psyche, floor, bullet, scaling, relabel]
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=MEASUREMENTS)
    parser.add_argument("only", nargs="*", help="the bots or sliders to measure; the default is all")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--foible", default=str(ROOT / "target/debug/foible"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        MEASUREMENTS[args.name](Lab(args.foible, args.seed, Path(folder), args.only))


if __name__ == "__main__":
    main()
