"""A method's parameters: one rule for each type of field, and the spellings that depart from it."""

from dataclasses import dataclass, replace

from . import c_layout
from .csharp_enums import NamedEnum
from .csharp_source import identifier
from .model import Command, Field
from .output import camel_case, limits_text, number_text, sentences, stated_range
from .tables import Mistake, Table

LOCALS = ["call", "def", "ticket"]  # Those of every generated method.


@dataclass(frozen=True)
class Conversion:
    """In each expression, {0} is the value."""

    type: str
    to_c: str  # Empty if it is only an answer,
    from_c: str  # and this if it is never one.
    note: str = ""  # For its documentation.


_KEY = Conversion("string", "call.Text({0})", "Answer.String({0})")
_NUMBER = Conversion("double", "{0}", "{0}")
_INDEX = Conversion("int", "(uint){0}", "(int){0}")
_SWITCH = Conversion("bool", "Call.Flag({0})", "{0} != 0")
CONVERSIONS = {
    "key": _KEY,
    "text": _KEY,
    "json": replace(_KEY, note="It is JSON."),
    "json_lines": replace(_KEY, note="Each line is JSON."),
    "keys": Conversion("ReadOnlySpan<string>", "call.Texts({0})", ""),
    "person": Conversion("Who", "call.Person({0})", "", "A person's id, or their key."),
    "people": Conversion("ReadOnlySpan<Who>", "call.People({0})", "", "Their ids or keys."),
    "person_id": Conversion("PersonId", "{0}.Raw", "new PersonId({0}.bits)", "A person's id."),
    "person_ids": Conversion(
        "Span<PersonId>", "", "Answer.Copy({0}.ids, {0}.count, ref window.People)",
        "Their ids. The next such answer overwrites them."),
    "position": Conversion("Position", "{0}.Raw", "new Position({0})", "A point in a zone."),
    "positions": Conversion("ReadOnlySpan<Position>", "(thorp_position*)call.Copy({0})", ""),
    "point": Conversion("Vec3", "{0}.Raw", "new Vec3({0})"),
    "points": Conversion("ReadOnlySpan<Vec3>", "(thorp_vec3*)call.Copy({0})", ""),
    "zone": replace(_INDEX, note="A zone's number, as from thorp_town_find_zone."),
    "place": replace(_INDEX, note="A place's index."),
    "count": replace(_INDEX, to_c="checked((uint){0})"),
    "integer": replace(_NUMBER, type="int"),
    "id": replace(_NUMBER, type="ulong"),
    "milliseconds": replace(_NUMBER, type="long", note="In milliseconds of simulation time."),
    "number": _NUMBER,
    "length": replace(_NUMBER, note="In the game's units."),
    "speed": replace(_NUMBER, note="In the game's units a second."),
    "angle": replace(_NUMBER, note="In radians from +x, anticlockwise as seen from above."),
    "switch": _SWITCH,
    "flag": _SWITCH,
    "choice": Conversion("", "(int){0}", ""),
    "labels": Conversion("", "call.Labels({0}, {1})", ""),
    "town": Conversion("Town", "UseTown(call, {0})", ""),
    "cursor": Conversion("ref ulong", "&{0}_raw", "",
                         "Begin with 0, and call again until it is 0 once more."),
    "bytes": Conversion("byte[]", "", "Answer.Span({0}).ToArray()"),
    "route": Conversion(
        "Route", "", "new Route({0}, Answer.Copy({0}.points, {0}.point_count, ref window.Points))",
        "The next route overwrites its points."),
    "where": Conversion("Whereabouts", "", "new Whereabouts({0})", "Their whereabouts."),
}


@dataclass(frozen=True)
class Parameter:
    key: str  # Its field's name, its flag word's, "tags" or "number".
    name: str
    type: str
    default: str | None
    help: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}" + (f" = {self.default}" if self.default else "")


def conversion(field: Field) -> Conversion:
    """A count that is negative is left for thorp to refuse, where that can name a small range."""
    if field.is_a("count") and (field.one_of or stated_range(field)):
        return _INDEX
    return CONVERSIONS[field.type.name]


def parameter_name(key: str) -> str:
    return identifier(camel_case(f"{key}_value" if key in LOCALS else key))


def field_help(field: Field) -> str:
    own = field.help or (f"The key of the {field.names.replace('_', ' ')}."
                         if field.is_a("key") else "")
    return (sentences(own, conversion(field).note, limits_text(field))
            or f"The {field.name.replace('_', ' ')}.")


