#!/usr/bin/env python3
"""Runs one of the long measurements behind the docs, and prints it as Markdown."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from measurements import learning, ratings, speed, style
from measurements.lab import ROOT, Lab

MEASUREMENTS: dict[str, Callable[[Lab], None]] = {
    measure.__name__: measure
    for measure in [
        *(ratings.ladder, ratings.personalities, ratings.moved, ratings.floor, ratings.relabel),
        *(style.sliders, style.psyche),
        *(speed.bullet, speed.scaling, speed.review),
        *(learning.study, learning.loop, learning.fit),
    ]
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
