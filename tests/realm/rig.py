"""NATS servers and thorp processes on loopback, for the realm's tests, its soak and its figures."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
SECRET = "00112233445566778899aabbccddeeff"
PATIENCE_SECONDS = 120  # It only keeps a fault from hanging the tests.
NATS_SERVER = shutil.which("nats-server") or "/usr/sbin/nats-server"


def until(condition: Callable[[], T], what: str, patience: float = PATIENCE_SECONDS) -> T:
    deadline = time.monotonic() + patience
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"never came: {what}")
        time.sleep(0.03)
    return result


def free_port(kind: int = socket.SOCK_STREAM) -> int:
    """Below those that the system hands out, so that nothing takes it while its server is down."""
    while True:
        port = 10000 + int.from_bytes(os.urandom(2), "big") % 20000
        with socket.socket(type=kind) as probe:
            try:
                probe.bind(("127.0.0.1", port))
                return port
            except OSError:
                continue


class Process:
    def __init__(self, stem: Path, command: Iterable[object]) -> None:
        self.stem = stem
        self.command = [str(part) for part in command]
        self.start()

    def start(self) -> None:
        with open(f"{self.stem}.out", "w") as out, open(f"{self.stem}.err", "a") as errors:
            self.child = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=out,
                                          stderr=errors, env=os.environ | {"THORP_INVITE": SECRET})

    def errors(self) -> str:
        return Path(f"{self.stem}.err").read_text(errors="replace")

    def says(self, words: str, times: int = 1) -> None:
        until(lambda: self.child.poll() is not None or self.errors().count(words) >= times, words)
        assert self.errors().count(words) >= times, f"{words!r} is not in: {self.errors()}"

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def freeze(self) -> None:
        self.child.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self.child.send_signal(signal.SIGCONT)

    def wait(self) -> int:
        return self.child.wait(PATIENCE_SECONDS)

    def output(self) -> str:
        assert self.wait() == 0, self.errors()
        return Path(f"{self.stem}.out").read_text()

    def summary(self) -> Any:
        return json.loads(self.output())

    def stop(self) -> None:
        self.child.terminate()
        self.output()


class Rig:
    """Owns a folder and every process that it starts."""

    def __init__(self, thorp: str) -> None:
        self.thorp = thorp
        self.folder = Path(tempfile.mkdtemp(prefix="thorp-realm-"))
        self.processes: list[Process] = []
        self.url = ""

    def close(self) -> None:
        for process in self.processes:
            process.kill()
        shutil.rmtree(self.folder)

    def start(self, *command: object) -> Process:
        self.processes.append(Process(self.folder / f"process-{len(self.processes)}", command))
        return self.processes[-1]

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def start_nats(self, settings: str = "") -> Process:
        self.port = free_port()
        self.url = f"nats://127.0.0.1:{self.port}"
        file = self.write(f"{self.port}.conf", f"listen: 127.0.0.1:{self.port}\n{settings}\n"
                          f'jetstream {{ store_dir: "{self.folder}/{self.port}" }}\n')
        server = self.start(NATS_SERVER, "-c", file)
        server.says("Server is ready")
        return server

    def start_cluster(self, size: int) -> list[Process]:
        ports = [free_port() for _ in range(size)]
        routes = json.dumps([f"nats://127.0.0.1:{port}" for port in ports])
        servers, urls = [], []
        for port in ports:
            servers.append(self.start_nats(
                f"server_name: n{port}\n"
                f"cluster {{ name: realm, listen: 127.0.0.1:{port}, routes: {routes} }}"))
            urls.append(self.url)
        self.url = ",".join(urls)
        return servers

    def village(self, name: str, people: int) -> Path:
        cast = "".join(f'[[person]]\nkey = "{name}-{index}"\n'
                       f"at = [{2 + index % 36}, {2 + index // 36}]\n" for index in range(people))
        level = "[level]\nfloor = [[[0, 0], [40, 0], [40, 40], [0, 40]]]\n"
        return self.write(f"{name}.toml", f"people = 0\n{level}{cast}")

    def script(self, name: str, lines: Iterable[dict[str, object]]) -> Path:
        return self.write(f"{name}.jsonl", "".join(json.dumps(line) + "\n" for line in lines))

    def save(self, name: str) -> Path:
        return self.folder / f"{name}.save"

    def serve(self, town: object, name: str, *more: object, lease: float = 0.5) -> Process:
        return self.start(self.thorp, "serve", town, "--nats", self.url, "--name", name, "--json",
                          "--lease", lease, "--workers", 0, "--save", self.save(name), *more)

    def call(self, *arguments: object) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([self.thorp, *map(str, arguments)], capture_output=True, text=True,
                              timeout=PATIENCE_SECONDS, check=False)

    def status(self) -> dict[str, Any]:
        """By town. It is empty while NATS is away."""
        done = self.call("realm", "status", "--nats", self.url, "--json")
        towns = json.loads(done.stdout)["towns"] if done.returncode == 0 else []
        return {town["name"]: town for town in towns}

    def row(self, name: str, condition: Callable[[Any], object]) -> Any:
        return until(lambda: (row := self.status().get(name)) and condition(row) and row,
                     f"the awaited status of {name}")

    def reaches(self, name: str, seconds: float) -> Any:
        return self.row(name, lambda row: row["time_ms"] >= seconds * 1000)

    def living(self, name: str) -> list[Any]:
        rows = map(json.loads, self.call("census", self.save(name)).stdout.splitlines())
        return [row for row in rows if row["state"] == "here"]


def journeys(home: str, to: str, count: int, first: float, gap: float) -> list[dict[str, object]]:
    return [{"t": round(first + gap * index, 3), "do": "send_to", "who": f"{home}-{index}",
             "town": to} for index in range(count)]
