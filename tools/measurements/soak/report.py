"""The soak's table, and its verdict."""

import re
import signal
from collections.abc import Callable, Iterator

from ..lab import heading, row
from .bots import ROGUES
from .gauge import fifths
from .run import Run


def failed_plugins(run: Run) -> set[str]:
    names = re.findall(r'the plugin "([^"]+)" was skipped', run.log.read_text())
    return {name.removeprefix("rogues/") for name in names}


def disk_errors(run: Run) -> int:
    return run.log.read_text().count("No space left on device")


def only_printed(run: Run) -> int:
    return sum(bool(game.printed) and not game.is_recorded and not game.loss for game in run.games)


def levels(samples: list[float]) -> str:
    return ", ".join(f"{level:.0f}" for level in fifths(samples))


ROWS: dict[str, Callable[[Run], object]] = {
    "Games started": lambda run: len(run.games),
    "Ended properly": lambda run: sum(game.has_ended for game in run.games),
    "Legal": lambda run: sum(game.is_legal and bool(game.moves) for game in run.games),
    "In the archive": lambda run: sum(game.is_recorded for game in run.games),
    "Printed instead": only_printed,
    "Lost to a fault": lambda run: len(run.lost()),
    "Plies": lambda run: sum(len(game.moves) for game in run.games),
    "Rogues reported": lambda run: len(failed_plugins(run).intersection(ROGUES)),
    "Engines killed, and stopped": lambda run: f"{run.signals[signal.SIGKILL]}, {run.signals[signal.SIGSTOP]}",
    "Engines left running": lambda run: run.engines_left,
    "Full disks, and errors reported": lambda run: f"{run.disk.fills}, {disk_errors(run)}",
    "Memory in each fifth, MB": lambda run: levels(run.gauge.megabytes) if run.gauge else "",
    "Open files in each fifth": lambda run: levels(run.gauge.files) if run.gauge else "",
    "Processor seconds": lambda run: f"{run.processor_seconds:.0f}",
}


def show(runs: list[Run]) -> None:
    heading("", *(run.name for run in runs))
    for title, cell in ROWS.items():
        row(title, *map(cell, runs))


def failures(run: Run) -> Iterator[str]:
    yield from run.faults
    for game in run.lost():
        yield f"game {game.number} was lost to {game.loss}, after: {' '.join(game.moves)}"
    if len(run.games) < run.wanted:
        yield f"{run.wanted - len(run.games)} games were never started"
    if run.engines_left:
        yield f"{run.engines_left} engines were left running"
    if run.damaged:
        yield f"files were left damaged: {', '.join(run.damaged)}"
    if run.gauge and not run.gauge.is_memory_flat():
        yield "memory is not flat"
    if run.gauge and not run.gauge.are_files_flat():
        yield "open files are not flat"
    if "panicked at host" in run.log.read_text():
        yield "a thread panicked"
    if innocent := failed_plugins(run).difference(ROGUES):
        yield f"plugins failed that are no rogues: {', '.join(sorted(innocent))}"
    # A soak that did no harm proves nothing.
    if not failed_plugins(run):
        yield "no rogue was reported"
    if not run.signals:
        yield "no engine was harmed"
    if not run.disk.fills:
        yield "the disk never filled"
