"""Whether a long-lived process grows."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median

from . import processes

SPARE_MEMORY_SHARE = 0.1
SPARE_MEGABYTES = 2
# Engines and connections come and go.
SPARE_FILES = 8


def fifths(samples: list[float]) -> list[float]:
    """Medians, since a rogue takes 128 MiB for a moment."""
    count = len(samples)
    if count < 5:
        return []
    return [median(samples[count * fifth // 5 : count * (fifth + 1) // 5]) for fifth in range(5)]


def is_flat(samples: list[float], share: float, spare: float) -> bool:
    """The first fifth is left out, since caches fill in it."""
    levels = fifths(samples)
    return bool(levels) and levels[4] <= levels[1] * (1 + share) + spare


@dataclass
class Gauge:
    process: int
    megabytes: list[float] = field(default_factory=list)
    files: list[float] = field(default_factory=list)

    def sample(self) -> None:
        with suppress(OSError, KeyError):  # It may have just ended.
            status = processes.status(self.process)
            # Mapped files are left out, since the kernel drops them as it likes.
            kilobytes = int(status["RssAnon"]) + int(status["VmSwap"])
            self.files.append(len(os.listdir(f"/proc/{self.process}/fd")))
            self.megabytes.append(kilobytes / 1024)

    def is_memory_flat(self) -> bool:
        return is_flat(self.megabytes, SPARE_MEMORY_SHARE, SPARE_MEGABYTES)

    def are_files_flat(self) -> bool:
        return is_flat(self.files, 0, SPARE_FILES)
