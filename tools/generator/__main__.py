"""Runs every writer, and either stores what they give or compares it with what is stored."""

import argparse
import sys
from pathlib import Path
from typing import Callable

from . import (boundary, cpp_wrapper, csharp, godot, random_commands, records, reference, script,
               typescript)
from .output import NOTICE, File
from .project import Project
from .tables import Mistake

WRITERS: list[Callable[[Project], list[File]]] = [
    lambda project: project.header_files,
    csharp.write,
    godot.write,
    typescript.write,
    cpp_wrapper.write,
    boundary.write,
    records.write,
    script.write,
    random_commands.write,
    reference.write,
]


def stale_files(root: Path, files: list[File]) -> list[File]:
    return [file for file in files if not (root / file.path).exists()
            or (root / file.path).read_text(encoding="utf-8") != file.text]


def left_over(root: Path, files: list[File]) -> list[Path]:
    """Those beside the generated files that bear the notice, but that nothing writes any more."""
    paths = {root / file.path for file in files}
    return sorted(path for folder in {path.parent for path in paths} for path in folder.glob("*")
                  if path.is_file() and path not in paths
                  and NOTICE.encode() in path.read_bytes())


def generate(root: Path, only_check: bool) -> int:
    project = Project.read(root)
    files = [file for writer in WRITERS for file in writer(project)]
    stale, unwanted = stale_files(root, files), left_over(root, files)
    if only_check:
        for path in [file.path for file in stale] + [path.relative_to(root) for path in unwanted]:
            print(f"{path} is stale. Run tools/generate.", file=sys.stderr)
        return 1 if stale or unwanted else 0
    for file in stale:
        (root / file.path).parent.mkdir(parents=True, exist_ok=True)
        (root / file.path).write_text(file.text, encoding="utf-8", newline="\n")
    for path in unwanted:
        path.unlink()
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/generate")
    parser.add_argument("--check", action="store_true", help="fail if a file is stale")
    try:
        return generate(Path(__file__).resolve().parents[2], parser.parse_args().check)
    except Mistake as mistake:
        print(mistake, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
