"""Names the headers' enums, which C leaves nameless, and writes them as the friendly layer's."""

from dataclasses import dataclass
from os.path import commonprefix

from .csharp_source import Links, block, documentation, lines, see, source_file
from .declarations import Constant, Enum
from .model import Event, Interface
from .output import File, listed, pascal_case
from .project import Project
from .tables import Table


@dataclass(frozen=True)
class NamedEnum:
    name: str
    help: str
    is_flags: bool
    members: dict[str, Constant]


def read(project: Project, spellings: Table) -> list[NamedEnum]:
    """A command's flags have none unless they are spelt, since by rule each is a `bool`."""
    commands = project.interface.commands
    flags = {flag.constant: command for command in commands for flag in command.flags}
    choices = {choice.constant: command for command in commands for field in command.fields
               for choice in field.choices}
    enums = []
    for enum in (entry for header in project.headers for entry in header.declarations
                 if isinstance(entry, Enum)):
        first = enum.constants[0].name
        prefix = commonprefix([each.name for each in enum.constants]).rpartition("_")[0]
        is_flags = first in flags or (first not in choices and all(
            each.value == 1 << index for index, each in enumerate(enum.constants)))
        by_rule = pascal_case(prefix.removeprefix("THORP_")) + ("Modes" if is_flags else "Kind")
        name = spellings.get(prefix, "" if first in flags or len(enum.constants) < 2 else by_rule)
        command = flags.get(first) or choices.get(first)
        text = f"For {command.function}." if command else enum.help or f"C's `{prefix}_*`."
        if name:
            enums.append(NamedEnum(name, text, is_flags, {
                pascal_case(each.name.removeprefix(f"{prefix}_").removeprefix("ERROR_")): each
                for each in enum.constants}))
    spellings.finish()
    return enums


def write(enums: list[NamedEnum], interface: Interface, links: Links) -> File:
    events = {event.constant: _event_summary(event, links) for event in interface.events}
    return source_file("Generated/Enums", "Thorp", [], [_enum(enum, events, links)
                                                        for enum in enums])


def _event_summary(event: Event, links: Links) -> str:
    members = {f"`{field.member}`": see(f"TownEvent.{pascal_case(field.member)}")
               for field in event.fields}
    notes = [f"It fills in {listed(list(members))}."] if members else []
    notes += [f"`{field.member}`: {field.help}" for field in event.fields if field.help]
    notes += {"background": ["It comes in THORP_LANE_BACKGROUND."], "crucial_if_asked": [
        "It comes in THORP_LANE_BACKGROUND, unless it answers a command."]}.get(event.lane, [])
    return documentation("summary", "\n\n".join([event.help, *notes]), {**links, **members})


def _enum(enum: NamedEnum, summaries: dict[str, str], links: Links) -> str:
    body = documentation("summary", "No flag is set.", {}) + "None = 0,\n" if enum.is_flags else ""
    for name, constant in enum.members.items():
        body += summaries.get(constant.name) or documentation(
            "summary", constant.help or f"C's `{constant.name}`.", links)
        body += lines(f"{name} = Raw.Native.{constant.name},")
    return (documentation("summary", enum.help, links)
            + lines("[System.Flags]" if enum.is_flags else "")
            + block(f"public enum {enum.name}", body))
