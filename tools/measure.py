#!/usr/bin/env python3
"""Runs one of the long measurements behind the docs, and prints it as Markdown."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measurements import learning, players, ratings, scales, soak, speed, style, trainers
from measurements.lab import ROOT, Lab

MEASUREMENTS: dict[str, Callable[[Lab], None]] = {
    measure.__name__: measure
    for measure in [
        *(ratings.ladder, ratings.personalities, ratings.moved, ratings.floor, ratings.relabel),
        *(ratings.anchors, ratings.versions),
        *(style.sliders, style.psyche, scales.scales, scales.scaled),
        *(speed.bullet, speed.scaling, speed.review, speed.ailed, soak.soak),
        *(learning.study, learning.loop, learning.fit, players.players),
        *(trainers.trapper, trainers.mirror),
    ]
}


def isolate(foible: str, home: Path) -> None:
    """Keeps the engines, and leaves out the user's own bots, lessons and table of ratings."""
    parts = {"stockfish": "FOIBLE_STOCKFISH", "maia": "FOIBLE_MAIA_DIR", "onnxruntime": "ORT_DYLIB_PATH"}
    for part, variable in parts.items():
        found = subprocess.run([foible, "doctor", "--locate", part], capture_output=True, text=True, check=False)
        if found.returncode == 0:
            os.environ[variable] = found.stdout.strip()
    os.environ["FOIBLE_HOME"] = str(home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=MEASUREMENTS)
    parser.add_argument("only", nargs="*", help="the bots or sliders to measure, by default all; or games and engines")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--foible", default=str(ROOT / "target/debug/foible"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        isolate(args.foible, Path(folder) / "home")
        MEASUREMENTS[args.name](Lab(args.foible, args.seed, Path(folder), args.only))


if __name__ == "__main__":
    main()
