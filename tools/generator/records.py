"""Writes what the simulation knows of the interface: records, event kinds and guests' rights."""

from .model import Command, Field
from .output import File, comment, cpp_file, listed, number_text, pascal_case
from .project import Project

MEMBER_TYPES = {
    "key": "String", "text": "String", "keys": "Vector<String>", "person": "PersonRef",
    "people": "Vector<PersonRef>", "position": "Position", "positions": "Vector<Position>",
    "point": "Position", "points": "Vector<Position>", "zone": "uint32_t", "length": "float",
    "speed": "float", "angle": "float", "number": "float", "milliseconds": "Time",
    "count": "uint32_t", "integer": "int32_t", "id": "uint64_t", "switch": "bool", "flag": "bool",
    "labels": "Shared<Labels>", "town": "Shared<Town>",
}
SUFFIXES = {"length": "_m", "speed": "_mps"}
RIGHTS = {"none": "no_right", "people": "right_over_people", "town": "right_over_town",
          "time": "right_over_time"}


def struct_name(command: Command) -> str:
    """Of its checked fields. Those are the record itself, unless it is sent as another."""
    return ("given::" if command.sent_as else "") + pascal_case(command.name)


def record_name(command: Command) -> str:
    return command.sent_as or pascal_case(command.name)


def member_name(field: Field) -> str:
    # A record's own `kind` is its number.
    return "of_kind" if field.name == "kind" else field.name + SUFFIXES.get(field.type.name, "")


def enumerator(command: Command, field: Field, choice: str) -> str:
    return f"{struct_name(command)}::{pascal_case(field.name)}::{choice}"


def literal(field: Field, value: float) -> str:
    text = number_text(value)
    if MEMBER_TYPES.get(field.type.name) != "float":
        return text
    return text + ("F" if "." in text or "e" in text else ".0F")


def write(project: Project) -> list[File]:
    return [_declarations(project), _definitions(project), _event_kinds(project), _rights(project)]


def _member(field: Field) -> str:
    name, default = member_name(field), field.default
    if field.choices:
        enum = pascal_case(field.name)
        choices = ", ".join(f"{choice.name} = {choice.number}" for choice in field.choices)
        return (f"enum class {enum} : uint8_t {{ {choices} }};\n"
                f"{enum} {name} = {enum}::{default or field.choices[0].name};\n")
    if default is None:
        value = "{}"
    elif isinstance(default, (bool, str)):
        value = " = " + ("no_index" if default == "none" else str(default).lower())
    else:
        value = " = " + literal(field, default)
    return f"{MEMBER_TYPES[field.type.name]} {name}{value};\n"


def _struct(command: Command) -> str:
    kind = f"static constexpr uint32_t kind = {command.number};\n" if command.number else ""
    members = "".join(map(_member, command.fields))
    return f"struct {pascal_case(command.name)} {{\n{kind}{members}}};\n"


def _declarations(project: Project) -> File:
    commands = project.interface.commands
    records = "\n".join(_struct(command) for command in commands if command.number)
    given = "\n".join(_struct(command) for command in commands if command.sent_as)
    describers = "".join(f"void describe(Archive& archive, {struct_name(command)}& command);\n"
                         for command in commands)
    return cpp_file(
        project.root, "src/sim/protocol/public_commands.hpp",
        "The fields of each public command, in the simulation's units.",
        f'#include "sim/protocol/arguments.hpp"\n\nnamespace thorp {{\n\n{records}\n'
        "/// These are sent as other records, which translations.hpp makes of them.\n"
        f"namespace given {{\n\n{given}\n}} // namespace given\n\n{describers}\n"
        "} // namespace thorp\n")


