"""Commands, questions and events, as the writers see them. interface/README.md explains each."""

from dataclasses import dataclass

Scalar = bool | int | float | str
Range = tuple[float, float]


@dataclass(frozen=True)
class Type:
    name: str
    c_type: str  # Of one item, for a list.
    help: str  # For the reference.
    unit: str = ""  # Of its range.
    is_list: bool = False  # In C, a pointer and a count.
    by_pointer: bool = False  # As a C function's parameter.


TYPES = {kind.name: kind for kind in [
    Type("key", "thorp_text", "key"),
    Type("text", "thorp_text", "text"),
    Type("keys", "thorp_text", "list of keys", is_list=True),
    Type("person", "thorp_person_ref", "person"),
    Type("people", "thorp_person_ref", "list of people", is_list=True),
    Type("position", "thorp_position", "position", by_pointer=True),
    Type("positions", "thorp_position", "list of positions", is_list=True),
    Type("point", "thorp_vec3", "point", by_pointer=True),
    Type("points", "thorp_vec3", "list of points", is_list=True),
    Type("zone", "uint32_t", "zone"),
    Type("length", "double", "length", unit="m"),
    Type("speed", "double", "speed", unit="m/s"),
    Type("angle", "double", "angle"),
    Type("number", "double", "number"),
    Type("milliseconds", "int64_t", "time", unit="ms"),
    Type("count", "uint32_t", "whole number"),
    Type("integer", "int32_t", "whole number"),
    Type("id", "uint64_t", "id"),
    Type("switch", "uint32_t", "switch"),
    Type("flag", "uint32_t", "flag"),
    Type("choice", "int32_t", "choice"),
    Type("labels", "thorp_labels", "tags and a number", by_pointer=True),
    Type("town", "thorp_town", "town", by_pointer=True),
    # Only questions have the rest.
    Type("person_id", "thorp_person_id", "person's id"),
    Type("person_ids", "thorp_people", "list of people's ids"),
    Type("place", "uint32_t", "place's index"),
    Type("cursor", "uint64_t", "cursor"),
    Type("json", "thorp_text", "JSON"),
    Type("json_lines", "thorp_text", "JSON Lines"),
    Type("bytes", "thorp_bytes", "bytes"),
    Type("route", "thorp_route", "route"),
    Type("where", "thorp_where", "whereabouts"),
]}


@dataclass(frozen=True)
class Choice:
    name: str
    constant: str
    number: int
    help: str


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    help: str = ""
    optional: bool = False  # Whether a caller may leave it out: so for all that have a default.
    default: Scalar | None = None
    range: Range | None = None  # Of its value or, for a list, of its length.
    one_of: tuple[int, ...] = ()
    limit: str = ""  # A constant of the simulation that must equal the top of the range.
    usual: Range | None = None
    names: str = ""
    count: str = ""  # A list's.
    constant: str = ""  # A flag's, like the next two.
    bit: int = 0
    implied_by: str = ""
    choices: tuple[Choice, ...] = ()
    only_for: tuple[str, ...] = ()

    def is_a(self, *types: str) -> bool:
        return self.type.name in types

    def choice(self, name: object) -> Choice:
        return next(choice for choice in self.choices if choice.name == name)


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    fields: tuple[Field, ...]
    right: str  # "none", "people", "town", "time" or "host".
    own_avatar: bool
    lane: str
    definition: str  # The C struct that holds its fields; empty if they are parameters.
    flag_word: str
    number: int  # 0 if it is sent as a record that is written by hand,
    sent_as: str  # which this names.

    @property
    def function(self) -> str:
        return f"thorp_world_{self.name}"

    @property
    def flags(self) -> list[Field]:
        return [field for field in self.fields if field.is_a("flag")]

    @property
    def selector(self) -> Field | None:
        """The choice that the `only_for` of other fields is about."""
        return next((field for field in self.fields if field.choices), None)

    def field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)


@dataclass(frozen=True)
class Question:
    name: str
    help: str
    fields: tuple[Field, ...]
    answers: tuple[Field, ...]

    @property
    def function(self) -> str:
        return f"thorp_reader_{self.name}"


@dataclass(frozen=True)
class EventField:
    member: str  # Of thorp_event.
    name: str  # What it is to this kind of event; may be empty.
    help: str


@dataclass(frozen=True)
class Event:
    name: str
    help: str
    number: int
    lane: str  # "crucial", "background" or "crucial_if_asked".
    fields: tuple[EventField, ...]

    @property
    def constant(self) -> str:
        return f"THORP_EVENT_{self.name.upper()}"


@dataclass(frozen=True)
class Topic:
    """One file of interface/, and the C header of the same name."""

    name: str
    title: str
    commands: tuple[Command, ...]
    questions: tuple[Question, ...]
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Interface:
    topics: tuple[Topic, ...]

    @property
    def commands(self) -> list[Command]:
        return [command for topic in self.topics for command in topic.commands]

    @property
    def questions(self) -> list[Question]:
        return [question for topic in self.topics for question in topic.questions]

    @property
    def events(self) -> list[Event]:
        return [event for topic in self.topics for event in topic.events]
