"""Writes a method for each command, and the struct of one whose fields are bundled."""

from dataclasses import replace

from . import c_layout
from .csharp_enums import NamedEnum
from .csharp_methods import Method
from .csharp_parameters import Parameter, Spelling, in_order, of_command, require, to_c
from .csharp_source import Links, block, documentation, identifier, lines, with_list
from .model import Choice, Command, Field
from .output import pascal_case
from .tables import Table

RETURNS = "Its ticket, which the events that answer it carry; or why it was not sent."

Parameters = dict[str, Parameter]


def _by_key(parameters: list[Parameter]) -> Parameters:
    return {parameter.key: parameter for parameter in parameters}


class CommandWriter:
    def __init__(self, command: Command, spellings: Table, enums: list[NamedEnum]) -> None:
        self.command = command
        self.name = spellings.get("name", pascal_case(command.name))
        # Only a world can keep the sources of a town's pack alive.
        self.owner = "World" if any(each.is_a("town") for each in command.fields) else "Commands"
        parameters = of_command(command, enums)
        self.bundle = None
        beside = spellings.list_of("beside_bundle", str)
        if beside:
            self.bundle = Bundle(command, [each for each in parameters if each.key not in beside],
                                 spellings)
            parameters = [each for each in parameters if each.key in beside]
            if len(parameters) != len(beside):
                raise spellings.mistake("'beside_bundle' names what is not a field")
            parameters.append(self.bundle.parameter)
        self.overloads = self._overloads(Spelling(spellings).apply(parameters))
        spellings.finish()

    def _overloads(self, parameters: list[Parameter]) -> list[list[Parameter]]:
        """A span cannot be null, and one person does not convert to a span."""
        overloads = [parameters]
        for key in (flag.implied_by for flag in self.command.flags if flag.implied_by):
            if self.command.field(key).type.is_list:
                overloads = [form for each in overloads for form in (
                    [parameter for parameter in each if parameter.key != key],
                    in_order(require(each, key), [parameter.key for parameter in each]))]
        if parameters and (parameters[0].key, parameters[0].type) == ("who", "ReadOnlySpan<Who>"):
            one = Parameter("who", "who", "Who", None, "A person's id, or their key.")
            overloads = [form for each in overloads for form in ([one, *each[1:]], each)]
        return overloads

    def methods(self) -> list[Method]:
        right = "\n\nIn co-op, only the host may send it." if self.command.right == "host" else ""
        return [Method(f"public Sent {self.name}", parameters, self.command.help + right, RETURNS,
                       self._body(_by_key(parameters))) for parameters in self.overloads]

    def _body(self, parameters: Parameters) -> str:
        command = self.command
        values = _values(command, parameters)
        filling, arguments = "", ["&def"]
        if self.bundle:
            filling = lines(f"{command.definition} def = "
                            f"{parameters[command.name].name}.Define(call);", *_assigned(values))
        elif command.definition:
            filling = _definition(command, values)
        else:
            arguments = [values.get(slot.name, "default") for slot in c_layout.arguments(command)]
        return lines("using Call call = Call.Begin();") + filling + lines(
            "ulong ticket;", with_list(f"return new Sent({command.function}",
                                       ["Use(call)", *arguments, "&ticket"], ", ticket);"))


class Bundle:
    """A struct that holds most of a command's fields, with a method to make each choice."""

    def __init__(self, command: Command, members: list[Parameter], spellings: Table) -> None:
        if command.selector is None or not command.definition:
            raise spellings.mistake("only a command with a choice and a 'def' can be bundled")
        self.command, self.selector, self.members = command, command.selector, _by_key(members)
        self.name = pascal_case(command.name)
        self.parameter = Parameter(command.name, command.name, self.name, None,
                                   f"What one of the static methods of `{self.name}` has made.")
        choices = spellings.table("choices")
        self.makers = [self._maker(choice, Table(f"{choices.where}.{choice.name}", entry))
                       for choice in self.selector.choices
                       for entry in choices.list_of(choice.name, dict) or [{}]]
        choices.finish()

    def _maker(self, choice: Choice, spellings: Table) -> Method:
        others = [field.name for field in self.command.fields
                  if field.only_for and choice.name not in field.only_for]
        parameters = Spelling(spellings).apply([
            each for each in self.members.values()
            if each.key not in [self.selector.name, self.command.flag_word, *others]])
        spellings.finish()
        kind = self.members[self.selector.name]
        values = {key: "true" for key, each in self.members.items() if each.default == "true"}
        values |= {kind.key: f"{kind.type}.{pascal_case(choice.name)}"}
        values |= {each.key: each.name for each in parameters}
        body = lines(f"{self.name} made = default;", *(
            f"made.{self.members[key].name} = {value};" for key, value in values.items()),
            "return made;")
        return Method(f"public static {self.name} {pascal_case(choice.name)}", parameters,
                      choice.help, "", body)

    def text(self, links: Links) -> str:
        members = [lines(*(f"private {each.type} {each.name};" for each in self.members.values()))]
        members += [maker.text(links) for maker in self.makers]
        if self.command.flag_word in self.members:
            flags = self.members[self.command.flag_word]
            more = replace(flags, name="more", default=None, help="The flags to add.")
            members.append(Method(
                f"public readonly {self.name} With", [more], "Gives a copy with more flags.", "",
                lines(f"{self.name} changed = this;", f"changed.{flags.name} |= more;",
                      "return changed;")).text(links))
        members.append(block(
            f"internal readonly {self.command.definition} Define(Call call)",
            _definition(self.command, _values(self.command, self.members)) + "return def;\n"))
        summary = f"For {self.command.function}. Make one with a static method."
        return documentation("summary", summary, links) + block(
            f"public unsafe ref struct {self.name}", "\n".join(members))


def _values(command: Command, parameters: Parameters) -> dict[str, str]:
    """The expression for each of C's parameters or members that these give."""
    values = {}
    for field in command.fields:
        if ("tags" if field.is_a("labels") else field.name) in parameters \
                and not field.is_a("flag"):
            values[field.name] = to_c(field, parameters, as_parameter=not command.definition)
            if field.count:
                given = parameters[field.name]
                values[field.count] = "1" if given.type == "Who" else f"(uint){given.name}.Length"
    word = parameters.get(command.flag_word)
    flags = [f"(uint){word.name}"] if word else []
    flags += filter(None, (_flag(flag, parameters) for flag in command.flags))
    return values | ({command.flag_word: " | ".join(flags)} if flags else {})


def _flag(flag: Field, parameters: Parameters) -> str:
    given = parameters.get(flag.implied_by or flag.name)
    if given is None:
        return ""
    if given.type.startswith("ReadOnlySpan"):
        return flag.constant
    return f"Call.Flag({given.name}{' != null' if flag.implied_by else ''}, {flag.constant})"


def _assigned(values: dict[str, str]) -> list[str]:
    return [f"def.{identifier(member)} = {value};" for member, value in values.items()]


def _definition(command: Command, values: dict[str, str]) -> str:
    kind = command.definition
    return lines(f"{kind} def;", f"{kind}_init(&def, (uint)sizeof({kind}));", *_assigned(values))
