"""Talks to a process through its standard input and output."""

import os
import re
import select
import subprocess
import time

from .game import HANG_SECONDS, LostError


class Pipe:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.input = process.stdin
        self.output = process.stdout
        self.unread = b""

    def say(self, line: str) -> None:
        self.input.write(f"{line}\n".encode())

    def read_more(self, deadline: float) -> bool:
        if not select.select([self.output], [], [], max(0, deadline - time.monotonic()))[0]:
            raise TimeoutError
        more = os.read(self.output.fileno(), 1 << 16)
        self.unread += more
        return bool(more)

    def read_through(self, pattern: bytes) -> str:
        deadline = time.monotonic() + HANG_SECONDS
        while not (found := re.search(pattern, self.unread, re.MULTILINE)):
            if not self.read_more(deadline):
                raise LostError("a crash (its output ended)")
        text, self.unread = self.unread[: found.end()], self.unread[found.end() :]
        return text.decode()

    def read_rest(self) -> str:
        deadline = time.monotonic() + HANG_SECONDS
        while self.read_more(deadline):
            pass
        return self.unread.decode()
