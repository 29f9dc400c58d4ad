"""Reads interface/*.toml, and refuses what the writers could make nothing sound of."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Hashable, Iterable

from .model import (TYPES, Choice, Command, Event, EventField, Field, Interface, Question, Range,
                    Topic)
from .tables import Mistake, Table

RIGHTS = ["none", "people", "town", "time", "host"]
EVENT_MEMBERS = ["person", "other", "text", "subject", "value", "question", "place", "position",
                 "about"]
LAST_EVENT_NUMBER = 63  # A world mutes kinds by the bits of one word.
LONGEST_MILLISECONDS = 1 << 46
WIDEST_ANGLE = 1e6
OWN_RANGES: dict[str, Range] = {"milliseconds": (0, LONGEST_MILLISECONDS),
                                "angle": (-WIDEST_ANGLE, WIDEST_ANGLE)}
ONLY_IN_QUESTIONS = ["person_id", "person_ids", "place", "cursor", "json", "json_lines",
                     "bytes", "route", "where"]

Choices = dict[str, tuple[Choice, ...]]


def read(folder: Path) -> Interface:
    interface = Interface(tuple(_topic(path) for path in sorted(folder.glob("*.toml"))))
    commands, events = interface.commands, interface.events
    _refuse_repeats("command", (command.name for command in commands))
    _refuse_repeats("command number", (command.number for command in commands if command.number))
    _refuse_repeats("question", (question.name for question in interface.questions))
    _refuse_repeats("event", (event.name for event in events))
    _refuse_repeats("event number", (event.number for event in events))
    # A host sees only the record, so commands that share one cannot differ in who may send them.
    rules = {(command.sent_as, command.right, command.own_avatar) for command in commands}
    _refuse_repeats("right for the record", (record for record, _, _ in rules if record))
    return interface


def _refuse_repeats(what: str, values: Iterable[Hashable]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise Mistake(f"the {what} '{value}' is given twice")


def _topic(path: Path) -> Topic:
    table = Table.of_file(path)
    choices = {name: _choices(name, entries) for name, entries in _named(table, "choices")}
    topic = Topic(
        path.stem, table.need("title", str),
        tuple(_command(name, entry, choices) for name, entry in _named(table, "command")),
        tuple(_question(name, entry) for name, entry in _named(table, "question")),
        tuple(_event(name, entry) for name, entry in _named(table, "event")))
    table.finish()
    return topic


def _named(table: Table, key: str) -> Iterable[tuple[str, Table]]:
    for name, entry in table.tables(key):
        if not re.fullmatch("[a-z][a-z0-9_]*", name):
            raise entry.mistake("a name must be in snake_case")
        yield name, entry


def _help(text: str) -> str:
    """Puts each paragraph on one line. One that is indented is a table, and stays as it is."""
    return "\n\n".join(part if part.startswith("    ") else " ".join(part.split())
                       for part in text.split("\n\n"))


def _choices(prefix: str, table: Table) -> tuple[Choice, ...]:
    choices = tuple(Choice(name, f"THORP_{prefix}_{name}".upper(), entry.need("number", int),
                           _help(entry.need("help", str))) for name, entry in table.children())
    numbers = [choice.number for choice in choices]
    if not numbers or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        raise table.mistake("choices must be numbered one after another")
    return choices


def _range(table: Table, key: str) -> Range | None:
    ends = table.list_of(key, float, int)
    if ends and (len(ends) != 2 or not ends[0] <= ends[1]):
        raise table.mistake(f"'{key}' must be [least, most]")
    return (ends[0], ends[1]) if ends else None


def _field(name: str, table: Table, choices: Choices) -> Field:
    kind = TYPES[table.one_of("type", list(TYPES))]
    default = table.maybe("default", object)
    if not isinstance(default, (bool, int, float, str, type(None))):
        raise table.mistake("'default' must be a number, a word, true or false")
    field = Field(
        name, kind, _help(table.get("help", "")), table.get("optional", False), default,
        _range(table, "range") or OWN_RANGES.get(kind.name), tuple(table.list_of("one_of", int)),
        table.get("limit", ""), _range(table, "usual"),
        only_for=tuple(table.list_of("only_for", str)))
    if field.is_a("key", "keys"):
        field = replace(field, names=table.need("names", str))
    if kind.is_list:
        if field.range is None:
            raise table.mistake("a list needs a 'range' for its length")
        field = replace(field, count=table.need("count", str), optional=field.range[0] == 0)
    if field.is_a("flag"):
        field = replace(field, constant=table.need("constant", str), bit=table.need("bit", int),
                        implied_by=table.get("implied_by", ""), default=False)
    if field.is_a("choice"):
        field = replace(field, choices=choices[table.one_of("choices", list(choices))])
    _check_default(field, table)
    if field.limit and field.range is None:
        raise table.mistake("a 'limit' needs a 'range'")
    return replace(field, optional=field.optional or field.default is not None
                   or field.is_a("labels"))


def _check_default(field: Field, table: Table) -> None:
    value = field.default
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    if field.is_a("flag", "switch"):
        fits = isinstance(value, bool)
    elif field.is_a("choice"):
        fits = value in [choice.name for choice in field.choices]
    elif field.type.c_type == "double":
        fits = is_number
    else:
        fits = field.type.c_type.endswith("_t") and (
            (is_number and isinstance(value, int))
            or (value == "none" and field.is_a("count") and field.range is not None))
    if value is not None and not fits:
        raise table.mistake(f"a {field.type.name} cannot have the default '{value}'")
    if field.optional and value is None and not field.type.c_type.startswith("thorp_"):
        raise table.mistake("give it a 'default', which makes it optional")


def _command(name: str, table: Table, choices: Choices) -> Command:
    command = Command(
        name, _help(table.need("help", str)),
        tuple(_field(key, entry, choices) for key, entry in _named(table, "fields")),
        table.one_of("right", RIGHTS, "host"), table.get("own_avatar", False),
        table.one_of("lane", ["crucial", "background"], "crucial"), table.get("def", ""),
        table.get("flag_word", "flags"), table.get("number", 0), table.get("sent_as", ""))
    if (command.number > 0) == bool(command.sent_as):
        raise table.mistake("give either a 'number' or 'sent_as'")
    if command.own_avatar and not any(field.name == "who" for field in command.fields):
        raise table.mistake("'own_avatar' needs a field 'who'")
    bits = [flag.bit for flag in command.flags]
    if len(set(bits)) != len(bits) or any(bit.bit_count() != 1 for bit in bits):
        raise table.mistake("each flag needs a 'bit' of its own: 1, 2, 4 and so on")
    for field in command.fields:
        _check_among_others(field, command, table)
    return command


def _check_among_others(field: Field, command: Command, table: Table) -> None:
    choices = command.selector.choices if command.selector else ()
    if not set(field.only_for) <= {choice.name for choice in choices}:
        raise table.mistake(f"the 'only_for' of '{field.name}' names what is not a choice")
    if field.only_for and not field.optional:
        raise table.mistake(f"'{field.name}' has 'only_for', and so must be optional")
    if field.implied_by and field.implied_by not in [other.name for other in command.fields]:
        raise table.mistake(f"the 'implied_by' of '{field.name}' names no field")
    if field.is_a("point", "points") and not any(
            other.is_a("zone", "position") for other in command.fields):
        raise table.mistake(f"'{field.name}' needs a zone or a position beside it")
    if field.is_a(*ONLY_IN_QUESTIONS):
        raise table.mistake(f"only a question can have a field of type {field.type.name}")


def _question(name: str, table: Table) -> Question:
    fields, answers = (tuple(_field(key, entry, {}) for key, entry in _named(table, part))
                       for part in ("fields", "answers"))
    if not answers:
        raise table.mistake("a question needs 'answers'")
    return Question(name, _help(table.need("help", str)), fields, answers)


def _event(name: str, table: Table) -> Event:
    fields = []
    for member, entry in table.tables("fields"):
        if member not in EVENT_MEMBERS:
            raise entry.mistake(f"an event has only {', '.join(EVENT_MEMBERS)}")
        fields.append(EventField(member, entry.get("name", ""), _help(entry.get("help", ""))))
    number = table.need("number", int)
    if not 1 <= number <= LAST_EVENT_NUMBER:
        raise table.mistake(f"'number' must be from 1 to {LAST_EVENT_NUMBER}")
    lane = table.one_of("lane", ["crucial", "background", "crucial_if_asked"], "crucial")
    return Event(name, _help(table.need("help", str)), number, lane, tuple(fields))
