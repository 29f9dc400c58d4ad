"""Writes the generated part of the npm package: its types, and the tables that it calls C by."""

import json
import re

from . import c_layout
from .declarations import Alias, Enum, Struct, Variable
from .model import Command, Field, Question
from .output import NOTICE, File, camel_case, limits_text, pascal_case, sentences, wrapped
from .project import Project

FOLDER = "bindings/web/src/generated"
HEADERS_LEFT_OUT = ("http", "net_error", "udp")  # A browser has no sockets.
EXPORTED_TOO = ["main", "malloc", "free", "thorp_web_read_files"]
BY_HAND = ("reload", "save")
POINTER_BYTES = 4
SCALAR_BYTES = {"uint32_t": 4, "int32_t": 4, "float": 4, "pointer": POINTER_BYTES,
                "uint64_t": 8, "int64_t": 8, "double": 8}
GIVEN_AS = {
    "key": "string", "text": "string", "keys": "readonly string[]", "person": "Person",
    "people": "Person | readonly Person[]", "position": "Position",
    "positions": "readonly Position[]", "point": "Point", "points": "readonly Point[]",
    "zone": "string", "switch": "boolean", "flag": "boolean", "person_id": "Person",
    "place": "string",
}
ANSWERED_AS = {
    "switch": "boolean", "person_ids": "number[]", "json": "Json", "json_lines": "Json[]",
    "bytes": "Uint8Array", "route": "Route", "where": "Where",
}


def write(project: Project) -> list[File]:
    headers = [header for header in project.headers if header.name not in HEADERS_LEFT_OUT]
    functions = [function.name for header in headers for function in header.functions]
    exports = "".join(f"_{name}\n" for name in EXPORTED_TOO + functions)
    return [File(f"{FOLDER}/exports.txt", f"# {NOTICE}\n{exports}"),
            _source("layouts", "Where the members of each C struct lie.", _layouts(project)),
            _source("calls", "How each command and question is called.", _calls(project)),
            _source("api", "The commands, questions and events.", _api(project))]


def _source(name: str, summary: str, body: str) -> File:
    return File(f"{FOLDER}/{name}.ts", f"// {summary}\n// {NOTICE}\n\n{body}")


def _table(rows: dict[str, object]) -> str:
    return "{\n" + "".join(f"  {key}: {json.dumps(row)},\n" for key, row in rows.items()) + "}"


class Layouts:
    """As clang lays structs out for wasm32: each member at a multiple of its own alignment."""

    def __init__(self, project: Project) -> None:
        entries = [entry for header in project.headers for entry in header.declarations]
        self.structs = {entry.name: entry for entry in entries
                        if isinstance(entry, Struct) and entry.members}
        self.aliases = {entry.name: entry.c_type for entry in entries if isinstance(entry, Alias)}

    def type_of(self, member: Variable) -> str:
        if member.parameters is not None or member.c_type.endswith("*"):
            return "pointer"
        return self.aliases.get(member.c_type, member.c_type)

    def alignment(self, c_type: str) -> int:
        return SCALAR_BYTES.get(c_type) or max(
            self.alignment(self.type_of(member)) for member in self.structs[c_type].members)

    def of(self, name: str) -> tuple[int, dict[str, tuple[int, str]]]:
        end, members = 0, {}
        for member in self.structs[name].members:
            c_type = self.type_of(member)
            end += -end % self.alignment(c_type)
            members[member.name] = (end, c_type)
            end += (SCALAR_BYTES.get(c_type) or self.of(c_type)[0]) * max(1, member.length)
        return end + -end % self.alignment(name), members


def _layouts(project: Project) -> str:
    layouts = Layouts(project)
    rows: dict[str, object] = {
        name: dict(zip(["size", "members"], layouts.of(name))) for name in layouts.structs
        if not re.match("thorp_(http|udp)_", name)}
    return ('import type { Layout } from "../shapes.js";\n\n'
            f"export const layouts: Readonly<Record<string, Layout>> = {_table(rows)};\n")


def name_of(field: Field) -> str:
    return "who" if field.name == "person" else camel_case(
        field.name.replace("milliseconds", "seconds"))


def _field_row(field: Field, source: Command | Question) -> dict[str, object]:
    default = field.default
    if field.choices and default is not None:
        default = field.choice(default).number
    row: dict[str, object] = {
        "name": name_of(field), "member": field.name, "type": field.type.name,
        "isOptional": field.optional or field.is_a("cursor"),
        "usual": 0xFFFFFFFF if default == "none" else float(default or 0),
        "count": field.count, "bit": field.bit,
        "choices": {choice.name: choice.number for choice in field.choices},
    }
    if field.implied_by and isinstance(source, Command):
        row["impliedBy"] = name_of(source.field(field.implied_by))
    return {key: value for key, value in row.items() if value}


