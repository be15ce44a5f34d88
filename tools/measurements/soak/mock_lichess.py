"""As much of Lichess's Bot API as a game needs, on loopback. "lip_a_b" is the token of the account "a-b"."""

import json
import queue
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

KEEP_ALIVE_SECONDS = 2

Event = dict[str, object]
# None ends the stream.
Stream = queue.SimpleQueue[Event | None]


@dataclass
class Table:
    # What a new stream starts with, apart from the state.
    setup: Event
    state: Event
    streams: list[Stream] = field(default_factory=list)
    # What the bot has asked for, such as "accept" or "move/e2e4".
    requests: queue.SimpleQueue[str] = field(default_factory=queue.SimpleQueue)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def tell(self, stream: Stream, event: Event) -> None:
        stream.put(event)
        if self.state["status"] != "started":
            stream.put(None)

    def follow(self) -> Stream:
        stream = Stream()
        with self.lock:
            self.streams.append(stream)
            self.tell(stream, self.setup | {"state": self.state})
        return stream

    def publish(self, state: Event) -> None:
        with self.lock:
            self.state = state
            for stream in self.streams:
                self.tell(stream, state)


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.tables: dict[str, Table] = {}
        self.events: defaultdict[str, Stream] = defaultdict(Stream)


class Handler(BaseHTTPRequestHandler):
    server: Site
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object, **__: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # Foible may hang up whenever it likes.
            super().handle()

    def reply(self, status: int, body: Event) -> None:
        text = json.dumps(body)
        self.wfile.write(f"HTTP/1.1 {status} Soak\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode())

    def send_chunk(self, text: str) -> None:
        self.wfile.write(f"{len(text):x}\r\n{text}\r\n".encode())

    def send_stream(self, stream: Stream) -> None:
        self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
        while True:
            try:
                event = stream.get(timeout=KEEP_ALIVE_SECONDS)
            except queue.Empty:
                self.send_chunk("\n")
                continue
            if event is None:
                return self.send_chunk("")
            self.send_chunk(json.dumps(event) + "\n")

    def route(self) -> list[str]:
        return urlsplit(self.path).path.split("/")[2:]

    def do_GET(self) -> None:
        account = self.headers["Authorization"].removeprefix("Bearer lip_").replace("_", "-")
        match self.route():
            case ["account"]:
                self.reply(200, {"id": account, "username": account, "title": "BOT"})
            case ["stream", "event"]:
                self.send_stream(self.server.events[account])
            case ["bot", "game", "stream", name] if name in self.server.tables:
                self.send_stream(self.server.tables[name].follow())
            case _:
                self.reply(404, {"error": "Not found"})

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        match self.route():
            case ["bot", "game", _, "chat"]:
                self.reply(200, {"ok": True})
            case ["bot", "game", name, *action] | ["challenge", name, *action] if name in self.server.tables:
                self.server.tables[name].requests.put(f"{'/'.join(action)} {body}".strip())
                self.reply(200, {"ok": True})
            case _:
                self.reply(404, {"error": "Not found"})