def enum_of(constant: str, enums: list[NamedEnum]) -> tuple[str, str] | None:
    """The enum that has this constant, and its member."""
    return next(((enum.name, name) for enum in enums for name, member in enum.members.items()
                 if member.name == constant), None)


def of_field(field: Field, enums: list[NamedEnum], may_be_null: bool = False) -> list[Parameter]:
    if field.is_a("labels"):
        return [Parameter("tags", "tags", "ReadOnlySpan<string>", "default",
                          "Keys of your own, up to 32. Locks can name them."),
                Parameter("number", "number", "long", "0", "Your own: thorp only gives it back.")]
    kind, text = conversion(field).type, field_help(field)
    if not conversion(field).to_c:
        raise Mistake(f"C# cannot take '{field.name}', since a {field.type.name} is only an answer")
    default: str | None
    if field.choices:
        choice = field.choice(field.default) if field.optional else field.choices[0]
        kind, member = enum_of(choice.constant, enums) or ("int", "")
        default = f"{kind}.{member}" if member else str(choice.number)
    elif isinstance(field.default, bool):
        default = str(field.default).lower()
    elif may_be_null or field.default or kind == "string":
        default = "null"
        kind += "?" if field.optional else ""
        if isinstance(field.default, (int, float)) and field.default:
            text = sentences(text, f"Null is the same as {number_text(field.default)}.")
    else:
        default = "default" if field.default is None else "0"
    return [Parameter(field.name, parameter_name(field.name), kind,
                      default if field.optional else None, text)]


def of_command(command: Command, enums: list[NamedEnum]) -> list[Parameter]:
    implying = [flag.implied_by for flag in command.flags]
    parameters = []
    for field in command.fields:
        flags = enum_of(field.constant, enums)
        if flags and field is command.flags[0]:
            parameters.append(Parameter(command.flag_word, parameter_name(command.flag_word),
                                        flags[0], f"{flags[0]}.None", "Any of them, or none."))
        elif not flags and not field.implied_by:
            is_null_in_c = field.is_a("person") and not command.definition
            may_be_null = is_null_in_c or (field.name in implying and not field.type.is_list)
            parameters += of_field(field, enums, may_be_null)
    return parameters


def to_c(field: Field, parameters: dict[str, Parameter], as_parameter: bool) -> str:
    """The expression that gives C this field, or for a list its items."""
    if field.is_a("labels"):
        value = conversion(field).to_c.format(parameters["tags"].name, parameters["number"].name)
        return f"call.Hold({value})" if as_parameter else value
    name, kind = parameters[field.name].name, parameters[field.name].type
    is_nullable = kind.endswith("?") and kind != "string?"
    value = conversion(field).to_c.format(f"{name}.Value" if is_nullable else name)
    otherwise = c_layout.default_value(field) or "default"
    if as_parameter and c_layout.is_pointer(field) and not field.is_a("town"):
        value, otherwise = f"call.Hold({value})", "null"
    return f"{name} == null ? {otherwise} : {value}" if is_nullable else value


class Spelling:
    """Where one method departs from the rule. interface/README.md explains the keys."""

    def __init__(self, table: Table) -> None:
        self.where = table.where
        self.first: list[str] = table.list_of("first", str)
        self.needed: list[str] = table.list_of("needed", str)
        self.without: list[str] = table.list_of("without", str)
        self.rename: dict[str, str] = table.get("rename", {})
        self.default: dict[str, str] = table.get("default", {})

    def apply(self, parameters: list[Parameter]) -> list[Parameter]:
        keys = [parameter.key for parameter in parameters]
        for key in [*self.first, *self.needed, *self.without, *self.rename, *self.default]:
            if key not in keys:
                raise Mistake(f"{self.where}: '{key}' is not one of {', '.join(keys)}")
        spelt = [replace(each, name=self.rename.get(each.key, each.name),
                         default=self.default.get(each.key, each.default))
                 for each in parameters if each.key not in self.without]
        return in_order(require(spelt, *self.needed), [*self.first, *keys])


def require(parameters: list[Parameter], *keys: str) -> list[Parameter]:
    return [replace(each, default=None) if each.key in keys else each for each in parameters]


def in_order(parameters: list[Parameter], keys: list[str]) -> list[Parameter]:
    """C# wants those that may be left out to come last."""
    return sorted(parameters, key=lambda each: (each.default is not None, keys.index(each.key)))
