"""Kills and stops Foible's engines, and fills its disk, while the games go on."""

import os
import random
import signal
import threading
import time
from contextlib import suppress

from . import processes
from .run import Run

# By games and not by seconds, so that a busy machine gets the same soak.
MOST_GAMES_BETWEEN_SIGNALS = 15
# A stop holds a game up for five seconds, so it is the rarer.
SIGNALS = [signal.SIGKILL] * 7 + [signal.SIGSTOP]
# The disk stays full until this many games have ended on it, or for this long.
FULL_GAMES = 10
FULL_SECONDS = 5
TICK = 0.05


class Saboteur:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.luck = random.Random(f"{run.lab.seed} {run.name}")
        self.is_over = threading.Event()
        self.threads = [threading.Thread(target=job) for job in [self.harm_engines, self.fill_disk]]

    def __enter__(self) -> None:
        for thread in self.threads:
            thread.start()

    def __exit__(self, *_: object) -> None:
        self.is_over.set()
        for thread in self.threads:
            thread.join()

    def engines(self) -> list[int]:
        """Foible's other children compile plugins."""
        stockfish = os.path.realpath(os.environ["FOIBLE_STOCKFISH"])
        found = []
        for child in processes.children(self.run.living()):
            with suppress(OSError):  # It may have just ended.
                if os.readlink(f"/proc/{child}/exe") == stockfish:
                    found.append(child)
        return found

    def harm_engines(self) -> None:
        due = 1
        while not self.is_over.wait(self.luck.expovariate(1 / TICK)):
            if self.run.finished < due:
                continue
            harm = self.luck.choice(SIGNALS)
            with suppress(ProcessLookupError, IndexError):  # There may be none just now.
                os.kill(self.luck.choice(self.engines()), harm)
                self.run.signals[harm] += 1
                due = self.run.finished + self.luck.randint(1, MOST_GAMES_BETWEEN_SIGNALS)

    def fill_disk(self) -> None:
        run = self.run
        # A short run still plays most of its games with room.
        full_games = max(2, min(FULL_GAMES, run.wanted // 20))
        while not self.is_over.wait(TICK):
            if not run.fills_due or run.finished < run.fills_due[0]:
                continue
            run.fills_due = run.fills_due[1:]
            last_game = min(run.finished + full_games, run.wanted)
            deadline = time.monotonic() + FULL_SECONDS
            while run.finished < last_game and time.monotonic() < deadline:
                run.disk.fill()
                time.sleep(TICK)
            run.disk.free()
