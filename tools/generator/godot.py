"""Writes the generated part of the Godot add-on, and its reference."""

from collections import Counter

from . import godot_code, godot_help, godot_model, godot_reference, godot_sources
from .output import File, cpp_file
from .project import Project
from .tables import Mistake

FOLDER = "bindings/godot/source/generated"


def write(project: Project) -> list[File]:
    binding = godot_model.read(project)
    sources = godot_sources.read(project.root / "bindings/godot")
    methods = godot_help.methods(binding, sources)
    signals = godot_help.signals(project.interface, binding, sources)
    names = [entry.signature.name for entry in methods + signals]
    names += [member.name for node in sources.nodes if node.base == "ThorpWorld"
              for member in node.members]
    for name, count in Counter(names).items():
        if count > 1:
            raise Mistake(f"godot.toml: a ThorpTown would have two of '{name}'. Rename the new one")
    event_keys = sources.dictionaries["event"]
    pieces = "".join(f'R"xml({piece})xml",\n'
                     for piece in godot_reference.xml_pieces(methods, signals, event_keys))
    return [
        cpp_file(project.root, f"{FOLDER}/own_methods.hpp",
                 "The methods of ThorpWorld that are written by hand.",
                 godot_code.declarations(sources.methods)),
        cpp_file(project.root, f"{FOLDER}/methods.cpp",
                 "The commands and questions of ThorpWorld, and the table of all its methods.",
                 godot_code.methods(binding, sources.methods)),
        cpp_file(project.root, f"{FOLDER}/signals.hpp", "The signal for each kind of event.",
                 godot_code.signals(project.interface, binding)),
        cpp_file(project.root, f"{FOLDER}/help.hpp", "ThorpWorld's page of the editor's help.",
                 godot_code.in_namespace(
                     ["<array>"], f"inline constexpr std::array class_reference{{\n{pieces}}};\n")),
        File("docs/reference/godot.md",
             godot_reference.page(methods, signals, event_keys, sources.nodes)),
    ]
