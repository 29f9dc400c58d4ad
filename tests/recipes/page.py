"""Follows a page of docs/recipes as a reader would: saves its files and runs its commands."""

import csv
import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PAGES = ROOT / "docs" / "recipes"

# A fenced block, with the line of prose that leads to it.
BLOCK = re.compile(r"([^\n]*)\n\n```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"`([\w-]+\.\w+)`:$")
NUMBER = re.compile(r"-?\d+(\.\d+)?")
# A diagram; what Godot's tests run; and what only Unity could.
NOT_SAVED = ("", "gdscript", "csharp")
TIMEOUT_SECONDS = 300

Event = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    """Where one body was at one moment."""

    seconds: float
    who: str
    at: tuple[float, float]
    facing: float


@dataclass(frozen=True)
class Stay:
    """A row of a diary."""

    who: str
    start: float
    end: float
    activity: str
    place: str


def without_numbers(text: str) -> str:
    """Times move whenever the simulation is tuned, so the tests bound those that matter."""
    return NUMBER.sub("0", text)


class Page:
    def __init__(self, name: str, folder: Path, build: Path) -> None:
        self.name = name
        self.text = (PAGES / f"{name}.md").read_text(encoding="utf-8")
        self.folder = folder
        self.environment = {
            **os.environ,
            "PATH": f"{build}{os.pathsep}{os.environ['PATH']}",
            "CPATH": str(ROOT / "include"),
            "LIBRARY_PATH": str(build),
            "LD_LIBRARY_PATH": str(build),
        }

    def follow(self) -> None:
        """A `text` block is what the `sh` block before it prints. Any other names its file."""
        blocks = BLOCK.findall(self.text)
        assert 2 * len(blocks) == self.text.count("```"), "a block has no empty line before it"
        printed = ""
        for prose, language, code in blocks:
            if language == "sh":
                printed = self.run(code)
            elif language == "text":
                assert without_numbers(printed) == without_numbers(code), f"it prints:\n{printed}"
            elif language not in NOT_SAVED:
                named = FILE_NAME.search(prose)
                assert named, f"the block after '{prose}' is never tried"
                (self.folder / named[1]).write_text(code, encoding="utf-8")

    def run(self, commands: str) -> str:
        """thorp reports a refused command on standard error and goes on, so that fails too."""
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", commands],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        assert done.returncode == 0 and not done.stderr, f"{commands}\n{done.stderr}"
        return done.stdout

    def play_in_c(self) -> None:
        """Builds the page's C into the game of the same name, which checks what comes of it."""
        sources = f"'{HERE}/games/game.c' '{HERE}/games/{self.name}.c'"
        self.run(f"cc -std=c99 -Wall -Wextra -Werror -I. {sources} -lthorp -lm -o game && ./game")
        # The pages say that it is C++ as well.
        self.run(f"c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -x c++ {self.name}.c")

    def quoted(self, pattern: str) -> list[str]:
        """The pieces of code in the page's prose that match."""
        return re.findall(f"`({pattern})`", self.text)

    def vary(self, name: str, old: str, new: str) -> None:
        """Makes a change that the page describes in words."""
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text, f"{name} has no {old}"
        (self.folder / name).write_text(text.replace(old, new), encoding="utf-8")

    def events(self, kind: str, name: str = "events.jsonl") -> list[Event]:
        lines = (self.folder / name).read_text(encoding="utf-8").splitlines()
        return [event for event in map(json.loads, lines) if event["kind"] == kind]

    def diary(self, name: str = "diary.csv") -> list[Stay]:
        return [
            Stay(row["who"], float(row["start_s"]), float(row["end_s"]), row["activity"],
                 row["place"])
            for row in self._rows(name)
        ]

    def trace(self, who: str, start: float, end: float) -> list[Sample]:
        """Never empty, so that no check of every sample passes for want of any."""
        samples = [
            Sample(float(row["t_s"]), who, (float(row["x_m"]), float(row["y_m"])),
                   float(row["body_rad"]))
            for row in self._rows("trace.csv")
            if row["who"] == who and start <= float(row["t_s"]) <= end
        ]
        assert samples, f"{who} has no body from {start} s to {end} s"
        return samples

    def _rows(self, name: str) -> list[dict[str, str]]:
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))
