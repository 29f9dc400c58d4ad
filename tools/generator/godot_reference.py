"""The class reference, as XML for the editor's help and as a page of the manual."""

import re
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

from .godot_help import Entry
from .godot_sources import Key, NodeClass
from .output import NOTICE

BRIEF = "The commands, questions and signals of a [ThorpTown]."
DESCRIPTION = """Use a [ThorpTown], which extends this class. docs/godot.md shows how.

A command, such as [method order], changes the town at its next tick. It returns a ticket, which \
the events that answer it carry too. A question, such as [method where_is], reads the town between \
two ticks, and waits for that for at most [member ThorpTown.question_wait]. A call that fails \
returns zero or an empty value, and [method get_last_error] says why.

A person is an id or a key. A position is a `Vector3`, or a `Vector2` in a 2D town, in the first \
zone; or `{at = vector, zone = key}` in any zone. Times are in seconds. Where an answer has a \
point, it is a vector, and a `zone` is a key.

Each signal is given a dictionary. Its description lists the keys that mean something for it."""
EVENT_KEYS = "Keys of every event"
LINK = r"\[(?:(method|signal|member|enum) ([\w.]+)|([A-Z]\w+))]"


def _bbcode(text: str) -> str:
    def inline(match: re.Match[str]) -> str:
        if match[0].startswith("`"):
            return f"[code skip-lint]{match[0][1:-1]}[/code]"
        return {"[": "[lb]", "]": "[rb]"}.get(match[0], match[0])

    return "\n".join(
        "[codeblock lang=text]\n" + re.sub(r"(?m)^    ", "", part) + "\n[/codeblock]"
        if part.startswith("    ") else re.sub(rf"`.*?`|{LINK}|\[|]", inline, part)
        for part in text.split("\n\n"))


def _description(text: str, tables: dict[str, list[Key]]) -> str:
    lines = [_bbcode(text)]
    for heading, keys in tables.items():
        lines.append(f"[b]{heading.replace('`', '')}[/b]")
        lines += [_bbcode(f"• `{key.name}`" + (f" ({key.godot_type})" if key.godot_type else "")
                          + (f": {key.help}" if key.help else "")) for key in keys]
    return "<description>\n" + escape("\n".join(lines)) + "\n</description>\n"


def _method_xml(entry: Entry) -> str:
    parameters = "".join(
        f'<param index="{index}" name="{each.name}" type="{each.godot_type}"'
        + (f" default={quoteattr(each.default)}" if each.default else "") + " />\n"
        for index, each in enumerate(entry.signature.parameters))
    return (f'<method name="{entry.signature.name}">\n<return type="{entry.signature.result}" />\n'
            f"{parameters}{_description(entry.help, entry.tables)}</method>\n")


def xml_pieces(methods: list[Entry], signals: list[Entry], event_keys: list[Key]) -> list[str]:
    """In pieces, since a compiler limits the length of one string."""
    return [
        '<?xml version="1.0" encoding="UTF-8" ?>\n<class name="ThorpWorld" inherits="Node">\n'
        f"<brief_description>\n{BRIEF}\n</brief_description>\n"
        f"{_description(DESCRIPTION, {EVENT_KEYS: event_keys})}<methods>\n",
        *map(_method_xml, sorted(methods, key=lambda entry: entry.signature.name)),
        "</methods>\n<signals>\n",
        *(f'<signal name="{entry.signature.name}">\n'
          '<param index="0" name="event" type="Dictionary" />\n'
          f"{_description(entry.help, entry.tables)}</signal>\n" for entry in signals),
        "</signals>\n</class>\n"]


def _markdown(text: str, owner: str = "ThorpWorld") -> str:
    def inline(match: re.Match[str]) -> str:
        if match[0].startswith("`"):
            return match[0]
        if match[0].startswith("docs/"):
            return f"[{match[0]}](../{match[0].removeprefix('docs/')})"
        if match[0].startswith("[["):
            return f"`{match[0]}`"
        target = match[2] or match[3]
        where, _, name = target.rpartition(".") if match[2] else (target, "", "")
        where = where or owner
        if not where.startswith("Thorp") or match[1] == "enum":
            return f"`{target}`"
        anchor = name if where == "ThorpWorld" and name else where.lower()
        return f"[`{target.removeprefix('ThorpWorld.')}`](#{anchor})"

    return "\n\n".join(part if part.startswith("    ") else
                       re.sub(rf"`.*?`|docs/[\w/-]+\.md|\[\[\w+]]|{LINK}", inline, part)
                       for part in text.split("\n\n"))


def _table(heading: str, keys: list[Key]) -> str:
    has_types = any(key.godot_type for key in keys)
    rows = [[heading, "Type", "Meaning"], ["---"] * 3]
    rows += [[f"`{key.name}`", key.godot_type, _markdown(key.help)] for key in keys]
    return "".join(f"| {' | '.join(row if has_types else row[::2])} |\n" for row in rows)


def _entry(entry: Entry) -> str:
    signature = f"`{entry.signature}`\n\n" if entry.signature.result else ""
    return (f"### {entry.signature.name}\n\n{signature}{_markdown(entry.help)}\n\n"
            + "".join(f"{_table(heading, keys)}\n" for heading, keys in entry.tables.items()))


def _node(node: NodeClass) -> str:
    words = {"method": "func", "member": "var"}
    rows = "".join(f"| `{words.get(member.kind, member.kind)} {member.declaration}` | "
                   + " ".join(_markdown(member.help, node.name).split()) + " |\n"
                   for member in node.members)
    return (f"### {node.name}\n\nExtends {_markdown(f'[{node.base}]')}. "
            f"{_markdown(node.help, node.name)}\n\n"
            + (f"| Member | Meaning |\n|---|---|\n{rows}\n" if rows else ""))


def page(methods: list[Entry], signals: list[Entry], event_keys: list[Key],
         nodes: list[NodeClass]) -> str:
    topics = [(topic, list(entries))
              for topic, entries in groupby(methods + signals, lambda entry: entry.topic)]
    contents = [("Nodes", [node.name for node in nodes])]
    contents += [(topic, [entry.signature.name for entry in entries]) for topic, entries in topics]
    text = (f"# Godot class reference\n\n<!-- {NOTICE} -->\n\n"
            "The editor has the same: press F1, and search for a node or for `ThorpWorld`.\n\n"
            "| Topic | Contents |\n|---|---|\n")
    text += "".join(f"| {topic} | {', '.join(f'[{name}](#{name.lower()})' for name in names)} |\n"
                    for topic, names in contents)
    text += f"\n## Nodes\n\n{''.join(map(_node, nodes))}"
    text += f"## ThorpWorld\n\n{_markdown(DESCRIPTION)}\n\n{_table(EVENT_KEYS, event_keys)}\n"
    text += "".join(f"## {topic}\n\n{''.join(map(_entry, entries))}" for topic, entries in topics)
    return text.rstrip() + "\n"
