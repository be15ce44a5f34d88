"""The soak of docs/reliability.md. Linux only, since it reads /proc and mounts a small disk."""

import shutil
import signal
import sys
import tempfile
from pathlib import Path

from ..lab import Lab
from . import arena, bots, disk, lichess, processes, report, terminal, uci, web
from .run import Run
from .saboteur import Saboteur

GAMES = 10_000
# Each with its percentage of the games. The arena's are long, and the terminal pays for a launch in each.
FRONT_ENDS = {
    "arena": (arena.play, 10),
    "web": (web.play, 20),
    "uci": (uci.play, 35),
    "terminal": (terminal.play, 10),
    "lichess": (lichess.play, 25),
}


def soak_one(lab: Lab, name: str, games: int) -> Run:
    play, percent = FRONT_ENDS[name]
    seconds = processes.processor_seconds()
    with disk.mounted(lab.folder / name) as small_disk:
        run = Run(lab, name, games * percent // 100, small_disk)
        bots.install(run)
        try:
            with Saboteur(run):
                play(run)
        finally:
            run.end_processes()
        run.damaged = small_disk.damaged_files()
    run.processor_seconds = processes.processor_seconds() - seconds
    print(f"{name}: {len(run.games)} games, {len(run.lost())} lost", file=sys.stderr)
    return run


def soak(lab: Lab) -> None:
    """`lab.only` may give the number of games in all, and the front ends that play their share."""
    games = next((int(word) for word in lab.only if word.isdigit()), GAMES)
    names = [word for word in lab.only if not word.isdigit()] or list(FRONT_ENDS)
    if games < 100 or not set(names) <= set(FRONT_ENDS):
        sys.exit(f"it takes a number of games from 100, and any of {', '.join(FRONT_ENDS)}")
    disk.enter_private_namespace()
    processes.adopt_orphans()
    # So that a soak that is cut short still ends its processes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    runs = [soak_one(lab, name, games) for name in names]
    report.show(runs)
    failures = [f"{run.name}: {failure}" for run in runs for failure in report.failures(run)]
    if failures:
        kept = Path(tempfile.mkdtemp(prefix="foible-soak-"))
        for run in runs:
            shutil.copy(run.log, kept)
        sys.exit("\n".join([*failures, f"the logs are in {kept}"]))