def _number_lines(field: Field, value: str) -> list[str]:
    name = f'"{field.name}"'
    if field.one_of:
        tests = " || ".join(f"{value} == {allowed}" for allowed in field.one_of)
        words = listed([str(allowed) for allowed in field.one_of], "or")
        return [f"archive.field({name}, {value});",
                f'require({tests}, "\'{field.name}\' is ", {value}, " but must be {words}");']
    if field.range is None:
        return [f"archive.field({name}, {value});"]
    least, most = (literal(field, end) for end in field.range)
    if field.default == "none":
        return [f"archive.optional_index({name}, {value}, {int(field.range[1]) + 1});"]
    if not isinstance(field.default, (int, float)) or field.default >= field.range[0]:
        return [f"archive.field({name}, {value}, {{{least}, {most}}});"]
    default = literal(field, field.default)
    lowest, is_default = ("-far_away", "< 0") if field.default < 0 else (default, f"== {default}")
    lines = [f"archive.field({name}, {value}, {{{lowest}, {most}}});"]
    if field.range[0] > 0:
        words = f"'{field.name}' must be at least {number_text(field.range[0])} {field.type.unit}"
        lines.append(f'require({value} {is_default} || {value} >= {least}, "{words.strip()}");')
    return lines


def _list_lines(field: Field, value: str) -> list[str]:
    assert field.range is not None
    name, (least, most) = f'"{field.name}"', map(int, field.range)
    if field.is_a("keys"):
        lines = [f"describe_keys(archive, {name}, {value}, {most});"]
    else:
        zones = "" if field.is_a("people") else ", max_zones"
        lines = [f"archive.records({name}, {value}, {most}{zones});"]
    if least > 0:
        lines.append(f"check_length({name}, {value}.size(), {{{least}, {most}}});")
    return lines


def _field_lines(command: Command, field: Field) -> list[str]:
    name, value = f'"{field.name}"', f"command.{member_name(field)}"
    if field.type.is_list:
        return _list_lines(field, value)
    if field.choices:
        first, last = (enumerator(command, field, field.choices[end].name) for end in (0, -1))
        return [f"describe_choice(archive, {name}, {value}, {first}, {last});"]
    if field.is_a("key", "person") and field.optional:
        return [f"describe_optional(archive, {name}, {value});"]
    if field.is_a("text"):
        assert field.range is not None
        return [f"archive.text({name}, {value}, {int(field.range[1])});"]
    calls = {"key": f"key({name}, {value})", "person": f"record({name}, {value})",
             "position": f"record({name}, {value}, max_zones)",
             "point": f"record({name}, {value}, max_zones)",
             "zone": f"index({name}, {value}, max_zones)", "labels": f"shared({name}, {value})"}
    if field.type.name in calls:
        return [f"archive.{calls[field.type.name]};"]
    return _number_lines(field, value)


def _is_left_out(field: Field) -> str:
    value = f"command.{member_name(field)}"
    if field.type.is_list or field.is_a("key"):
        return f"{value}.empty()"
    if field.is_a("person"):
        return f"!{value}.is_given()"
    if isinstance(field.default, bool):
        return value if field.default else f"!{value}"
    return f"{value} == {_default_literal(field)}"


def _default_literal(field: Field) -> str:
    assert isinstance(field.default, (int, float, str))
    return "no_index" if isinstance(field.default, str) else literal(field, field.default)


def is_chosen(command: Command, choices: tuple[str, ...]) -> str:
    selector = command.selector
    assert selector is not None
    return " || ".join(f"command.{member_name(selector)} == {enumerator(command, selector, name)}"
                       for name in choices)


def _agreement_lines(command: Command) -> list[str]:
    """A field that has no use is a mistake, and would otherwise pass in silence."""
    lines = []
    for flag in command.flags:
        if flag.implied_by and (other := command.field(flag.implied_by)).type.is_list:
            lines.append(f"require({_is_left_out(other)} || command.{flag.name}, "
                         f'"\'{other.name}\' needs {flag.constant}");')
    limited = [field for field in command.fields if field.only_for]
    if limited and (selector := command.selector):
        names = ", ".join(f'"{choice.name}"' for choice in selector.choices)
        article = "an" if command.name[0] in "aeiou" else "a"
        lines += [f"constexpr std::array choices{{{names}}};",
                  f"const char* chosen = choices[static_cast<size_t>(command."
                  f"{member_name(selector)}) - {selector.choices[0].number}];"]
        lines += [f"require({_is_left_out(field)} || {is_chosen(command, field.only_for)}, "
                  f'"{article} {command.name} to ", chosen, " takes no \'{field.name}\'");'
                  for field in limited]
    return lines


