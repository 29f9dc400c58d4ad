#!/usr/bin/env python3
"""Writes this folder's saves with thorp 1.0, and what that release says of them.

Usage: make.py "$(tools/build-release)"
"""
import ctypes
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SAVED_AT_S = 5040
SAVES: dict[str, list[str]] = {"unwatched": [], "watched": ["--watch", "60,30,200"]}
Json = Any

# The layouts of the 1.0 headers, on 64-bit Linux.
TOWN_DEF_BYTES, TOWN_SAVE_OFFSET = 128, 64
WORLD_DEF_BYTES, WORLD_TOWN_OFFSET, WORLD_SAVE_OFFSET = 216, 8, 32


class Span(ctypes.Structure):
    """A thorp_text, a thorp_bytes or a thorp_people."""

    _fields_ = [("data", ctypes.c_void_p), ("size", ctypes.c_uint64)]


class Release:
    """A read window on a save."""

    def __init__(self, library: Path, save: bytes) -> None:
        self.library = ctypes.CDLL(str(library))
        kept = ctypes.create_string_buffer(save, len(save))
        town, world, self.reader = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
        fields = {TOWN_SAVE_OFFSET: ctypes.addressof(kept), TOWN_SAVE_OFFSET + 8: len(save)}
        town_def = self.definition("town", TOWN_DEF_BYTES, fields)
        self.call("town_create", town_def, ctypes.byref(town))
        fields = {WORLD_TOWN_OFFSET: town.value or 0,
                  WORLD_SAVE_OFFSET: ctypes.addressof(kept), WORLD_SAVE_OFFSET + 8: len(save)}
        world_def = self.definition("world", WORLD_DEF_BYTES, fields)
        self.call("world_create", world_def, ctypes.byref(world))
        self.call("world_begin_read", world, 0, ctypes.byref(self.reader))

    def definition(self, of: str, size: int, fields: dict[int, int]) -> Any:
        words = (ctypes.c_uint64 * (size // 8))()
        getattr(self.library, f"thorp_{of}_def_init")(words, size)
        for offset, value in fields.items():
            words[offset // 8] = value
        return words

    def call(self, name: str, *arguments: Any) -> None:
        if getattr(self.library, f"thorp_{name}")(*arguments) != 0:
            sys.exit(f"thorp_{name} failed")

    def ask(self, question: str, *people: int) -> Json:
        text = Span()
        self.call(f"reader_{question}", self.reader, *map(ctypes.c_uint64, people),
                  ctypes.byref(text))
        return json.loads(ctypes.string_at(text.data, text.size))

    def everyone(self) -> list[int]:
        people = Span()
        self.call("reader_people_named", self.reader, Span(), 1000, ctypes.byref(people))
        return list((ctypes.c_uint64 * people.size).from_address(people.data))


def answers_about(life: Json, now: Json) -> Json:
    return {
        **{field: life.get(field) for field in ("name", "age", "home", "job", "money")},
        "company": now.get("company"),
        "needs": now["needs"],
        "ties": sorted([opinion["of"]["key"], reason["reason"]]
                       for opinion in life["opinions"]
                       for reason in opinion["reasons"] if reason["is_tie"]),
        "opinions": {opinion["of"]["key"]: round(opinion["opinion"], 2)
                     for opinion in life["opinions"]},
        "memories": sorted([memory["kind"], memory["about"], memory["days_ago"]]
                           for memory in life["history"]),
        "knows": sorted([known["kind"], known["incident"], known["source"],
                         known["knows_culprit"]] for known in life["knows"]),
        "timeline": [[entry["seconds"], entry.get("activity"), entry.get("place")]
                     for entry in now["timeline"]],
    }


def main(command: Path) -> None:
    for name, options in SAVES.items():
        save = HERE / f"{name}.save"
        subprocess.run([command, "run", "town.toml", "--script", "script.jsonl",
                        "--seconds", str(SAVED_AT_S), "--save", save.name, "--json", *options],
                       cwd=HERE, check=True, stdout=subprocess.DEVNULL)
        release = Release(command.parent / "libthorp.so", save.read_bytes())
        lives = [(release.ask("life", person), release.ask("explain", person))
                 for person in release.everyone()]
        people = ",\n".join(json.dumps(life["key"]) + ":"
                            + json.dumps(answers_about(life, now), separators=(",", ":"))
                            for life, now in lives)
        accounts = json.dumps(release.ask("ledger")["accounts"])
        answers = f'{{"accounts":{accounts},"people":{{\n{people}\n}}}}\n'
        (HERE / f"{name}.json").write_text(answers, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
