"""Writes the code that sends each verb of a script, and the form of each event in a file."""

from . import c_layout, verbs
from .model import Event, Field
from .output import File, cpp_file, pascal_case
from .project import Project
from .verbs import Key, Verb

WHOLE_RANGES = {"count": ("0", "INT32_MAX"), "integer": ("INT32_MIN", "INT32_MAX"),
                "id": ("0", "largest_exact")}


def write(project: Project) -> list[File]:
    script = verbs.read(project)
    functions = "\n".join(map(_function, script.verbs))
    table = "".join(f'Verb{{"{verb.name}", send_{verb.name}}},\n' for verb in script.verbs)
    forms = "".join(_event_form(event, script.event_names[event.name])
                    for event in project.interface.events if event.name in script.event_names)
    return [
        cpp_file(project.root, "apps/command/verbs.cpp", "Each verb of a script.",
                 '#include "command/verbs.hpp"\n\n#include <array>\n\nnamespace app {\n'
                 f"namespace {{\n\n{functions}\n}} // namespace\n\n"
                 "std::span<const Verb> all_verbs() {\n"
                 f"static constexpr std::array verbs{{\n{table}}};\nreturn verbs;\n}}\n\n"
                 "} // namespace app\n"),
        cpp_file(project.root, "apps/command/event_forms.hpp",
                 "The name of each event in a file, and of its members. An empty one is left out.",
                 '#include "thorp/events.h"\n\n#include <array>\n#include <string_view>\n\n'
                 "namespace app {\n\nstruct EventForm {\nint32_t kind = 0;\n"
                 "std::string_view name;\nstd::string_view text;\nstd::string_view subject;\n"
                 "std::string_view other;\nstd::string_view value;\n"
                 "std::string_view place;\nstd::string_view about;\n};\n\n"
                 f"constexpr std::array event_forms{{\n{forms}}};\n\n}} // namespace app\n")]


def event_keys(event: Event) -> dict[str, str]:
    """The key in a file of each member that is written there."""
    by_rule = {"person": "who", "other": "other", "question": "question"}
    keys = {field.member: field.name or by_rule.get(field.member, "") for field in event.fields}
    return {member: key for member, key in keys.items() if key}


def _event_form(event: Event, name: str) -> str:
    keys = event_keys(event)
    members = ("text", "subject", "other", "value", "place", "about")
    words = [name, *(keys.get(member, "") for member in members)]
    quoted = ", ".join(f'"{word}"' for word in words)
    return f"EventForm{{{event.constant}, {quoted}}},\n"


def _flag(key: Key) -> str:
    name, default = f'"{key.name}"', bool(key.field.default)
    if key.words:
        words = ", ".join(f'"{word}"' for word in key.words)
        return f"line.has({name}) && line.choice({name}, {{{words}}}) == 1"
    if key.is_opposite:
        return f"!line.flag({name}, {str(not default).lower()})"
    return f"line.flag({name}, {str(default).lower()})"


def _flag_word(verb: Verb) -> str:
    terms = []
    for flag in verb.command.flags:
        if flag.implied_by in verb.keys:
            terms.append(f'bit_if(line.has("{verb.keys[flag.implied_by].name}"), {flag.constant})')
        elif flag.name in verb.keys:
            terms.append(f"bit_if({_flag(verb.keys[flag.name])}, {flag.constant})")
        elif verb.fixed.get(flag.name):
            terms.append(flag.constant)
    return " | ".join(terms) or "0"


def _whole(key: Key) -> str:
    field = key.field
    ends = field.range or (field.one_of and (min(field.one_of), max(field.one_of)))
    least, most = map(int, ends) if ends else WHOLE_RANGES[field.type.name]
    return f'line.whole<{field.type.c_type}>("{key.name}", {least}, {most})'


