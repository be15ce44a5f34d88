"""Runs Foible for a measurement, and prints Markdown."""

import json
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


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

    def ask(self, *args: object) -> Any:
        """For a command that takes no seed."""
        command = [self.foible, *map(str, args), "--json"]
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
