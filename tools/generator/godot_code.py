"""The C++ of ThorpWorld: a method for each command and question, and the tables of the class."""

from . import c_layout
from .godot_model import LABEL_OPTIONS, RULES, Binding, Method, Parameter, Signature
from .godot_sources import OwnMethod
from .model import Command, Field, Interface

VARIANT_TYPES = {
    "Variant": "any", "bool": "flag", "int": "whole", "float": "number", "String": "text",
    "Dictionary": "dictionary", "Array": "array", "PackedByteArray": "bytes",
    "PackedInt64Array": "wholes", "PackedFloat32Array": "floats",
}


def in_namespace(includes: list[str], body: str) -> str:
    lines = "".join(f"#include {name}\n\n" if name.startswith("<") else f'#include "{name}"\n\n'
                    for name in includes)
    return f"{lines}namespace thorp::godot {{\n\n{body}\n}} // namespace thorp::godot\n"


def declarations(own: list[OwnMethod]) -> str:
    return in_namespace(["call.hpp"], "".join(
        f"Variant {method.function}(Call& call);\n" for method in own))


def methods(binding: Binding, own: list[OwnMethod]) -> str:
    functions = {method.signature.name: f"{'ask' if method.answers else 'send'}_"
                 f"{method.source.name}" for method in binding.methods}
    bodies = "".join(f"Variant {functions[method.signature.name]}(Call& call) {{\n"
                     f"{_reading(method)}{_calling(method)}}}\n\n" for method in binding.methods)
    rows = [_row(method.signature, method.function, False) for method in own]
    rows += [_row(method.signature, functions[method.signature.name], not method.answers)
             for method in binding.methods]
    return in_namespace(
        ["dictionaries.hpp", "generated/own_methods.hpp"],
        f"namespace {{\n\n{bodies}}} // namespace\n\n"
        "// NOLINTNEXTLINE(readability-function-size): it is a table.\n"
        f"Methods all_methods() {{\nreturn {{\n{''.join(rows)}}};\n}}\n")


def signals(interface: Interface, binding: Binding) -> str:
    rows = "".join(f'{{{event.constant}, "{binding.signals[event.name]}"}},\n'
                   for event in interface.events)
    return in_namespace(["thorp/events.h", "<array>"],
                        "struct Signal {\nint32_t event_kind;\nconst char* name;\n};\n\n"
                        f"inline constexpr std::array<Signal, {len(interface.events)}> "
                        f"all_signals{{{{\n{rows}}}}};\n")


def _parameter(parameter: Parameter) -> str:
    kind = f"Type::{VARIANT_TYPES[parameter.godot_type]}"
    usual = {"": "", "null": ", Variant()", "{}": f", Variant::empty({kind})",
             "[]": f", Variant::empty({kind})"}
    return f'{{"{parameter.name}", {kind}' \
        f'{usual.get(parameter.default, f", Variant({parameter.default})")}}}'


def _row(signature: Signature, function: str, is_command: bool) -> str:
    return (f'{{"{signature.name}", Type::{VARIANT_TYPES[signature.result]}, '
            f"{{{', '.join(map(_parameter, signature.parameters))}}}, {function}"
            f"{', true' if is_command else ''}}},\n")


def _quoted(words: list[str]) -> str:
    return "{" + ", ".join(f'"{word}"' for word in words) + "}"


def _given(method: Method, name: str) -> str:
    """The Variant that a script gave for a field."""
    positions = [field.name for field in method.arguments]
    return f"call[{positions.index(name)}]" if name in positions \
        else f'options.at("{method.names[name]}")'


def _slots(method: Method) -> list[c_layout.Slot]:
    """The C function's parameters, after the first and before what it gives."""
    if isinstance(method.source, Command):
        return c_layout.arguments(method.source)
    return c_layout.question_arguments(method.source)


def _reading(method: Method) -> str:
    """Fills `def`: the command's own struct, or else one of the C function's parameters."""
    source, text = method.source, ""
    if method.options:
        known = [name for field in method.options for name in (
            LABEL_OPTIONS if field.is_a("labels") else [method.names[field.name]])]
        text += f"const Options options(call[{len(method.arguments)}], {_quoted(known)});\n"
    if isinstance(source, Command) and source.definition:
        text += f"{source.definition} def;\n{source.definition}_init(&def, sizeof def);\n"
    elif source.fields:
        text += f"struct {{\n{''.join(map(_member, _slots(method)))}}} def;\n"
    text += "".join(_field(method, field) for field in source.fields)
    return text + (f"{method.check}(def, options);\n" if method.check else "")


def _member(slot: c_layout.Slot) -> str:
    field = slot.field
    if field is None or field.type.is_list:
        return f"{slot}{{}};\n"
    flag = f"bool has_{slot.name}{{}};\n" if _may_be_null(field) else ""
    return f"{field.type.c_type} {slot.name}{{{c_layout.default_value(field)}}};\n{flag}"


def _may_be_null(field: Field) -> bool:
    return field.is_a("person") and field.optional


def _field(method: Method, field: Field) -> str:
    source, rule = method.source, RULES[field.type.name]
    given = _given(method, field.implied_by or field.name)
    value = rule.to_c.format(given)
    if field.choices:
        value = (f"{field.choices[0].constant} + "
                 f"choice_of({given}, {_quoted([choice.name for choice in field.choices])})")
    text = f"def.{field.name} = {value};\n"
    if field.type.is_list:
        text = f"point_at({value}, def.{field.name}, def.{field.count});\n"
    if isinstance(source, Command) and field.is_a("flag"):
        is_set = f"!{given}.is_null()" + ("" if field.implied_by else f" && {given}.flag()")
        return f"if ({is_set}) {{\ndef.{source.flag_word} |= {field.constant};\n}}\n"
    if _may_be_null(field) and not (isinstance(source, Command) and source.definition):
        text += f"def.has_{field.name} = !{given}.is_null();\n"
    if rule.takes_null or not field.optional or (field.choices and field in method.arguments):
        return text
    return f"if (!{given}.is_null()) {{\n{text}}}\n"


def _passed(slot: c_layout.Slot) -> str:
    field = slot.field
    if slot.name == "def":
        return "&def"
    if field is None or field.type.is_list or not slot.c_type.endswith("*"):
        return f"def.{slot.name}"
    pointer = f"&def.{slot.name}"
    return f"def.has_{slot.name} ? {pointer} : nullptr" if _may_be_null(field) else pointer


def _calling(method: Method) -> str:
    source = method.source
    passed = "".join(f", {_passed(slot)}" for slot in _slots(method))
    if isinstance(source, Command):
        return (f"return call.send([{'def' if passed else ''}](thorp_world* world, "
                "thorp_ticket* ticket) {\n"
                f"return {source.function}(world{passed}, ticket);\n}});\n")
    text = ""
    for answer in source.answers:
        text += f"{answer.type.c_type} {answer.name}{{}};\n"
        if answer.is_a("where"):
            text += f"thorp_where_init(&{answer.name}, sizeof {answer.name});\n"
        passed += f", &{answer.name}"
    values = {method.names[answer.name]: RULES[answer.type.name].from_c.format(
        answer.name if answer in source.answers else f"def.{answer.name}")
        for answer in method.answers}
    if len(values) > 1:
        pairs = ", ".join(f'{{"{name}", {value}}}' for name, value in values.items())
        result = f"Variant::dictionary({{{pairs}}})"
    elif method.answers[0].is_a("json") and method.signature.result == "String":
        result = f"view_of({method.answers[0].name})"
    else:
        result, = values.values()
    return f"{text}check({source.function}(call.reader(){passed}));\nreturn {result};\n"