def _given(verb: Verb, key: Key) -> str:
    """An expression for a key that the line has."""
    field, name = key.field, f'"{key.name}"'
    if field.choices:
        words = ", ".join(f'"{choice.name}"' for choice in field.choices)
        return f"{field.choices[0].constant} + line.choice({name}, {{{words}}})"
    if field.type.name in WHOLE_RANGES:
        return _whole(key)
    if field.type.is_list:
        return f"line.{field.type.name}({name}, {str(field.optional).lower()})"
    if field.name == verb.both_ends:
        return f"line.both_ends({name})[1].at"
    return {"key": f"thorp::text(line.text({name}))",
            "text": f"thorp::text(line.text({name}))",
            "person": f"thorp::by_key(line.text({name}))",
            "position": f"line.position({name})", "point": f"line.position({name}).at",
            "milliseconds": f"line.milliseconds({name})", "switch": f"line.on_or_off({name})",
            "number": f"line.number{'' if field.range else '_or_flag'}({name})"
            }.get(field.type.name, f"line.number({name})")


def _left_out(field: Field) -> str:
    return c_layout.default_value(field) or (
        f"{field.type.c_type}{{}}" if field.type.c_type.startswith("thorp_") else "0")


def _value(verb: Verb, key: Key) -> str:
    field, given = key.field, _given(verb, key)
    has = f'line.has("{key.name}")'
    if field.is_a("zone"):
        return "line.zone()"
    if field.is_a("labels"):
        return "line_labels.get()"
    if field.is_a("position") and verb.both_ends:
        pair = f'"{verb.keys[verb.both_ends].name}"'
        return f"line.has({pair}) ? line.both_ends({pair})[0] : {given}"
    if key.unless_zero:
        is_needed = f'line.number("{verb.keys[key.unless_zero].name}") != 0'
        return f"{has} || {is_needed} ? {given} : {_left_out(field)}"
    if field.optional and not field.type.is_list:
        return f"{has} ? {given} : {_left_out(field)}"
    return given


def _fixed(verb: Verb, field: Field) -> str:
    value = verb.fixed[field.name]
    if field.choices:
        return field.choice(value).constant
    return str(int(value) if isinstance(value, bool) else value)


def _arguments(verb: Verb) -> dict[str, str]:
    """By the name of each member or parameter that the verb sets."""
    command = verb.command
    found = {command.flag_word: _flag_word(verb)} if command.flags else {}
    for field in command.fields:
        if field.is_a("flag"):
            continue
        if field.name in verb.fixed:
            found[field.name] = _fixed(verb, field)
        elif field.name in verb.keys and field.type.is_list:
            found |= {field.name: f"{field.name}.data()", field.count: f"count_of({field.name})"}
        elif field.name in verb.keys:
            found[field.name] = field.name
            if not command.definition and c_layout.is_pointer(field):
                may_be_null = field.is_a("person")
                found[field.name] = f'line.has("{verb.keys[field.name].name}") ? &{field.name} ' \
                    ": nullptr" if may_be_null else f"&{field.name}"
    return found


def _call(verb: Verb) -> str:
    command, arguments = verb.command, _arguments(verb)
    if command.definition:
        lines = f"thorp::{pascal_case(command.definition.removeprefix('thorp_'))} def;\n"
        lines += "".join(f"def.{name} = {value};\n" for name, value in arguments.items())
        passed = ["&def"]
    else:
        lines, passed = "", [arguments[slot.name] for slot in c_layout.arguments(command)]
    return f"{lines}return {command.function}({', '.join(['world.get()', *passed, '&ticket'])});\n"


def _function(verb: Verb) -> str:
    names = [name for key in verb.keys.values() for name in key.names]
    names += ["zone"] if verb.takes_zone and "zone" not in names else []
    lines = "line.allow_only({" + ", ".join(f'"{name}"' for name in names) + "});\n"
    if verb.either:
        first, second = (verb.keys[field].name for field in verb.either)
        lines += f'line.need_either("{first}", "{second}");\n'
    for key in verb.keys.values():
        field = key.field
        if field.is_a("labels"):
            lines += "const LineLabels line_labels(line);\n"
        if not field.is_a("flag") and not (verb.is_for_each and field.name == "who"):
            lines += f"const auto {field.name} = {_value(verb, key)};\n"
    call = _call(verb)
    if verb.is_for_each:
        call = f"return for_each_person(line, [&](thorp_person_ref who) {{\n{call}}});\n"
    return (f"thorp_status send_{verb.name}(const ScriptLine& line, thorp::World& world, "
            f"thorp_ticket& ticket) {{\n{lines}{call}}}\n")
