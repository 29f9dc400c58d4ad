"""Writes a method of Reader for each question."""

from .csharp_methods import Method
from .csharp_parameters import (Parameter, Spelling, conversion, field_help, of_field,
                                parameter_name, to_c)
from .csharp_raw import C_TYPES
from .csharp_source import lines, with_list
from .model import Field, Question
from .output import pascal_case, sentences
from .tables import Table

NOT_FOUND = "THORP_ERROR_NOT_FOUND"
ENDINGS = {"json": "Json", "json_lines": "JsonLines"}
NEVER_NULL = ("route", "person_ids")  # These are ref structs.


class QuestionWriter:
    owner = "Reader"

    def __init__(self, question: Question, spellings: Table) -> None:
        self.question = question
        for answer in question.answers:
            if not conversion(answer).from_c:
                raise spellings.mistake(f"C# has no rule for an answer of type {answer.type.name}")
        self.throws = spellings.get("throws_if_not_found", False)
        if self.throws and NOT_FOUND not in question.help:
            raise spellings.mistake(f"its help does not speak of {NOT_FOUND}")
        self.absences = []  # The statuses that mean no answer, rather than a mistake.
        if NOT_FOUND in question.help and not self.throws:
            self.absences.append("Status.NotFound")
        if any(field.is_a("person_id") for field in question.fields):
            self.absences.append("Status.StaleId")
        first = question.answers[0]
        self.has_outs = len(question.answers) > 1 or bool(self.absences and first.is_a(*NEVER_NULL))
        name = pascal_case(question.name) + ENDINGS.get(first.type.name, "")
        self.name = spellings.get("name", f"Try{name}" if self.has_outs and self.absences else name)
        self.parameters = Spelling(spellings).apply(
            [each for field in question.fields for each in of_field(field, [])])
        spellings.finish()

    def methods(self) -> list[Method]:
        nothing = "False" if self.has_outs else "Null"
        text = sentences(
            self.question.help.replace(NOT_FOUND, "It throws" if self.throws else nothing),
            f"{nothing} if the id is of someone who has gone."
            if "Status.StaleId" in self.absences else "")
        answers = self.question.answers
        if not self.has_outs:
            return [Method(f"public {self._type(answers[0])} {self.name}", self.parameters, text,
                           field_help(answers[0]),
                           self._call() + lines(f"return {self._read(answers[0])};"))]
        outs = [self._out(answer) for answer in answers]
        needed = [each for each in self.parameters if each.default is None]
        body = self._call() + lines(*(f"{out.name} = {self._read(answer)};"
                                      for out, answer in zip(outs, answers)),
                                    "return is_found;" if self.absences else "")
        return [Method(f"public {'bool' if self.absences else 'void'} {self.name}",
                       needed + outs + self.parameters[len(needed):], text, "", body)]

    def _is_nullable(self, answer: Field) -> bool:
        return bool(self.absences) and not answer.is_a(*NEVER_NULL)

    def _type(self, answer: Field) -> str:
        return conversion(answer).type + ("?" if self._is_nullable(answer) else "")

    def _out(self, answer: Field) -> Parameter:
        promise = "[NotNullWhen(true)] " if self._is_nullable(answer) else ""
        return Parameter(answer.name, parameter_name(answer.name),
                         f"{promise}out {self._type(answer)}", None, field_help(answer))

    def _read(self, answer: Field) -> str:
        value = conversion(answer).from_c.format(f"{answer.name}_raw")
        otherwise = "null" if self._is_nullable(answer) else "default"
        return f"is_found ? {value} : {otherwise}" if self.absences else value

    def _call(self) -> str:
        """Its locals have an underscore, which no parameter has."""
        parameters = {each.key: each for each in self.parameters}
        before, arguments, after = ["using Call call = Call.Begin();"], ["Use(call)"], []
        for field in self.question.fields:
            name = parameters[field.name].name
            arguments.append(to_c(field, parameters, as_parameter=True))
            arguments += [f"(uint){name}.Length"] if field.count else []
            if field.is_a("cursor"):
                before.append(f"ulong {name}_raw = {name};")
                after.append(f"{name} = {name}_raw;")
        for answer in self.question.answers:
            kind, local = answer.type.c_type, f"{answer.name}_raw"
            before.append(f"{C_TYPES.get(kind, kind)} {local};")
            if answer.is_a("where"):
                before.append(f"{kind}_init(&{local}, (uint)sizeof({kind}));")
            arguments.append(f"&{local}")
        start = "bool is_found = Answer.IsOk" if self.absences else "Answer.Check"
        return lines(*before, with_list(f"{start}({self.question.function}", arguments,
                                        ", ".join(["", *self.absences]) + ");"), *after)
