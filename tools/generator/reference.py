"""Writes the reference pages for commands, questions, events and the rest of the C API."""

import re

from . import c_layout, csharp, godot_model, verbs
from .declarations import Alias, Constant, Declaration, Enum, Function, Header, Struct, Variable
from .model import Command, Event, Field, Question
from .output import NOTICE, File, limits_text, listed, sentences
from .project import Project
from .script import event_keys
from .verbs import Key, Verb

RIGHTS = {"none": "any guest may send it", "host": "only the host may send it",
          "people": "a guest needs `THORP_RIGHT_PEOPLE`",
          "town": "a guest needs `THORP_RIGHT_TOWN`", "time": "a guest needs `THORP_RIGHT_TIME`"}
LANES = {"crucial": "crucial", "background": "background",
         "crucial_if_asked": "crucial if it answers a command, and otherwise background"}
MEMBER_HELP = {"person": "Whom it is about. `person_key` and `person_number` are theirs too.",
               "place": "The place's index. `place_key` is its key.",
               "position": "Where."}

COMMANDS = """A command changes the town. It checks its arguments, gives a ticket and returns at \
once; it runs before the next tick. If the town then refuses it, \
[`command_failed`](events.md#command_failed) carries that ticket.

Lengths and speeds are in your game's units, though \
their limits are given in metres, and angles are in radians. A key is text of 1 to 128 bytes.

In a [script](../command-line.md#scripts), a line has a time `t`, a verb `do`, and that verb's \
keys. A point is `[x, y]` or `[x, y, z]`, a person is a key, and times are in seconds."""
QUESTIONS = """A question reads the town and changes nothing. Ask it inside a read window, which \
`thorp_world_begin_read` opens. Its answer lasts until the next question, or the window's end."""
EVENTS = """An event tells the game what has happened. Take them each frame with \
`thorp_world_take_events`. Crucial ones are never dropped; background ones are, if you leave them. \
Each has its `time_milliseconds`, and the `ticket` of the command that it answers, if any.

"In a file" gives the names in what `thorp run --events` writes."""
C_API = """All of the C API but its [commands](commands.md), [questions](questions.md) and \
[events](events.md), by header. In C++, `thorp_world_step` is `World::step`."""


def write(project: Project) -> list[File]:
    script, topics = verbs.read(project), project.interface.topics
    elsewhere = _names_in_bindings(project)
    commands = {topic.title: [_command(command, elsewhere[command.function], script.verbs)
                              for command in topic.commands] for topic in topics}
    questions = {topic.title: [_question(question, elsewhere[question.function])
                               for question in topic.questions] for topic in topics}
    events = {"Kinds": [_event(event, script.event_names.get(event.name, ""))
                        for event in project.interface.events]}
    described = _described_names(project)
    rest = {f"{header.name}.h": _header(header, described) for header in project.headers}
    return [_page("commands", "Commands", COMMANDS, commands),
            _page("questions", "Questions", QUESTIONS, questions),
            _page("events", "Events", EVENTS, events), _page("c-api", "The C API", C_API, rest)]


def _names_in_bindings(project: Project) -> dict[str, str]:
    """A sentence, by the name of each C function."""
    in_csharp = csharp.names(project)
    in_godot = {method.source.function: [f"in [Godot](godot.md) `{method.signature.name}`"]
                for method in godot_model.read(project).methods}
    entries: list[Command | Question] = [*project.interface.commands, *project.interface.questions]
    return {entry.function: listed([f"In C++ it is `{entry.name}`",
                                    f"in C# `{in_csharp[entry.function]}`",
                                    *in_godot.get(entry.function, [])]) + "."
            for entry in entries}


def markdown(text: str) -> str:
    """Help, with its names as code and its pages as links. Nothing else in it is markup."""
    def prose(part: str) -> str:
        pieces = re.split(r"(`[^`]*`|\[\[\w+\]\]|\b(?:thorp|THORP)_\w+|\bdocs/[\w-]+\.md)", part)
        return "".join(_marked(piece) if index % 2 else re.sub(r"([<*\[\\])", r"\\\1", piece)
                       for index, piece in enumerate(pieces)).replace("\n", "\n\n")
    return "\n\n".join(part if part.startswith("    ") else prose(part)
                       for part in text.split("\n\n"))


def _marked(piece: str) -> str:
    if piece.startswith("docs/"):
        return f"[{piece[len('docs/'):]}](../{piece[len('docs/'):]})"
    return piece if piece.startswith("`") else f"`{piece}`"


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in line)
                     + " |" for line in lines) if rows else ""


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def _page(name: str, title: str, preface: str, sections: dict[str, list[str]]) -> File:
    index, body = [], []
    for heading, entries in sections.items():
        if entries:
            names = re.findall(r"(?m)^###+ (\w+)$", "\n".join(entries))
            links = ", ".join(f"[{entry}](#{entry.lower()})" for entry in names)
            index += [f"- **{heading}**: {links}"] if names else []
            body += [f"## {heading}", *entries]
    return File(f"docs/reference/{name}.md", _paragraphs(
        f"<!-- {NOTICE} -->\n# {title}", preface, "\n".join(index), *body) + "\n")


def _code(signature: str) -> str:
    return f"```c\n{signature};\n```"


def _if_left_out(field: Field) -> str:
    if not field.optional:
        return "needed"
    if isinstance(field.default, bool):
        return "on" if field.default else "off"
    return "none" if field.default is None else f"`{field.default}`"


def _field_row(field: Field) -> list[str]:
    only_for = f"Only to {listed(list(field.only_for), 'or')}." if field.only_for else ""
    in_c = field.constant or field.count
    name = f"`{field.name}`" + (f" (in C, with `{in_c}`)" if in_c else "")
    by_rule = f"Of the {field.names.replace('_', ' ')}." if field.is_a("key") else ""
    return [name, field.type.help, _if_left_out(field),
            sentences(markdown(field.help or by_rule), limits_text(field), only_for)]


