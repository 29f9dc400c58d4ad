"""Writes thorp.hpp: a class for each handle of the core library, and a method for each function."""

import re
from dataclasses import dataclass, field, replace

from . import c_layout
from .declarations import Function, Variable
from .model import Command
from .output import File, comment, cpp_file, pascal_case
from .project import Project
from .tables import Table

ENDINGS = ("_destroy", "_end", "_close")


@dataclass(frozen=True)
class Hints:
    """What a C declaration does not say of its parameters."""

    defaults: dict[str, str] = field(default_factory=dict)
    switches: tuple[str, ...] = ()  # "result" stands for what it returns.


@dataclass(frozen=True)
class Parameter:
    declaration: str  # Empty if the wrapper supplies it.
    argument: str
    default: str = ""


def write(project: Project) -> list[File]:
    core = re.findall(r'#include "thorp/(\w+)\.h"',
                      (project.root / "include/thorp/thorp.h").read_text(encoding="utf-8"))
    functions = [function for header in project.headers if header.name in core
                 for function in header.functions]
    hints = _hints(project, functions)
    enders = {_pointee(function.parameters[0]): function.name for function in functions
              if function.result == "void" and function.name.endswith(ENDINGS)}
    classes = [_class(handle, functions, enders, hints) for handle in enders]
    classes.sort(key=lambda text: ".put()" in text)  # Those that give out others come after them.
    initialised = "".join(
        f"using {_class_name(struct)} = Initialised<{struct}, {struct}_init>;\n" for struct in
        (function.name.removesuffix("_init") for function in functions
         if function.name.endswith("_init")))
    body = "\n".join([initialised, *classes])
    return [cpp_file(
        project.root, "include/thorp/thorp.hpp",
        "The C API for C++17 and later: owning handles, and definitions that start out valid. It "
        "adds no behaviour, and needs neither exceptions nor RTTI. The C headers say more of each "
        "call.",
        '#include "thorp/handle.hpp"\n\n'
        "namespace thorp { // NOLINT(modernize-concat-nested-namespaces): C++17 cannot.\n"
        f"inline namespace v1 {{\n\n{body}\n}} // namespace v1\n}} // namespace thorp\n")]


def _class_name(struct: str) -> str:
    return pascal_case(struct.removeprefix("thorp_"))


def _pointee(parameter: Variable) -> str:
    return parameter.c_type.removeprefix("const ").rstrip("*")


def _hints_of(command: Command) -> Hints:
    defaults = {"ticket": "nullptr", "flags": "0"}
    for slot in c_layout.arguments(command):
        if (given := slot.field) is None or not given.optional or given.type.is_list:
            continue
        if given.is_a("switch"):
            defaults[given.name] = str(given.default).lower()
        elif given.is_a("person"):
            defaults[given.name] = "nullptr"
        elif not given.type.by_pointer:
            defaults[given.name] = "{}" if given.is_a("key") \
                else c_layout.default_value(given) or "0"
    return Hints(defaults, tuple(entry.name for entry in command.fields if entry.is_a("switch")))


def _hints(project: Project, functions: list[Function]) -> dict[str, Hints]:
    hints = {command.function: _hints_of(command) for command in project.interface.commands}
    table = project.spellings("cpp")
    names = {function.name: ["result", *(parameter.name for parameter in function.parameters)]
             for function in functions}
    for name, entry in table.children():
        hints[name] = _spelt_hints(entry, names.get(name, []))
    return hints


def _spelt_hints(table: Table, known: list[str]) -> Hints:
    hints = Hints(table.get("defaults", {}), tuple(table.list_of("switches", str)))
    if not known or not {*hints.defaults, *hints.switches} <= set(known):
        raise table.mistake("this names a function or a parameter that there is not")
    return hints


def _parameter(function: Function, index: int, handles: list[str], hints: Hints) -> Parameter:
    given, following = function.parameters[index], function.parameters[index + 1:index + 2]
    name, c_type, default = given.name, given.c_type, hints.defaults.get(given.name, "")
    if name in hints.switches:
        return Parameter(f"bool {name}", f"{name} ? 1 : 0", default)
    if c_type == "thorp_text":
        return Parameter(f"std::string_view {name}", f"text({name})", default)
    if name.endswith("_size"):  # Of the records of an array, which stands before its length.
        return Parameter("", f"sizeof *{function.parameters[index - 2].name}")
    if _pointee(given) in handles:
        wrapper = _class_name(_pointee(given))
        return Parameter(f"{wrapper}& {name}", f"{name}.put()") if c_type.endswith("**") \
            else Parameter(f"const {wrapper}& {name}", f"{name}.get()")
    is_array = any(other.c_type == "uint32_t" and other.name.endswith(("count", "capacity"))
                   for other in following)
    if c_type.endswith("*") and not is_array and not default:
        return Parameter(f"{c_type[:-1]}& {name}", f"&{name}")
    return Parameter(f"{c_type} {name}", name, default)


def _method(function: Function, handle: str, handles: list[str], hints: Hints) -> str:
    name = function.name.removeprefix(handle + "_")
    creates = name == "create"
    indices = range(len(function.parameters) - 1) if creates else range(1, len(function.parameters))
    parameters = [_parameter(function, index, handles, hints) for index in indices]
    arguments = [parameter.argument for parameter in parameters]
    arguments = [*arguments, "put()"] if creates else ["get()", *arguments]
    call = f"{function.name}({', '.join(arguments)})"
    declared = [parameter for parameter in parameters if parameter.declaration]
    for index in reversed(range(len(declared) - 1)):  # Only the last ones can have defaults.
        if not declared[index + 1].default:
            declared[index] = replace(declared[index], default="")
    signature = ", ".join(" = ".join(filter(None, [parameter.declaration, parameter.default]))
                          for parameter in declared)
    result = "Status" if function.result == "thorp_status" else function.result
    if "result" in hints.switches:
        result, call = "bool", f"{call} != 0"
    is_const = not creates and function.parameters[0].c_type.startswith("const ")
    summary = re.sub(r"^A (command|question)\. ", "", function.help).split("\n")[0]
    return (comment(re.split(r"(?<=\.) (?=[A-Z])", summary)[0], "///", 96) +
            f"[[nodiscard]] {result} {name}({signature}){' const' * is_const} noexcept {{\n"
            f"return {call};\n}}\n")


def _class(handle: str, functions: list[Function], enders: dict[str, str],
           hints: dict[str, Hints]) -> str:
    own = [function for function in functions if function.name == f"{handle}_create" or (
        function.name.startswith(handle + "_") and function.name != enders[handle]
        and function.parameters and _pointee(function.parameters[0]) == handle)]
    own.sort(key=lambda function: function.name != f"{handle}_create")
    methods = "".join(_method(function, handle, list(enders), hints.get(function.name, Hints()))
                      for function in own)
    return (f"class {_class_name(handle)} : public Handle<{handle}, {enders[handle]}> {{\n"
            f"public:\nusing Handle::Handle;\n{methods}}};\n")
