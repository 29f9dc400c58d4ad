"""All that a writer may read."""

from dataclasses import dataclass
from pathlib import Path

from . import c_headers, declarations, description
from .model import Interface
from .output import File
from .tables import Table


@dataclass(frozen=True)
class Project:
    root: Path
    interface: Interface
    header_files: list[File]  # Those with a generated part, as they are to be.
    headers: list[declarations.Header]

    @staticmethod
    def read(root: Path) -> "Project":
        interface = description.read(root / "interface")
        files = [c_headers.write(root, topic) for topic in interface.topics]
        return Project(root, interface, files, declarations.read(root, files))

    def spellings(self, binding: str) -> Table:
        """Where a binding's names depart from its rule."""
        return Table.of_file(self.root / f"interface/spellings/{binding}.toml")
