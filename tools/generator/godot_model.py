"""Commands, questions and events under the names that Godot has for them."""

from dataclasses import dataclass

from .declarations import Enum
from .model import Command, Field, Interface, Question
from .project import Project
from .tables import Mistake, Table


@dataclass(frozen=True)
class Rule:
    """How a type crosses. In the C++, `{}` is the value on the other side."""

    godot_type: str
    to_c: str = ""
    from_c: str = ""
    takes_null: bool = False  # Whether `to_c` itself gives what stands for "left out".
    help: str = ""


PERSON = "An id or a key."
POSITION = "A vector, or `{at = vector, zone = key}`."
RULES = {
    "key": Rule("String", "call.text({})", "view_of({})", takes_null=True),
    "text": Rule("String", "call.text({})", "view_of({})", takes_null=True),
    "keys": Rule("Variant", "call.texts({})", takes_null=True, help="An array of keys."),
    "person": Rule("Variant", "call.person({})", takes_null=True, help=PERSON),
    "people": Rule("Variant", "call.people({})", takes_null=True,
                   help="An id or a key, or an array of them."),
    "position": Rule("Variant", "call.position({})", "position_dictionary(call.running(), {})",
                     help=POSITION),
    "positions": Rule("Variant", "call.positions({})", help="An array of positions."),
    "point": Rule("Variant", "call.space().point_of({})", "call.space().vector_of({})",
                  help="A vector."),
    "points": Rule("Variant", "call.points({})", help="An array of vectors."),
    "zone": Rule("String", "call.zone({})", "key_of(call.running().zones, {})",
                 help="A zone's key; empty for the first."),
    "length": Rule("float", "{}.number()", "{}", help="In the scene's units."),
    "speed": Rule("float", "{}.number()", "{}", help="In the scene's units a second."),
    "angle": Rule("float", "call.facing({})", "call.space().rotation_of({})", takes_null=True,
                  help="In radians, like a node's."),
    "number": Rule("float", "{}.number()", "{}"),
    "milliseconds": Rule("float", "milliseconds_of({}.number())", "seconds_of({})"),
    "count": Rule("int", "count_of({}.whole())", "{}"),
    "integer": Rule("int", "integer_of({}.whole())", "{}"),
    "id": Rule("int", "static_cast<uint64_t>({}.whole())", "{}"),
    "switch": Rule("bool", "{}.flag() ? 1U : 0U", "{} != 0"),
    "flag": Rule("bool"),
    "choice": Rule("String"),
    "labels": Rule("Variant", "call.labels(options)", takes_null=True),
    "person_id": Rule("Variant", "call.id({})", "{}.bits", help=PERSON),
    "person_ids": Rule("PackedInt64Array", from_c="packed_ids({})"),
    "place": Rule("String", "call.place({})", "{}", help="A place's key."),
    "cursor": Rule("int", "static_cast<uint64_t>({}.whole())", "{}",
                   help="0 for the first page, and then what the last call gave."),
    "json": Rule("Dictionary", from_c="from_json(call.running(), view_of({}))"),
    "json_lines": Rule("Array", from_c="from_json_lines(call.running(), view_of({}))"),
    "bytes": Rule("PackedByteArray", from_c="packed_bytes({})"),
    "route": Rule("Dictionary", from_c="route_dictionary(call.running(), {})"),
    "where": Rule("Dictionary", from_c="where_dictionary(call.running(), {})"),
}
# A place is Variant so that a failure can give null: 0 is a place too.
ANSWER_TYPES = {"person_id": "int", "place": "Variant", "position": "Dictionary"}
LABEL_OPTIONS = ["tags", "number"]
NAMED_AS_THEY_ARE = ("find_", "people_", "can_")


@dataclass(frozen=True)
class Parameter:
    name: str
    godot_type: str
    default: str = ""  # As GDScript writes it; empty if it must be given.


@dataclass(frozen=True)
class Signature:
    name: str
    parameters: tuple[Parameter, ...]
    result: str

    def __str__(self) -> str:
        listed = ", ".join(f"{each.name}: {each.godot_type}"
                           + (f" = {each.default}" if each.default else "")
                           for each in self.parameters)
        return f"{self.name}({listed}) -> {self.result}"


@dataclass(frozen=True)
class Method:
    """A command or a question."""

    source: Command | Question
    topic: str
    signature: Signature
    names: dict[str, str]  # Godot's, for each field and answer.
    arguments: tuple[Field, ...]
    options: tuple[Field, ...]
    answers: tuple[Field, ...]
    check: str  # A function that may refuse the fields, once they are read.


