"""What the reference says of each method and signal, whichever form it is then given.

Help is plain text with `code`, and with links as Godot has them, such as [method kill].
"""

import re
from dataclasses import dataclass, field as dataclass_field

from .godot_model import LABEL_OPTIONS, RULES, Binding, Method, Signature, answer_type, default_of
from .godot_sources import Key, OwnMethod, Sources
from .model import Command, Event, Field, Interface
from .output import limits_text, listed, sentences

LABEL_KEYS = [Key(LABEL_OPTIONS[0], "Array", "Up to 32 keys of your own. Locks can name them."),
              Key(LABEL_OPTIONS[1], "int", "Anything. Events and bodies give it back.")]
# The keys of an event's dictionary that hold each member, where they have other names.
EVENT_KEYS = {"person": ["person", "key"], "other": ["other", "other_key"],
              "about": ["about", "about_key"], "place": ["place", "place_key"],
              "position": ["at", "zone"]}
SAYS_NOTHING = ('""', "null", "false", "0", "0.0", "-1.0")


@dataclass(frozen=True)
class Entry:
    """A method or a signal of ThorpWorld."""

    signature: Signature
    topic: str
    help: str
    tables: dict[str, list[Key]] = dataclass_field(default_factory=dict)  # By heading.


def methods(binding: Binding, sources: Sources) -> list[Entry]:
    return [*(_method(method, binding, sources) for method in binding.methods),
            *(_own_method(method, sources) for method in sources.methods
              if not method.signature.name.startswith("_"))]


def signals(interface: Interface, binding: Binding, sources: Sources) -> list[Entry]:
    keys = {key.name: key for key in sources.dictionaries["event"]}
    return [_signal(event, binding, keys) for event in interface.events]


def _translated(text: str, binding: Binding, names: dict[str, str]) -> str:
    text = re.sub(r"`(\w+)`", lambda match: f"`{names.get(match[1], match[1])}`", text)
    return re.sub(r"\b(thorp|THORP)_\w+",
                  lambda match: binding.words.get(match[0], f"`{match[0]}`"), text)


def _own_method(method: OwnMethod, sources: Sources) -> Entry:
    return Entry(method.signature, method.topic, method.help,
                 {"Keys": sources.dictionaries[method.dictionary]} if method.dictionary else {})


def _field_help(field: Field, is_option: bool) -> str:
    default = default_of(field)
    return sentences(
        field.help, RULES[field.type.name].help,
        "" if field.is_a("milliseconds") else limits_text(field),
        f"Only for {listed(list(field.only_for))}." if field.only_for else "",
        "It must be given." if is_option and not field.optional else "",
        f"The default is `{default}`." if is_option and default not in SAYS_NOTHING else "")


def _method(method: Method, binding: Binding, sources: Sources) -> Entry:
    def key(name: str, godot_type: str, text: str) -> Key:
        return Key(name, godot_type, _translated(text, binding, method.names))

    def keys(fields: tuple[Field, ...]) -> list[Key]:
        return [each for field in fields for each in (LABEL_KEYS if field.is_a("labels") else [
            key(method.names[field.name], RULES[field.type.name].godot_type,
                _field_help(field, field in method.options))])]

    source, text = method.source, method.source.help
    tables = {"Arguments": [each for each in keys(method.arguments) if each.help],
              "Options": keys(method.options)}
    for field in source.fields:
        tables[f"Values of `{method.names[field.name]}`"] = [
            key(f'"{choice.name}"', "", choice.help) for choice in field.choices]
    if isinstance(source, Command):
        text += f"\n\n{_right(source)}" if _right(source) else ""
    elif len(method.answers) > 1:
        tables["Keys"] = [key(method.names[answer.name], answer_type(answer),
                              "For the next page; 0 after the last." if answer.is_a("cursor")
                              else answer.help) for answer in method.answers]
    else:
        answer = method.answers[0]
        text += f"\n\nThe answer: {answer.help}" if answer.help else ""
        tables["Keys"] = sources.dictionaries.get(answer.type.name, [])
    return Entry(method.signature, method.topic, _translated(text, binding, method.names),
                 {heading: rows for heading, rows in tables.items() if rows})


def _right(command: Command) -> str:
    if command.right in ("none", "host"):
        return "In co-op, only the host may call it." if command.right == "host" else ""
    return (f"In co-op, a guest needs the right \"{command.right}\""
            + (", except for its own avatar." if command.own_avatar else "."))


def _signal(event: Event, binding: Binding, keys: dict[str, Key]) -> Entry:
    names = {"person_key": "key"}
    rows = [Key(name, keys[name].godot_type,
                _translated(field.help, binding, names) if field.help and index == 0
                else keys[name].help)
            for field in event.fields
            for index, name in enumerate(EVENT_KEYS.get(field.member, [field.member]))]
    lane = {"background": "It is a background event, which a busy frame may drop.",
            "crucial_if_asked": "Unless it answers a command, a busy frame may drop it."}
    text = _translated(event.help, binding, names)
    text += f"\n\n{lane[event.lane]}" if event.lane in lane else ""
    return Entry(Signature(binding.signals[event.name], (), ""), "Signals", text,
                 {"Keys": rows} if rows else {})
