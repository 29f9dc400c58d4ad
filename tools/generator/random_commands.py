"""Writes how the property tests draw each command at random."""

from . import records
from .model import Command, Field
from .output import File, cpp_file, pascal_case
from .project import Project

UNLESS_STATED = {"angle": (-3, 3), "milliseconds": (0, 5000), "count": (0, 9), "integer": (-9, 9)}


def write(project: Project) -> list[File]:
    commands = project.interface.commands
    names = ", ".join(map(records.struct_name, commands))
    functions = "\n".join(map(_function, commands))
    return [cpp_file(
        project.root, "tests/support/drawn_commands.hpp", "Fills each public command at random.",
        '#include "support/random_values.hpp"\n\n#include <tuple>\n\n'
        f"namespace thorp::testing {{\n\nusing PublicCommands = std::tuple<{names}>;\n\n"
        f"{functions}\n}} // namespace thorp::testing\n")]


def _value(command: Command, field: Field) -> str:
    if field.choices:
        enum = f"{records.struct_name(command)}::{pascal_case(field.name)}"
        return f"values.choice<{enum}>({field.choices[0].number}, {field.choices[-1].number})"
    if field.one_of:
        return f"values.one_of<uint32_t>({{{', '.join(map(str, field.one_of))}}})"
    if field.names:
        return f'values.{field.type.name}("{field.names}")'
    if field.is_a("text"):
        return f'values.key("{field.name}")'
    member_type = records.MEMBER_TYPES[field.type.name]
    if member_type == "bool":
        return "values.coin()"
    if member_type != "float" and field.type.name not in UNLESS_STATED:
        return f"values.{field.type.name}()"
    ends = field.usual or UNLESS_STATED.get(field.type.name) or field.range or (0, 1)
    least, most = (records.literal(field, end) for end in ends)
    return f"values.number({least}, {most})" if member_type == "float" \
        else f"values.whole<{member_type}>({least}, {most})"


def _line(command: Command, field: Field) -> str:
    conditions = [records.is_chosen(command, field.only_for)] if field.only_for else []
    flag = next((flag for flag in command.flags if flag.implied_by == field.name), None)
    if flag:
        conditions.append(f"command.{flag.name}")
    elif field.optional and not field.is_a("flag", "switch", "choice", "position", "zone"):
        conditions.append("values.gives_option()")
    if len(conditions) > 1:
        conditions = [f"({one})" if " || " in one else one for one in conditions]
    line = f"command.{records.member_name(field)} = {_value(command, field)};\n"
    return f"if ({' && '.join(conditions)}) {{\n{line}}}\n" if conditions else line


def _function(command: Command) -> str:
    # Choices and flags first, since they say which of the others may be given.
    fields = sorted(command.fields, key=lambda field: (not field.choices, not field.is_a("flag")))
    lines = "".join(_line(command, field) for field in fields)
    values, record = ("values", "command") if lines else ("/*values*/", "/*command*/")
    return (f"inline void draw(RandomValues& {values}, {records.struct_name(command)}& {record}) "
            f"{{\n{lines}}}\n")
