"""All that the C headers declare, with their comments, as libclang reads them."""

import re
from dataclasses import dataclass
from pathlib import Path

from clang import cindex  # type: ignore[import]

from .output import File
from .tables import Mistake


@dataclass(frozen=True)
class Variable:
    """A struct's member, or a function's parameter."""

    c_type: str  # Such as "const thorp_text*"; of the result, for a pointer to a function.
    name: str
    help: str = ""
    length: int = 0  # Of an array.
    parameters: tuple["Variable", ...] | None = None  # Of a pointer to a function.


@dataclass(frozen=True)
class Function:
    name: str
    help: str
    result: str
    parameters: tuple[Variable, ...]


@dataclass(frozen=True)
class Struct:
    name: str
    help: str
    members: tuple[Variable, ...]  # A handle has none.


@dataclass(frozen=True)
class Constant:
    name: str
    help: str
    value: int


@dataclass(frozen=True)
class Enum:
    help: str
    constants: tuple[Constant, ...]


@dataclass(frozen=True)
class Alias:
    name: str
    help: str
    c_type: str


Declaration = Function | Struct | Enum | Alias | Constant  # A Constant here is a macro.


@dataclass(frozen=True)
class Header:
    name: str  # Without ".h".
    help: str
    declarations: tuple[Declaration, ...]

    @property
    def functions(self) -> list[Function]:
        return [entry for entry in self.declarations if isinstance(entry, Function)]


FOR_SERVERS = ("handover", "realm")  # These headers are in no binding.


def read(root: Path, newer: list[File]) -> list[Header]:
    """In order of name. `newer` stands in for what is on disk."""
    paths = sorted(path for path in (root / "include/thorp").glob("*.h")
                   if path.stem not in FOR_SERVERS)
    texts = {str(path): path.read_text(encoding="utf-8") for path in paths}
    texts |= {str(root / file.path): file.text for file in newer}
    everything = "".join(f'#include "thorp/{path.name}"\n' for path in paths)
    unit = cindex.Index.create().parse(
        "all.c", ["-std=c11", "-fparse-all-comments", f"-I{root / 'include'}"],
        [("all.c", everything), *texts.items()])
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= diagnostic.Error:
            raise Mistake(str(diagnostic))
    found: dict[str, list[Declaration]] = {name: _macros(text) for name, text in texts.items()}
    for cursor in unit.cursor.get_children():
        if cursor.location.file and cursor.location.file.name in found:
            found[cursor.location.file.name] += _declaration(cursor)
    return [Header(path.stem, _text(texts[str(path)].partition("*/")[0] + "*/"),
                   tuple(found[str(path)])) for path in paths]


def _text(raw: str | None) -> str:
    """A comment as help: a paragraph on each line, and any table indented."""
    lines = [re.sub(r"^\s*(/\*|\*)? ?", "", line)
             for line in re.sub(r" ?\*/", "", raw or "").splitlines()]
    paragraphs = [part.strip("\n") for part in "\n".join(lines).split("\n\n")]
    return "\n\n".join(re.sub(r"(?m)^", "    ", part) if re.search(r"\S {3,}\S", part)
                       else _joined(part) for part in paragraphs if part.strip())


def _joined(paragraph: str) -> str:
    """On one line, but for a note on a parameter, which begins its own."""
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n(?=`\w+`: )", paragraph))


def _macros(text: str) -> list[Declaration]:
    pattern = r"(/\*[^\n]*\*/\n)?#define (THORP_\w+) (\w+)u\n"
    return [Constant(name, _text(raw), int(value, 0))
            for raw, name, value in re.findall(pattern, text)]


def _spelling(kind: cindex.Type) -> str:
    return str(kind.spelling).replace(" *", "*")


def _variable(cursor: cindex.Cursor) -> Variable:
    kind, text = cursor.type, _text(cursor.raw_comment)
    if kind.kind == cindex.TypeKind.CONSTANTARRAY:
        return Variable(_spelling(kind.element_type), cursor.spelling, text, kind.element_count)
    if "(*)" in kind.spelling:
        return Variable(_spelling(kind.get_pointee().get_result()), cursor.spelling, text,
                        parameters=_variables(cursor, cindex.CursorKind.PARM_DECL))
    return Variable(_spelling(kind), cursor.spelling, text)


def _variables(cursor: cindex.Cursor, kind: cindex.CursorKind) -> tuple[Variable, ...]:
    return tuple(_variable(child) for child in cursor.get_children() if child.kind == kind)


def _constants(enum: cindex.Cursor) -> tuple[Constant, ...]:
    """libclang gives a comment to all that follow it without their own; here only the first."""
    children = list(enum.get_children())
    comments = [child.raw_comment for child in children]
    return tuple(Constant(child.spelling, "" if own == before else _text(own), child.enum_value)
                 for child, own, before in zip(children, comments, [None, *comments]))


def _declaration(cursor: cindex.Cursor) -> list[Declaration]:
    kinds, text = cindex.CursorKind, _text(cursor.raw_comment)
    if cursor.kind == kinds.FUNCTION_DECL:
        return [Function(cursor.spelling, text, _spelling(cursor.result_type),
                         _variables(cursor, kinds.PARM_DECL))]
    if cursor.kind == kinds.ENUM_DECL:
        return [Enum("" if text.startswith("Generated by") else text, _constants(cursor))]
    if cursor.kind != kinds.TYPEDEF_DECL:
        return []
    meaning = cursor.underlying_typedef_type
    if meaning.get_canonical().kind != cindex.TypeKind.RECORD:
        return [Alias(cursor.spelling, text, _spelling(meaning))]
    return [Struct(cursor.spelling, text, _variables(meaning.get_declaration(), kinds.FIELD_DECL))]
