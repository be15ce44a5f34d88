"""What Linux says about processes."""

import ctypes
import os
import re
from contextlib import suppress
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def status(process: int) -> dict[str, str]:
    with suppress(OSError):
        return dict(re.findall(r"(\w+):[ \t]+(\S+)", Path(f"/proc/{process}/status").read_text()))
    return {}


def children(parents: set[int]) -> list[int]:
    everyone = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [process for process in everyone if int(status(process).get("PPid", 0)) in parents]


def is_alive(process: int) -> bool:
    return status(process).get("State", "Z") != "Z"


def adopt_orphans() -> None:
    """An engine that outlives Foible then becomes our child, so none can go unseen."""
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError("orphans cannot be adopted")


def processor_seconds() -> float:
    """Our own, and those of all descendants that have ended."""
    return sum(os.times()[:4])
