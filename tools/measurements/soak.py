"""The soak of docs/reliability.md. Linux only, since it reads /proc."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from .lab import ROOT, Lab, heading, row

GAMES = 1000
SECONDS_BETWEEN_FAULTS = 4
# No game takes nearly this long, even with its engine stopped several times.
HANG_SECONDS = 120
CHEAP_ROGUES = ["panics", "returns-nan", "returns-zeros", "overflows", "returns-too-few", "shouts", "scrambles"]
COSTLY_ROGUES = ["loops", "recurses", "allocates", "fills-memory", "floods-log", "floods-output", "hoards"]


def rogue_bot(lab: Lab) -> Path:
    """Each rogue takes a move of its own, except two that run on every move."""
    file = ROOT / "tests/fixtures/misbehaving.wasm"
    steps: list[object] = [
        {"use": f"{file}#{name}", "when": {"move-number": {"min": move, "max": move}}}
        for move, name in enumerate(CHEAP_ROGUES + COSTLY_ROGUES, start=5)
    ]
    steps += [{"use": f"{file}#whimsical", "strength": 3}, {"use": f"{file}#revives-the-forbidden"}]
    return lab.bot("rogue", rating=1500, floor=300, search={"eval-depth": 2}, pipeline=steps)


def status(process: int) -> dict[str, str]:
    with suppress(OSError):
        return dict(re.findall(r"(\w+):\s+(\S+)", Path(f"/proc/{process}/status").read_text()))
    return {}


def children(parent: int) -> list[int]:
    processes = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [process for process in processes if status(process).get("PPid") == str(parent)]


def soak(lab: Lab) -> None:
    # Debian keeps it with the games, which are often not on PATH.
    judge = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games") or sys.exit("it needs pgn-extract")
    pgn, report, luck = lab.folder / "soak.pgn", lab.folder / "soak.json", random.Random(lab.seed)
    with report.open("w") as output:
        command = lab.command("arena", rogue_bot(lab), "maia-raw", "--games", GAMES, "--pgn", pgn)
        arena = subprocess.Popen(command, stdout=output)
    engines: set[int] = set()
    faults: Counter[signal.Signals] = Counter()
    # The most that the arena held, and had open, in each fifth of the games.
    megabytes, files = [0.0] * 5, [0] * 5
    games, progressed = 0, time.monotonic()
    while arena.poll() is None:
        time.sleep(luck.expovariate(1 / SECONDS_BETWEEN_FAULTS))
        running = children(arena.pid)
        engines.update(running)
        with suppress(OSError, IndexError, KeyError):  # Either may have just ended.
            fault = luck.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGSTOP])
            os.kill(luck.choice(running), fault)
            faults[fault] += 1
            fifth = min(5 * games // GAMES, 4)
            megabytes[fifth] = max(megabytes[fifth], int(status(arena.pid)["VmRSS"]) / 1024)
            files[fifth] = max(files[fifth], len(os.listdir(f"/proc/{arena.pid}/fd")))
        if pgn.exists() and (played := pgn.read_text().count("[Event ")) > games:
            games, progressed = played, time.monotonic()
        elif time.monotonic() - progressed > HANG_SECONDS:
            arena.kill()
            sys.exit(f"it hangs after {games} games")
    if arena.returncode != 0:
        sys.exit(f"the arena failed after {games} games")

    # pgn-extract leaves out a game with an illegal move.
    legal = subprocess.run([judge, "-s", pgn], check=True, capture_output=True, text=True).stdout
    orphans = [engine for engine in engines if status(engine).get("State", "Z") != "Z"]
    heading("", "Measured")
    row("Games", json.loads(report.read_text())["games"])
    row("Games that pgn-extract finds legal", legal.count("[Event "))
    row("Engines killed, and stopped", f"{faults[signal.SIGKILL]}, {faults[signal.SIGSTOP]}")
    row("Engines left running", len(orphans))
    row("Most memory in each fifth of the run", ", ".join(f"{most:.0f}" for most in megabytes) + " MB")
    row("Most open files in each fifth", ", ".join(map(str, files)))
