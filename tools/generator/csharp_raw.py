"""Writes Thorp.Raw: each C header as C#, with its own names and comments."""

import re

from .csharp_source import block, documentation, identifier, lines, source_file, with_list
from .declarations import Alias, Constant, Declaration, Enum, Function, Header, Struct, Variable
from .output import File, pascal_case

C_TYPES = {"char": "byte", "int32_t": "int", "uint32_t": "uint", "int64_t": "long",
           "uint64_t": "ulong"}
LIBRARIES = {"import": "ImportLibrary", "http": "NetLibrary", "net_error": "NetLibrary",
             "udp": "NetLibrary"}  # By header. The rest are the core's.


def write(headers: list[Header]) -> list[File]:
    types = C_TYPES | {entry.name: C_TYPES[entry.c_type] for header in headers
                       for entry in header.declarations if isinstance(entry, Alias)}
    return [_HeaderWriter(header, types).file() for header in headers if header.declarations]


class _HeaderWriter:
    def __init__(self, header: Header, types: dict[str, str]) -> None:
        self.header = header
        self.types = types

    def file(self) -> File:
        entries = self.header.declarations
        types = [self.struct(entry) for entry in entries if isinstance(entry, Struct)]
        members = "\n".join(filter(None, map(self.member, entries)))
        types += [block("public static unsafe partial class Native", members)] if members else []
        return source_file(f"Generated/{pascal_case(self.header.name)}", "Thorp.Raw",
                           ["System.Runtime.InteropServices"], types)

    def summary(self, text: str, name: str) -> str:
        """What has no comment of its own is explained by its header as a whole."""
        return documentation("summary", text or f"`{name}`, in thorp/{self.header.name}.h.", {})

    def type(self, c_type: str) -> str:
        return re.sub(r"\w+", lambda word: self.types.get(word[0], word[0]),
                      c_type.replace("const ", ""))

    def variable(self, variable: Variable, suffix: str = "") -> str:
        kind = self.type(variable.c_type) if variable.parameters is None else "System.IntPtr"
        return f"{kind} {identifier(variable.name + suffix)}"

    def struct(self, struct: Struct) -> str:
        summary = self.summary(struct.help, struct.name)
        if not struct.members:
            return summary + lines(f"public struct {struct.name} {{ }} // Opaque.")
        fields = "".join(self.fields(struct, member) for member in struct.members)
        delegates = [self.delegate(member) for member in struct.members
                     if member.parameters is not None]
        return (summary + lines("[StructLayout(LayoutKind.Sequential)]")
                + block(f"public unsafe struct {struct.name}", "\n".join([fields, *delegates])))

    def fields(self, struct: Struct, member: Variable) -> str:
        """An array becomes numbered fields, since a fixed buffer cannot hold structs."""
        summary = self.summary(member.help, f"{struct.name}.{member.name}")
        return "".join(summary + lines(f"public {self.variable(member, suffix)};")
                       for suffix in [f"_{index}" for index in range(member.length)] or [""])

    def delegate(self, member: Variable) -> str:
        start = f"public delegate {self.type(member.c_type)} {member.name}_function"
        return documentation("summary", f"What `{member.name}` points to.", {}) + lines(
            "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            with_list(start, map(self.variable, member.parameters or ()), ";"))

    def member(self, entry: Declaration) -> str:
        if isinstance(entry, Constant):
            return self.constant(entry, "uint")
        if isinstance(entry, Enum):
            return "".join(self.constant(constant, "int") for constant in entry.constants)
        return self.function(entry) if isinstance(entry, Function) else ""

    def constant(self, constant: Constant, kind: str) -> str:
        return self.summary(constant.help, constant.name) + lines(
            f"public const {kind} {constant.name} = {constant.value};")

    def function(self, function: Function) -> str:
        library = LIBRARIES.get(self.header.name, "CoreLibrary")
        return self.summary(function.help, function.name) + lines(
            f"[DllImport({library}, CallingConvention = CallingConvention.Cdecl, "
            "ExactSpelling = true)]",
            with_list(f"public static extern {self.type(function.result)} {function.name}",
                      map(self.variable, function.parameters), ";"))
