"""One front end's part of the soak: its processes, its games and its counts."""

import http.client
import os
import signal
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ..lab import Lab
from . import processes
from .disk import Disk
from .game import HANG_SECONDS, Game, LostError, chess
from .gauge import Gauge

FILLS = 5
# A front end that is broken would otherwise hang in each of thousands of games.
MOST_LOSSES = 20
# Three times as long as Foible waits before it tries a save again.
SECONDS_TO_SAVE = 6


class Run:
    def __init__(self, lab: Lab, name: str, wanted: int, disk: Disk) -> None:
        chess()
        self.lab = lab
        self.name = name
        self.wanted = wanted
        self.disk = disk
        self.home = disk.folder / "home"
        cache = os.environ.get("FOIBLE_PLUGIN_CACHE", str(lab.folder / "plugin-cache"))
        self.environment = os.environ | {"FOIBLE_HOME": str(self.home), "FOIBLE_PLUGIN_CACHE": cache}
        self.log = lab.folder / f"{name}.log"
        self.lock = threading.Lock()
        self.processes: list[subprocess.Popen[bytes]] = []
        self.gauge: Gauge | None = None
        self.games: list[Game] = []
        self.finished = 0
        self.losses = 0
        self.fills_due: list[int] = []
        self.fill_within(wanted)
        self.signals: Counter[signal.Signals] = Counter()
        # Those that belong to no one game.
        self.faults: list[str] = []
        self.damaged: list[str] = []
        self.engines_left = 0
        self.processor_seconds = 0.0

    def fill_within(self, games: int) -> None:
        """Spreads the times at which the disk fills over the first games."""
        self.fills_due = [games * (2 * fill + 1) // (2 * FILLS) for fill in range(FILLS)]

    def note(self, line: str) -> None:
        with self.log.open("a") as log:
            print(line, file=log)

    def start(self, *args: object, prints_to_log: bool = False) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [self.lab.foible, *map(str, args)],
                stdin=subprocess.PIPE,
                stdout=log if prints_to_log else subprocess.PIPE,
                stderr=log,
                env=self.environment,
                bufsize=0,
                # Or adopting a stopped engine would keep the kernel from waking it, as it otherwise does.
                start_new_session=True,
            )
        with self.lock:
            self.processes = [other for other in self.processes if other.returncode is None] + [process]
        return process

    def living(self) -> set[int]:
        return {process.pid for process in self.processes if process.returncode is None}

    def count_finished(self) -> None:
        with self.lock:
            self.finished += 1
            if self.gauge:
                self.gauge.sample()

    def play_one(self, number: int, play: Callable[[Game], None]) -> None:
        has_crashed = self.gauge and not processes.is_alive(self.gauge.process)
        if has_crashed or self.losses >= MOST_LOSSES:
            return
        game = Game(number, self.lab.seed)
        self.games.append(game)
        try:
            play(game)
        except LostError as error:
            game.loss = str(error)
        except TimeoutError:
            game.loss = "a hang"
        except (OSError, http.client.HTTPException) as error:
            game.loss = f"a crash ({error!r})"
        game.release()
        if game.loss:
            self.losses += 1
            self.note(f"soak: game {number} was lost to {game.loss}")
        self.count_finished()

    def play_all(self, play: Callable[[Game], None], at_once: int) -> None:
        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(lambda number: self.play_one(number, play), range(self.wanted)))

    def wait_for_room(self) -> None:
        while self.disk.is_full:
            time.sleep(0.05)

    def wait_for_saves(self) -> None:
        self.wait_for_room()
        time.sleep(SECONDS_TO_SAVE)

    def stop(self, process: subprocess.Popen[bytes], ask: Callable[[], object]) -> None:
        """Asks a long-lived process to end, as its user would."""
        if process.poll() is not None:
            self.faults.append(f"it ended by itself, with status {process.returncode}")
            return
        ask()
        try:
            if process.wait(HANG_SECONDS) not in (0, -signal.SIGTERM):
                self.faults.append(f"it ended with status {process.returncode}")
        except subprocess.TimeoutExpired:
            self.faults.append("it hangs when it is asked to end")

    def end_processes(self) -> None:
        """Counts the engines that have outlived Foible, and leaves nothing running."""
        for process in self.processes:
            process.kill()
            process.wait()
        orphans = processes.children({os.getpid()})
        # An engine ends once it sees that its input has.
        deadline = time.monotonic() + 5
        while any(map(processes.is_alive, orphans)) and time.monotonic() < deadline:
            time.sleep(0.1)
        for orphan in orphans:
            if processes.is_alive(orphan):
                self.engines_left += 1
                status = processes.status(orphan)
                self.note(f"left running: {status.get('Name')} in state {status.get('State')}")
            os.kill(orphan, signal.SIGKILL)
            os.waitpid(orphan, 0)

    def lost(self) -> list[Game]:
        return [game for game in self.games if game.loss]
