"""How the fields of a command or a question stand in C: as parameters, or in a struct."""

from dataclasses import dataclass

from .model import Command, Field, Question

NARROW_TYPES = ("uint32_t", "int32_t")


@dataclass(frozen=True)
class Slot:
    c_type: str
    name: str
    field: Field | None = None  # None for a word of flags, a list's count, a size and padding.

    def __str__(self) -> str:
        return f"{self.c_type} {self.name}"


def is_pointer(field: Field) -> bool:
    """As a parameter. A person who may be left out is one, so that null can say so."""
    return field.type.by_pointer or (field.is_a("person") and field.optional)


def _slots(field: Field, as_parameter: bool) -> list[Slot]:
    c_type = field.type.c_type
    if field.type.is_list:
        return [Slot(f"const {c_type}*", field.name, field), Slot("uint32_t", field.count)]
    if field.is_a("cursor"):
        return [Slot(f"{c_type}*", field.name, field)]
    by_pointer = field.is_a("town") or (as_parameter and is_pointer(field))
    return [Slot(f"const {c_type}*" if by_pointer else c_type, field.name, field)]


def members(command: Command) -> list[Slot]:
    """Those of its def. Narrow members pair up, so that no compiler adds padding of its own."""
    wanted = [Slot("uint32_t", command.flag_word)] if command.flags else []
    wanted += [slot for field in command.fields if not field.is_a("flag")
               for slot in _slots(field, as_parameter=False)]
    laid_out = [Slot("uint32_t", "struct_size")]
    hole: int | None = 1  # Where the next narrow member goes, beside one that is alone.
    for slot in wanted:
        if slot.c_type not in NARROW_TYPES:
            laid_out.append(slot)
        elif hole is not None:
            laid_out.insert(hole, slot)
            hole = None
        else:
            laid_out.append(slot)
            hole = len(laid_out)
    if hole is not None:
        laid_out.insert(hole, Slot("uint32_t", "reserved"))
    return laid_out


def arguments(command: Command) -> list[Slot]:
    """The parameters between its world and its ticket."""
    if command.definition:
        return [Slot(f"const {command.definition}*", "def")]
    slots: list[Slot] = []
    for field in command.fields:
        if not field.is_a("flag"):
            slots += _slots(field, as_parameter=True)
        elif field is command.flags[0]:
            slots.append(Slot("uint32_t", command.flag_word))
    return slots


def command_signature(command: Command) -> str:
    slots = ["thorp_world* world", *map(str, arguments(command)), "thorp_ticket* ticket"]
    return f"thorp_status {command.function}({', '.join(slots)})"


def question_arguments(question: Question) -> list[Slot]:
    """The parameters between its reader and its answers."""
    return [slot for field in question.fields for slot in _slots(field, as_parameter=True)]


def question_signature(question: Question) -> str:
    slots = ["thorp_reader* reader", *map(str, question_arguments(question))]
    slots += [f"{answer.type.c_type}* {answer.name}" for answer in question.answers]
    return f"thorp_status {question.function}({', '.join(slots)})"


def initialiser_signature(command: Command) -> str:
    return f"void {command.definition}_init({command.definition}* def, uint32_t size)"


def default_value(field: Field) -> str:
    """What C has for a field that is left out; empty if that is zero."""
    if field.choices and field.default is not None:
        return field.choice(field.default).constant
    if field.default == "none":
        return "THORP_NO_INDEX"
    return str(int(field.default) if isinstance(field.default, bool) else field.default) \
        if field.default else ""