def _calls(project: Project) -> str:
    commands: dict[str, object] = {
        camel_case(command.name): {
            "cFunction": command.function, "definition": command.definition,
            "flagWord": command.flag_word,
            "parameters": [slot.name for slot in c_layout.arguments(command)],
            "fields": [_field_row(field, command) for field in command.fields],
        } for command in project.interface.commands if command.name not in BY_HAND}
    questions: dict[str, object] = {
        camel_case(question.name): {
            "cFunction": question.function,
            "fields": [_field_row(field, question) for field in question.fields],
            "answers": [_field_row(answer, question) for answer in question.answers],
        } for question in project.interface.questions if question.name not in BY_HAND}
    return ('import type { CommandShape, QuestionShape } from "../shapes.js";\n\n'
            "export const commands: Readonly<Record<string, CommandShape>> = "
            f"{_table(commands)};\n\n"
            "export const questions: Readonly<Record<string, QuestionShape>> = "
            f"{_table(questions)};\n")


def _doc(text: str, indent: str) -> str:
    text = re.sub(r"THORP_EVENT_(\w+)", lambda found: f'the event "{found[1].lower()}"', text)
    text = re.sub(r"thorp_(?:world|reader)_(\w+)", lambda found: f"`{camel_case(found[1])}`", text)
    lines = wrapped(text.replace("*/", "* /"), 100 - len(indent))
    if len(lines) < 2:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return f"{indent}/**\n" + "".join(f"{indent} * {line}".rstrip() + "\n" for line in lines) \
        + f"{indent} */\n"


def _member(field: Field) -> str:
    if field.is_a("labels"):
        return "  tags?: readonly string[];\n  number?: number;\n"
    kind = " | ".join(f'"{choice.name}"' for choice in field.choices) \
        or GIVEN_AS.get(field.type.name, "number")
    text = sentences(field.help, "In seconds." if field.is_a("milliseconds")
                     else limits_text(field))
    mark = "?" if field.optional or field.is_a("cursor") else ""
    return f"{_doc(text, '  ')}  {name_of(field)}{mark}: {kind};\n"


def _fields_type(source: Command | Question) -> str:
    members = "".join(_member(field) for field in source.fields if not field.implied_by)
    return f"export interface {pascal_case(source.name)}Fields {{\n{members}}}\n\n" if members \
        else ""


def _result(source: Command | Question) -> str:
    if isinstance(source, Command):
        return "Ticket"
    answers = source.answers + tuple(field for field in source.fields if field.is_a("cursor"))
    kinds = {name_of(answer): ANSWERED_AS.get(answer.type.name, "number") for answer in answers}
    if len(kinds) == 1:
        return next(iter(kinds.values()))
    return "{ " + "; ".join(f"{name}: {kind}" for name, kind in kinds.items()) + " }"


def _method(source: Command | Question) -> str:
    mark = "?" if all(field.optional for field in source.fields) else ""
    parameter = f"fields{mark}: {pascal_case(source.name)}Fields" if source.fields else ""
    return (f"{_doc(source.help, '  ')}"
            f"  {camel_case(source.name)}({parameter}): {_result(source)};\n")


def _constants(project: Project, prefix: str) -> dict[str, int]:
    return {constant.name.removeprefix(prefix).lower(): constant.value
            for header in project.headers for entry in header.declarations
            if isinstance(entry, Enum) for constant in entry.constants
            if constant.name.startswith(prefix)}


def _api(project: Project) -> str:
    interface = project.interface
    commands = [command for command in interface.commands if command.name not in BY_HAND]
    questions = [question for question in interface.questions if question.name not in BY_HAND]
    everything: list[Command | Question] = [*commands, *questions]
    text = 'import type { Json, Person, Point, Position, Route, Ticket, Where } from "../types.js";'
    text += "\n\n" + "".join(map(_fields_type, everything))
    text += f"export interface Commands {{\n{''.join(map(_method, commands))}}}\n\n"
    text += f"export interface Questions {{\n{''.join(map(_method, questions))}}}\n\n"
    text += "export const eventNumbers = {\n" + "".join(
        f"{_doc(event.help, '  ')}  {event.name}: {event.number},\n"
        for event in interface.events) + "} as const;\n"
    for name, prefix in {"BodyFlag": "THORP_BODY_", "ViewFlag": "THORP_VIEW_",
                         "WhereFlag": "THORP_WHERE_", "WorldFlag": "THORP_WORLD_",
                         "ImportFlag": "THORP_IMPORT_", "Lane": "THORP_LANE_"}.items():
        rows: dict[str, object] = {camel_case(key): value
                                   for key, value in _constants(project, prefix).items()}
        text += f"\nexport const {name} = {_table(rows)} as const;\n"
    statuses: dict[str, object] = dict(_constants(project, "THORP_ERROR_"))
    return text + f"\nexport const statusNumbers = {_table(statuses)} as const;\n"