def _describer(command: Command) -> str:
    lines = [line for field in command.fields if not field.is_a("town")
             for line in _field_lines(command, field)] + _agreement_lines(command)
    archive, record = ("archive", "command") if lines else ("/*archive*/", "/*command*/")
    body = "\n".join(lines)
    return f"void describe(Archive& {archive}, {struct_name(command)}& {record}) {{\n{body}\n}}\n"


def _definitions(project: Project) -> File:
    commands = project.interface.commands
    limits = "".join(f"static_assert({field.limit} == {number_text(field.range[1])});\n"
                     for command in commands for field in command.fields
                     if field.limit and field.range)
    describers = "\n".join(map(_describer, commands))
    return cpp_file(
        project.root, "src/sim/protocol/public_commands.cpp",
        "How each public command is written and read. Its ranges are the checks on its arguments.",
        '#include "sim/protocol/public_commands.hpp"\n\n'
        '#include "sim/protocol/control_commands.hpp"\n\n'
        f"namespace thorp {{\n\n{limits}\n{describers}\n}} // namespace thorp\n")


def _event_kinds(project: Project) -> File:
    events = project.interface.events
    kinds = "".join(f"{event.name} = {event.number},\n" for event in events)

    def cases(lane: str) -> str:
        return "".join(f"case EventKind::{event.name}:\n" for event in events if event.lane == lane)
    return cpp_file(
        project.root, "src/sim/protocol/event_kinds.hpp",
        "The kinds of event. include/thorp/events.h says what each means.",
        "#include <cstdint>\n\nnamespace thorp {\n\n"
        f"enum class EventKind : uint8_t {{\n{kinds}}};\n\n"
        f"constexpr EventKind last_event_kind{{{max(event.number for event in events)}}};\n\n"
        "/// Whether the game must hear of it, however busy it is.\n"
        "[[nodiscard]] constexpr bool is_crucial(EventKind kind, bool answers_a_command) {\n"
        f"switch (kind) {{\n{cases('background')}return false;\n"
        f"{cases('crucial_if_asked')}return answers_a_command;\n"
        "default:\nreturn true;\n}\n}\n\n} // namespace thorp\n")


def _rights(project: Project) -> File:
    def records(commands: list[Command]) -> list[str]:
        return list(dict.fromkeys(map(record_name, commands)))
    commands, cases = project.interface.commands, ""
    for right, constant in RIGHTS.items():
        if needing := records([command for command in commands if command.right == right]):
            cases += "".join(f"case {name}::kind:\n" for name in needing) + f"return {constant};\n"
    own = ", ".join(records([command for command in commands if command.own_avatar]))
    return cpp_file(
        project.root, "src/runtime/session/coop/needed_rights.hpp",
        "What a guest needs for each command.",
        '#include "runtime/session/coop/rights.hpp"\n#include "sim/protocol/translations.hpp"\n\n'
        "#include <optional>\n#include <tuple>\n\nnamespace thorp {\n\n"
        + comment("Empty for all that only a host may send, which is whatever states no right.",
                  "///") +
        "[[nodiscard]] constexpr std::optional<Right> right_needed_for(uint32_t kind) {\n"
        f"switch (kind) {{\n{cases}default:\nreturn std::nullopt;\n}}\n}}\n\n"
        "/// These need no right if they are for a guest's own avatar.\n"
        f"using AvatarCommands = std::tuple<{own}>;\n\n}} // namespace thorp\n")
