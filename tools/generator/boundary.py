"""Writes the C function of each command: it checks its arguments, and sends them as a record."""

from . import c_layout, records
from .model import Command, Field
from .output import File, cpp_file, pascal_case
from .project import Project


def write(project: Project) -> list[File]:
    functions = "\n".join(_initialiser(command) + _function(command)
                          for command in project.interface.commands)
    return [cpp_file(project.root, "src/api/commands.cpp", "The C function of each command.",
                     f'#include "api/sending.hpp"\n\nusing namespace thorp;\n\n{functions}')]


def _initialiser(command: Command) -> str:
    if not command.definition:
        return ""
    lines = ""
    for field in command.fields:
        if default := c_layout.default_value(field):
            lines += f"defaults.{field.name} = {default};\n"
        if field.type.is_list and field.range and field.range[0] == 1:
            lines += f"defaults.{field.count} = 1;\n"
    body = f"{command.definition} defaults{{}};\n{lines}initialise(def, size, defaults);" \
        if lines else "initialise(def, size);"
    return f"{c_layout.initialiser_signature(command)} {{\n{body}\n}}\n\n"


def _zone_of(command: Command, source: str) -> str:
    """The zone that a command's points are in."""
    field = next(field for field in command.fields if field.is_a("zone", "position"))
    return _argument(command, field, source) + ("" if field.is_a("zone") else ".zone")


def _argument(command: Command, field: Field, source: str) -> str:
    is_pointer = field.is_a("town") or (not command.definition and field.type.by_pointer)
    return f'not_null({source}{field.name}, "{field.name}")' if is_pointer else source + field.name


def _list(command: Command, field: Field, source: str) -> str:
    assert field.range is not None
    name = f'"{field.name}"'
    items = (f"checked_list({source}{field.name}, {source}{field.count}, "
             f"{{{int(field.range[0])}, {int(field.range[1])}}}, {name})")
    if field.is_a("points"):
        return f"checked_points(driver, {items}, {_zone_of(command, source)})"
    return {"keys": f"checked_keys({items}, {name})",
            "people": f"checked_people(driver, {items}, {name})",
            "positions": f"checked_positions(driver, {items})"}[field.type.name]


def _value(command: Command, field: Field, source: str) -> str:
    """An expression that checks a field, and gives it in the simulation's terms."""
    name, given = f'"{field.name}"', _argument(command, field, source)
    check = "optional" if field.optional else "checked"
    if field.type.is_list:
        return _list(command, field, source)
    if field.is_a("point"):
        return f"driver.space().to_local({{{given}, {_zone_of(command, source)}, 0}})"
    if field.choices:
        enum = f"{records.struct_name(command)}::{pascal_case(field.name)}"
        return (f"checked_choice<{enum}>({given}, {{{field.choices[0].constant}, "
                f"{field.choices[-1].constant}}}, {name})")
    return {"key": f"{check}_key({given}, {name})",
            "text": f"String(checked_text({given}, {name}))",
            "person": f"{check}_person(driver, {given}, {name})",
            "position": f"driver.space().to_local({given})",
            "zone": f"checked_zone(driver, {given})",
            "length": f"checked_metres(driver, {given}, {name})",
            "speed": f"checked_metres(driver, {given}, {name})",
            "angle": f"checked_float({given}, {name})",
            "number": f"checked_float({given}, {name})",
            "switch": f"checked_switch({given}, {name})",
            "flag": f"({source}{command.flag_word} & {field.constant}) != 0",
            "labels": f"checked_labels({given})",
            "town": f"{given}.town"}.get(field.type.name, given)


def _function(command: Command) -> str:
    source, lines = "", ""
    if command.definition:
        source, lines = "fields.", f"const {command.definition}& fields = checked_def(def);\n"
    if command.flags:
        known = " | ".join(flag.constant for flag in command.flags)
        lines += f"check_flags({source}{command.flag_word}, {known});\n"
    values = ", ".join(f".{records.member_name(field)} = {_value(command, field, source)}"
                       for field in command.fields)
    driver = "driver" if "driver" in values else "/*driver*/"
    return (f"{c_layout.command_signature(command)} {{\n"
            f"const auto make = [&](const Driver& {driver}) {{\n"
            f"{lines}return {records.struct_name(command)}{{{values}}};\n}};\n"
            f"return send_made(world, ChannelKind::{command.lane}, ticket, make);\n}}\n")
