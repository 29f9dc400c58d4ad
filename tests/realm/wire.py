"""Speaks to a test's own NATS server directly, and stands between it and thorp."""

import base64
import json
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from rig import PATIENCE_SECONDS


def request(port: int, subject: str, data: bytes = b"") -> Any:
    with socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as link:
        link.sendall(b'CONNECT {"verbose":false}\r\nSUB answer 1\r\n'
                     + f"PUB {subject} answer {len(data)}\r\n".encode() + data + b"\r\n")
        with link.makefile("rb") as incoming:
            line = next(line for line in incoming if line.startswith(b"MSG"))
            return json.loads(incoming.read(int(line.split()[-1])))


def api(port: int, call: str, **fields: object) -> Any:
    answer = request(port, f"$JS.API.{call}", json.dumps(fields).encode())
    assert "error" not in answer, answer
    return answer


def last_message(port: int, stream: str, subject: str) -> bytes:
    answer = api(port, f"STREAM.MSG.GET.{stream}", last_by_subj=subject)
    return base64.b64decode(answer["message"]["data"])


class Proxy:
    """Passes everything on, but for the answer to one message that it is told to watch for."""

    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.watched = b""
        self.is_deaf = False
        self.lost = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def lose_answer_to(self, subject: str) -> None:
        self.watched = subject.encode()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                server = socket.create_connection(("127.0.0.1", self.server_port))
                for ends in ((client, server, True), (server, client, False)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source: socket.socket, sink: socket.socket, is_upward: bool) -> None:
        with source, suppress(OSError):
            while data := source.recv(65536):
                if is_upward and self.watched and self.watched in data:
                    self.watched, self.is_deaf = b"", True
                if not is_upward and self.is_deaf and b'"seq"' in data:
                    self.is_deaf = False
                    self.lost += 1
                    time.sleep(0.3)  # Past the shortest window for duplicates.
                    break
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
