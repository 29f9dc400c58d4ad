"""Reads what is written by hand in the Godot add-on, from the comments beside the code.

In C++, a comment that begins `/// func NAME(...) -> TYPE` makes the function under it a method of
ThorpWorld. One that begins `/// dictionary NAME` heads a function that makes a dictionary, each of
whose keys has a `/// TYPE: help`. A method's help takes those in with a line `/// keys NAME`.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from .godot_model import Parameter, Signature
from .tables import Mistake

COMMENT = r"((?: *///.*\n)*)"
NODE_BASES = ("Node", "ThorpWorld", "ThorpPart", "ThorpFixture")


@dataclass(frozen=True)
class Key:
    """Of a dictionary. An argument or an option is shown in the same way."""

    name: str
    godot_type: str
    help: str


@dataclass(frozen=True)
class OwnMethod:
    signature: Signature
    function: str
    topic: str
    help: str
    dictionary: str  # Whose keys its help lists; may be empty.


@dataclass(frozen=True)
class Member:
    kind: str  # "method", "signal", "member" or "enum".
    name: str
    declaration: str
    help: str


@dataclass(frozen=True)
class NodeClass:
    name: str
    base: str
    help: str
    members: tuple[Member, ...]


@dataclass(frozen=True)
class Sources:
    methods: list[OwnMethod]
    dictionaries: dict[str, list[Key]]
    nodes: list[NodeClass]


def read(folder: Path) -> Sources:
    code = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("source/*.cpp"))]
    scripts = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("addon/*.gd"))]
    return Sources([method for text in code for method in methods_in(text)],
                   {name: keys for text in code for name, keys in dictionaries_in(text).items()},
                   [node for text in scripts if (node := node_in(text))])


def _help(comment: str) -> str:
    text = re.sub(r"(?m)^ *(///|##) ?", "", re.sub(r"(?m)^ */// keys \w+\n", "", comment))
    return "\n\n".join(" ".join(part.split()) for part in text.split("\n\n") if part.strip())


def methods_in(text: str) -> list[OwnMethod]:
    """Their topic is the first sentence of their file."""
    pattern = rf"/// func (\w+)\((.*)\) -> (\w+)\n{COMMENT}Variant (\w+)\(Call&"
    found = re.findall(pattern, text)
    topic = text.removeprefix("// ").partition(".")[0]
    if len(found) != text.count("/// func "):
        raise Mistake(f"{topic}: a '/// func' is not a signature over 'Variant NAME(Call& call)'")
    methods = []
    for name, listed, result, comment, function in found:
        parameters = tuple(Parameter(*parts)
                           for parts in re.findall(r"(\w+): (\w+)(?: = ([^,]+))?", listed))
        if not name.startswith("_") and not _help(comment):
            raise Mistake(f"ThorpWorld.{name} has no description")
        methods.append(OwnMethod(Signature(name, parameters, result), function, topic,
                                 _help(comment), "".join(re.findall(r"/// keys (\w+)", comment))))
    return methods


def dictionaries_in(text: str) -> dict[str, list[Key]]:
    dictionaries: dict[str, list[Key]] = {}
    for name, body in re.findall(r"(?s)/// dictionary (\w+)\n(.*?)\n}\n", text):
        dictionaries[name] = []
        for comment, key in re.findall(COMMENT + r' *\{"(\w+)",',
                                       body.partition("Variant::dictionary(")[2]):
            godot_type, _, words = _help(comment).partition(": ")
            if not words:
                raise Mistake(f"the key '{key}' of the dictionary '{name}' has no description")
            dictionaries[name].append(Key(key, godot_type, words))
    return dictionaries


def node_in(script: str) -> NodeClass | None:
    """None for a script that is no node for a game to use."""
    script = re.sub(r"\[code](.*?)\[/code]|\[param (\w+)]", r"`\1\2`", script)
    head = re.search(r"(?m)^class_name (\w+)\nextends (\w+)\n((?:##.*\n)*)", script)
    if head is None or head[2] not in NODE_BASES:
        return None
    members = []
    pattern = r"(?m)((?:^##.*\n)*)^(?:@export_?(?!group).*\s)?" \
        r"(func|signal|var|enum) (([a-zA-Z]\w*).*?):?$"
    for comment, word, declaration, name in re.findall(pattern, script[head.end():]):
        if not comment:
            raise Mistake(f"{head[1]}.{name} has no description")
        kind = {"func": "method", "var": "member"}.get(word, word)
        members.append(Member(kind, name, declaration, _help(comment)))
    return NodeClass(head[1], head[2], _help(head[3]), tuple(members))
