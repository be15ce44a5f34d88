"""A small disk that really fills."""

import errno
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

MEGABYTES = 128
IS_INSIDE = "FOIBLE_SOAK_NAMESPACE"


@dataclass
class Disk:
    folder: Path
    is_full: bool = False
    fills: int = 0

    def fill(self) -> None:
        """Again on a full disk, it takes whatever room Foible has made by deleting files."""
        self.fills += not self.is_full
        self.is_full = True
        with (self.folder / "ballast").open("ab", buffering=0) as ballast:
            try:
                while True:
                    ballast.write(bytes(1 << 16))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def free(self) -> None:
        (self.folder / "ballast").unlink(missing_ok=True)
        self.is_full = False

    def damaged_files(self) -> list[str]:
        """Those that Foible set aside, and the remains of its failed writes."""
        return [path.name for pattern in ["*.damaged-*", ".tmp*"] for path in self.folder.rglob(pattern)]


def enter_private_namespace() -> None:
    """Runs the whole command again where it may mount, and where nobody else sees its mounts."""
    if IS_INSIDE not in os.environ:
        command = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
        sys.exit(subprocess.run(command, env=os.environ | {IS_INSIDE: "1"}, check=False).returncode)


@contextmanager
def mounted(folder: Path) -> Iterator[Disk]:
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={MEGABYTES}m", "soak", folder], check=True)
    try:
        yield Disk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