def _key_text(verb: Verb, key: Key) -> str:
    text, field = f"`{key.name}`", key.field
    notes = [f"for `{field.name}`"] if key.name != field.name and not key.is_opposite else []
    if key.words:
        notes.append(listed([f'`"{word}"`' for word in key.words], "or"))
    elif key.is_opposite:
        notes.append(f"the opposite of `{field.name}`")
    elif field.name == verb.both_ends:
        notes = ["both ends, in place of `at`"]
    elif field.default != verb.command.field(field.name).default:
        notes.append(f"by default `{str(field.default).lower()}`")
    elif verb.is_for_each and field.name == "who":
        notes.append("one or a list")
    return text + (f" ({'; '.join(notes)})" if notes else "")


def _verb(verb: Verb) -> str:
    keys = [key for name, key in verb.keys.items() if name not in verb.either]
    needed = [_key_text(verb, key) for key in keys if not key.field.optional]
    if verb.either:
        needed.append(" or ".join(_key_text(verb, verb.keys[name]) for name in verb.either))
    optional = [text for key in keys if key.field.optional
                for text in (["`tags`", "`number`"] if key.field.is_a("labels")
                             else [_key_text(verb, key)])]
    optional += ["`zone`"] if verb.takes_zone and "zone" not in verb.keys else []
    usage = sentences(f'In a script: `"do": "{verb.name}"`.',
                      f"It needs {listed(needed)}." if needed else "",
                      f"It may have {listed(optional)}." if optional else "")
    if verb.name == verb.command.name:
        return usage
    return _paragraphs(f"#### {verb.name}", markdown(verb.help), usage)


def _command(command: Command, elsewhere: str, all_verbs: list[Verb]) -> str:
    own = sorted((verb for verb in all_verbs if verb.command is command),
                 key=lambda verb: verb.name != command.name)
    choices = [_table([f"`{field.name}`", "In C", "Meaning"],
                      [[f"`{choice.name}`", f"`{choice.constant}`", markdown(choice.help)]
                       for choice in field.choices]) for field in command.fields]
    avatar = ", unless it is for its own avatar" if command.own_avatar else ""
    return _paragraphs(
        f"### {command.name}", markdown(command.help), _code(c_layout.command_signature(command)),
        elsewhere,
        _table(["Field", "Type", "Default", "Meaning"], list(map(_field_row, command.fields))),
        *choices, f"In co-op, {RIGHTS[command.right]}{avatar}.", *map(_verb, own))


def _question(question: Question, elsewhere: str) -> str:
    rows = [[f"`{field.name}`", role, field.type.help, markdown(field.help)]
            for role, fields in (("given", question.fields), ("answer", question.answers))
            for field in fields]
    return _paragraphs(f"### {question.name}", markdown(question.help),
                       _code(c_layout.question_signature(question)), elsewhere,
                       _table(["Name", "Role", "Type", "Meaning"], rows))


def _event(event: Event, name_in_file: str) -> str:
    keys = event_keys(event) if name_in_file else {}
    rows = [[f"`{field.member}`", f"`{keys[field.member]}`" if field.member in keys else "",
             markdown(field.help or MEMBER_HELP.get(field.member, ""))] for field in event.fields]
    in_file = f"In a file it is `{name_in_file}`." if name_in_file else "No file has it."
    return _paragraphs(f"### {event.name}", markdown(event.help),
                       f"`{event.constant}` is {LANES[event.lane]}. {in_file}",
                       _table(["Member", "In a file", "Meaning"], rows))


def _described_names(project: Project) -> set[str]:
    """Of all that the other pages have."""
    interface = project.interface
    names = {event.constant for event in interface.events}
    names |= {question.function for question in interface.questions}
    for command in interface.commands:
        names |= {command.function, command.definition, f"{command.definition}_init"}
        for field in command.fields:
            names |= {field.constant, *(choice.constant for choice in field.choices)}
    return names


def _variable(variable: Variable) -> str:
    if variable.parameters is not None:
        parameters = ", ".join(map(_variable, variable.parameters))
        return f"{variable.c_type} (*{variable.name})({parameters})"
    return f"{variable.c_type} {variable.name}" + f"[{variable.length}]" * bool(variable.length)


def _declaration(entry: Declaration) -> str:
    text = markdown(entry.help)
    if isinstance(entry, Enum):
        return _paragraphs(text, _table(["Constant", "Value", "Meaning"], [
            [f"`{item.name}`", str(item.value), markdown(item.help)] for item in entry.constants]))
    heading = f"### {entry.name}"
    if isinstance(entry, Function):
        parameters = ", ".join(map(_variable, entry.parameters)) or "void"
        return _paragraphs(heading, _code(f"{entry.result} {entry.name}({parameters})"), text)
    if isinstance(entry, Struct):
        rows = [[f"`{_variable(member)}`", markdown(member.help)] for member in entry.members
                if member.name not in ("struct_size", "reserved")]
        return _paragraphs(heading, text, _table(["Member", "Meaning"], rows) or "A handle.")
    assert isinstance(entry, (Alias, Constant))
    meaning = f"A `{entry.c_type}`." if isinstance(entry, Alias) else f"`{entry.value:#x}`."
    return _paragraphs(heading, sentences(meaning, text))


def _header(header: Header, described: set[str]) -> list[str]:
    entries = [_declaration(entry) for entry in header.declarations if
               (entry.constants[0] if isinstance(entry, Enum) else entry).name not in described]
    return [markdown(header.help), *entries] if entries else []