@dataclass(frozen=True)
class Binding:
    methods: list[Method]
    signals: dict[str, str]  # By event.
    words: dict[str, str]  # What help says for each C name.


def answer_type(field: Field) -> str:
    return ANSWER_TYPES.get(field.type.name, RULES[field.type.name].godot_type)


def default_of(field: Field) -> str:
    """As GDScript writes it."""
    value, godot_type = field.default, RULES[field.type.name].godot_type
    if godot_type == "String":
        return f'"{value if field.choices else ""}"'
    if value is None or value == "none":
        return "null"
    if godot_type == "float":
        return str(float(value) / (1000 if field.is_a("milliseconds") else 1))
    return str(value).lower()


def read(project: Project) -> Binding:
    return bind(project.interface, project.spellings("godot"), _c_names(project))


def bind(interface: Interface, spellings: Table, c_names: set[str]) -> Binding:
    everything: list[Command | Question] = [*interface.commands, *interface.questions]
    rename = _words(spellings.table("rename"),
                    {field.name for source in everything for field in _all_fields(source)})
    signals = {event.name: event.name for event in interface.events}
    signals |= _words(spellings.table("signal"), set(signals))
    words = _words(spellings.table("words"), c_names)
    words |= {event.constant: f"[signal {signals[event.name]}]" for event in interface.events}
    methods = []
    entries = {Command: spellings.table("command"), Question: spellings.table("question")}
    for topic in interface.topics:
        sources: list[Command | Question] = [*topic.commands, *topic.questions]
        for source in sources:
            entry = entries[type(source)].table(source.name)
            name = entry.get("by_hand", "")
            if not name:
                methods.append(_method(source, topic.title, entry, rename))
                name = methods[-1].signature.name
            words[source.function] = f"[method {name}]"
            entry.finish()
    for table in (*entries.values(), spellings):
        table.finish()
    return Binding(methods, signals, words)


def _c_names(project: Project) -> set[str]:
    return {each.name for header in project.headers for entry in header.declarations
            for each in (entry.constants if isinstance(entry, Enum) else [entry])}


def _words(table: Table, known: set[str]) -> dict[str, str]:
    words = {key: word for key in sorted(known) if (word := table.get(key, ""))}
    table.finish()
    return words


def _all_fields(source: Command | Question) -> tuple[Field, ...]:
    return source.fields + (source.answers if isinstance(source, Question) else ())


def _method(source: Command | Question, topic: str, entry: Table, rename: dict[str, str]) -> Method:
    names = {field.name: rename.get(field.name, field.name.replace("milliseconds", "seconds"))
             for field in _all_fields(source)}
    names |= _words(entry.table("rename"), set(names))
    fields = {field.name: field for field in source.fields if not field.implied_by}
    for field in fields.values():
        if field.type.name not in RULES:
            raise entry.mistake(f"Godot has no rule for a {field.type.name}: give it 'by_hand'")
    order = entry.list_of("arguments", str) or [
        name for name, field in fields.items() if not field.optional]
    if not set(order) <= set(fields):
        raise entry.mistake("'arguments' names what is not a field")
    arguments = tuple(fields[name] for name in order)
    options = tuple(field for field in fields.values() if field not in arguments)
    parameters = _parameters(arguments, names)
    parameters += (Parameter("options", "Dictionary", "{}"),) if options else ()
    if isinstance(source, Command):
        return Method(source, topic, Signature(source.name, parameters, "int"), names, arguments,
                      options, (), entry.get("check", ""))
    answers = source.answers + tuple(field for field in source.fields if field.is_a("cursor"))
    for answer in answers:
        if answer.type.name not in RULES or not RULES[answer.type.name].from_c:
            raise Mistake(f"{source.name}: Godot has no rule for a {answer.type.name} as an answer")
    result = answer_type(answers[0]) if len(answers) == 1 else "Dictionary"
    if len(answers) == 1 and answers[0].is_a("json"):
        result = entry.one_of("result", ["Dictionary", "Array", "String"], result)
    name = source.name if source.name.startswith(NAMED_AS_THEY_ARE) else f"get_{source.name}"
    return Method(source, topic, Signature(entry.get("name", name), parameters, result), names,
                  arguments, options, answers, "")


def _parameters(arguments: tuple[Field, ...], names: dict[str, str]) -> tuple[Parameter, ...]:
    """Only the last ones can be left out. A choice never is, since it says what the call does."""
    return tuple(
        Parameter(names[field.name], RULES[field.type.name].godot_type,
                  default_of(field) if all(later.optional and not later.choices
                                           for later in arguments[index:]) else "")
        for index, field in enumerate(arguments))
