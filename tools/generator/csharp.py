"""Writes the C# binding: its raw layer, its enums, its commands and its questions."""

from . import csharp_enums, csharp_raw
from .csharp_commands import CommandWriter
from .csharp_questions import QuestionWriter
from .csharp_source import Links, block, see, source_file
from .declarations import Function, Struct
from .output import File
from .project import Project
from .tables import Table

USINGS = ["System", "System.Diagnostics.CodeAnalysis", "Thorp.Raw", "static Thorp.Raw.Native"]
OWNERS = {"Commands": ("Commands/Commands", "public unsafe partial class Commands"),
          "World": ("World/World", "public sealed unsafe partial class World"),
          "Reader": ("Reading/Reader", "public readonly unsafe partial struct Reader")}


def write(project: Project) -> list[File]:
    return Binding(project, project.spellings("csharp")).files()


def names(project: Project) -> dict[str, str]:
    """Such as "GiveOrder" or "SummaryJson", by the C function of each command and question."""
    writers = Binding(project, project.spellings("csharp")).writers
    return {function: writer.name for function, writer in writers.items()}


class Binding:
    def __init__(self, project: Project, spellings: Table) -> None:
        self.project = project
        self.enums = csharp_enums.read(project, spellings.table("enums"))
        commands, questions = spellings.table("command"), spellings.table("question")
        self.writers: dict[str, CommandWriter | QuestionWriter] = {
            **{each.function: CommandWriter(each, commands.table(each.name), self.enums)
               for each in project.interface.commands},
            **{each.function: QuestionWriter(each, questions.table(each.name))
               for each in project.interface.questions}}
        self.links = self._links(spellings.table("by_hand"))
        for table in (commands, questions, spellings):
            table.finish()

    def _links(self, by_hand: Table) -> Links:
        """What stands in a comment for each C name: the friendly layer's, or else the raw one's."""
        names = {}
        for entry in (entry for header in self.project.headers for entry in header.declarations):
            if isinstance(entry, Function):
                names[entry.name] = f"Raw.Native.{entry.name}"
            elif isinstance(entry, Struct):
                members = [f"{entry.name}.{each.name}" for each in entry.members if not each.length]
                names |= {name: f"Raw.{name}" for name in [entry.name, *members]}
        links = {name: see(by_hand.get(name, raw)) for name, raw in names.items()}
        by_hand.finish()
        links |= {constant.name: see(f"{enum.name}.{name}") for enum in self.enums
                  for name, constant in enum.members.items()}
        for function, writer in self.writers.items():
            name = f"{writer.owner}.{writer.name}"
            # A reference to an overloaded method must choose one.
            links[function] = see(name) if len(writer.methods()) == 1 else f"<c>{name}</c>"
        return links

    def files(self) -> list[File]:
        files = csharp_raw.write(self.project.headers)
        files.append(csharp_enums.write(self.enums, self.project.interface, self.links))
        for owner, (path, heading) in OWNERS.items():
            methods = [method.text(self.links) for writer in self.writers.values()
                       if writer.owner == owner for method in writer.methods()]
            files.append(source_file(path, "Thorp", USINGS, [block(heading, "\n".join(methods))]))
        bundles = [writer.bundle for writer in self.writers.values()
                   if isinstance(writer, CommandWriter) and writer.bundle]
        return files + [source_file(f"Commands/{bundle.name}", "Thorp", USINGS,
                                    [bundle.text(self.links)]) for bundle in bundles]
