"""`foible move --batch` in a process of its own."""

import json
import shutil
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from typing import IO, Any


class FoibleError(RuntimeError):
    """Foible could not load the bot or choose a move. The message says why."""


def find_program() -> str:
    """The one that was installed with this module, which need not be on the PATH."""
    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("foible-chess") or []:
            if file.name in ("foible", "foible.exe") and (found := shutil.which(str(file.locate()))):
                return found
    if found := shutil.which("foible"):
        return found
    raise FoibleError("the foible program was not found; install the wheel again, or give its path as `program`")


def _end(process: "subprocess.Popen[bytes]", *files: IO[bytes]) -> None:
    process.kill()
    process.wait()
    for file in files:
        with suppress(OSError):
            file.close()


class Program:
    def __init__(self, command: Sequence[str]) -> None:
        # A file, since a pipe that nobody reads would fill.
        self._errors = tempfile.TemporaryFile()
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors)
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self.close = weakref.finalize(self, _end, process, self._input, self._output, self._errors)

    def _write(self, lines: Sequence[str]) -> None:
        # If it has ended, reading says why.
        with suppress(OSError, ValueError):
            self._input.writelines(f"{line}\n".encode() for line in lines)
            self._input.flush()

    def _read(self) -> dict[str, Any]:
        if line := self._output.readline():
            return dict(json.loads(line))
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace").strip()
        raise FoibleError(said.removeprefix("error: ") or "the foible program has ended")

    def ask(self, lines: Sequence[str]) -> list[dict[str, Any]]:
        """One answer for each line. After any failure it is closed, since answers may be left over."""
        try:
            if len(lines) == 1:
                self._write(lines)
            else:
                # It stops reading while its answers are not read.
                threading.Thread(target=self._write, args=(lines,), daemon=True).start()
            return [self._read() for _ in lines]
        except BaseException:
            self.close()
            raise
