"""The verbs of scripts: each is a command, by rule or as spellings/script.toml says."""

from dataclasses import dataclass, replace

from .model import Command, Field, Scalar
from .project import Project
from .tables import Table


@dataclass(frozen=True)
class Key:
    """A field that a line may give."""

    name: str
    field: Field  # With the default, and the need of it, that this verb has.
    words: tuple[str, ...] = ()  # For off and on.
    is_opposite: bool = False
    unless_zero: str = ""  # The key that, if it is 0, lets this be left out.

    @property
    def names(self) -> list[str]:
        return ["tags", "number"] if self.field.is_a("labels") else [self.name]


@dataclass(frozen=True)
class Verb:
    name: str
    command: Command
    help: str
    keys: dict[str, Key]  # By the names of their fields.
    fixed: dict[str, Scalar]
    either: tuple[str, ...]  # These two name fields as well.
    both_ends: str

    @property
    def takes_zone(self) -> bool:
        return any(key.field.is_a("position", "positions", "zone") for key in self.keys.values())

    @property
    def is_for_each(self) -> bool:
        """Whether `who` may be a list, though the command takes one person."""
        first = self.command.fields[0] if self.command.fields else None
        return first is not None and first.name == "who" and first.is_a("person") \
            and not first.optional


@dataclass(frozen=True)
class Script:
    verbs: list[Verb]
    event_names: dict[str, str]  # Of those that are written to a file of events.


def read(project: Project) -> Script:
    table = project.spellings("script")
    # A town cannot be written on a line.
    commands = {command.name: command for command in project.interface.commands
                if not any(field.is_a("town") for field in command.fields)}
    verbs = []
    for name, entry in table.tables("verb"):
        verbs.append(_verb(name, commands[entry.one_of("command", list(commands), name)], entry))
    spelt = {verb.command.name for verb in verbs}
    verbs += [_verb(name, command, Table(name, {}))
              for name, command in commands.items() if name not in spelt]
    verbs.sort(key=lambda verb: list(commands).index(verb.command.name))
    script = Script(verbs, _event_names(project, table.table("events")))
    table.finish()
    return script


def _refuse_unknown(table: Table, given: list[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise table.mistake(f"there is no '{name}'; known are {', '.join(known)}")


def _event_names(project: Project, table: Table) -> dict[str, str]:
    rename: dict[str, str] = table.get("rename", {})
    without, known = table.list_of("without", str), [e.name for e in project.interface.events]
    _refuse_unknown(table, [*rename, *without], known)
    table.finish()
    return {name: rename.get(name, name) for name in known if name not in without}


def _name_by_rule(field: Field) -> str:
    if field.name == "position":
        return "at"
    return "seconds" if field.name == "milliseconds" else field.name.removesuffix("_milliseconds")


def _verb(name: str, command: Command, table: Table) -> Verb:
    rename: dict[str, str] = table.get("rename", {})
    default: dict[str, Scalar] = table.get("default", {})
    fixed: dict[str, Scalar] = table.get("fixed", {})
    words: dict[str, list[str]] = table.get("words", {})
    unless_zero: dict[str, str] = table.get("needed_unless_zero", {})
    without, needed, either, opposite = (
        table.list_of(key, str) for key in ("without", "needed", "either", "opposite"))
    both_ends = table.get("both_ends", "")
    _refuse_unknown(table, [*rename, *default, *fixed, *words, *unless_zero, *unless_zero.values(),
                            *without, *needed, *either, *opposite, *filter(None, [both_ends])],
                    [field.name for field in command.fields])
    chosen = fixed.get(command.selector.name) if command.selector else None
    keys = {}
    for field in command.fields:
        is_of_no_use = chosen is not None and field.only_for and chosen not in field.only_for
        if field.name in [*fixed, *without] or field.implied_by or is_of_no_use:
            continue
        field = replace(field, default=default.get(field.name, field.default),
                        optional=(field.optional or field.name in default)
                        and field.name not in needed)
        keys[field.name] = Key(rename.get(field.name, _name_by_rule(field)), field,
                               tuple(words.get(field.name, [])), field.name in opposite,
                               unless_zero.get(field.name, ""))
    choice_help = command.selector.choice(chosen).help if command.selector and chosen else ""
    return Verb(name, command, table.get("help", choice_help), keys, fixed, tuple(either),
                both_ends)
