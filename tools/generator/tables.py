"""Reads TOML tables whose keys may not be misspelt."""

import tomllib
from pathlib import Path
from typing import Any, Iterator, TypeVar

Value = TypeVar("Value")


class Mistake(Exception):
    """Something is wrong with the description. The message says where and what."""


class Table:
    """Each key is taken once. `finish` refuses those that nothing took."""

    def __init__(self, where: str, entries: object) -> None:
        self.where = where
        if not isinstance(entries, dict):
            raise self.mistake("this must be a table")
        self._entries: dict[str, Any] = dict(entries)

    @staticmethod
    def of_file(path: Path) -> "Table":
        try:
            return Table(path.name, tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise Mistake(f"{path.name}: {error}") from error

    def mistake(self, cause: str) -> Mistake:
        return Mistake(f"{self.where}: {cause}")

    def maybe(self, key: str, kind: type[Value]) -> Value | None:
        value = self._entries.pop(key, None)
        if value is None or isinstance(value, kind):
            return value
        raise self.mistake(f"'{key}' must be of type {kind.__name__}")

    def get(self, key: str, otherwise: Value) -> Value:
        value = self.maybe(key, type(otherwise))
        return otherwise if value is None else value

    def need(self, key: str, kind: type[Value]) -> Value:
        value = self.maybe(key, kind)
        if value is None:
            raise self.mistake(f"'{key}' is missing")
        return value

    def one_of(self, key: str, known: list[str], otherwise: str | None = None) -> str:
        word = self.need(key, str) if otherwise is None else self.get(key, otherwise)
        if word not in known:
            raise self.mistake(f"'{key}' is '{word}', but must be one of {', '.join(known)}")
        return word

    def list_of(self, key: str, *kinds: type) -> list[Any]:
        items: list[Any] = self.get(key, [])
        if not all(isinstance(item, kinds) for item in items):
            raise self.mistake(f"'{key}' must be a list of {kinds[0].__name__}")
        return items

    def table(self, key: str) -> "Table":
        return Table(f"{self.where}, {key}", self._entries.pop(key, {}))

    def children(self) -> Iterator[tuple[str, "Table"]]:
        """Takes every entry as a table, in order. Each is finished after its turn."""
        for name in list(self._entries):
            table = Table(f"{self.where}.{name}", self._entries.pop(name))
            yield name, table
            table.finish()

    def tables(self, key: str) -> Iterator[tuple[str, "Table"]]:
        return self.table(key).children()

    def finish(self) -> None:
        for key in self._entries:
            raise self.mistake(f"unknown key '{key}'")
