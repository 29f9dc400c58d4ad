"""The whole generator, on a copy of the project that gains the command of interface/README.md."""

import contextlib
import io
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

from generator.__main__ import WRITERS, generate
from generator.output import NOTICE
from generator.project import Project
from generator.reference import markdown
from generator.tables import Mistake

ROOT = Path(__file__).resolve().parents[3]
README = (ROOT / "interface/README.md").read_text()
EXAMPLE = textwrap.dedent(re.search(r"```toml\n(.*?) *```", README, re.DOTALL)[1])


class Generating(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in ("interface", "include", "bindings"):
            shutil.copytree(ROOT / folder, self.root / folder)
        shutil.copy(ROOT / ".clang-format", self.root)

    def append(self, path, text):
        with open(self.root / path, "a") as file:
            file.write("\n" + text)

    def written(self):
        project = Project.read(self.root)
        return {file.path: file.text for writer in WRITERS for file in writer(project)}

    def check(self):
        with contextlib.redirect_stderr(io.StringIO()) as said:
            return generate(self.root, only_check=True), said.getvalue()

    def test_a_new_command_reaches_every_layer_and_compiles(self):
        self.append("interface/things.toml", EXAMPLE)
        files = self.written()
        for path, expected in [
            ("include/thorp/things.h", "thorp_world_ring_bell(thorp_world* world, thorp_text key"),
            ("include/thorp/thorp.hpp", "ring_bell(std::string_view key, double reach = 30,"),
            ("src/api/commands.cpp", '.reach_m = checked_metres(driver, reach, "reach")'),
            ("src/sim/protocol/public_commands.cpp", "command.reach_m, {1.0F, 500.0F}"),
            ("src/runtime/session/coop/needed_rights.hpp", "case RingBell::kind:"),
            ("apps/command/verbs.cpp", 'Verb{"ring_bell", send_ring_bell}'),
            ("tests/support/drawn_commands.hpp", "RingBell& command"),
            ("docs/reference/commands.md", "How far it is heard. 1 to 500 m."),
        ]:
            self.assertIn(expected, files[path])
        for folder, expected in [("bindings/godot/source/", "thorp_world_ring_bell"),
                                 ("bindings/csharp/", "public Sent RingBell(")]:
            self.assertTrue(any(expected in text for path, text in files.items()
                                if path.startswith(folder)), folder)
        generate(self.root, only_check=False)
        includes = [f"-I{base / folder}" for base in (self.root, ROOT)
                    for folder in ("include", "src", "apps")]
        sources = ["src/api/commands.cpp", "src/sim/protocol/public_commands.cpp"]
        subprocess.run(["c++", "-std=c++20", "-fsyntax-only", *includes,
                        *(self.root / source for source in sources)], check=True)

    def test_guests_get_no_right_that_is_not_stated(self):
        self.append("interface/things.toml", EXAMPLE.replace('right = "town"\n', ""))
        files = self.written()
        self.assertNotIn("RingBell", files["src/runtime/session/coop/needed_rights.hpp"])
        self.assertIn("only the host", files["docs/reference/commands.md"].split("ring_bell")[2])

    def test_the_check_fails_until_the_files_are_written_again(self):
        generate(self.root, only_check=False)
        self.assertEqual(self.check(), (0, ""))
        self.append("src/api/commands.cpp", "// An edit by hand.")
        (self.root / "src/api/forgotten.cpp").write_text(f"// {NOTICE}\n")
        (self.root / "src/api/own.cpp").write_text("// By hand.\n")
        status, said = self.check()
        self.assertEqual(status, 1)
        self.assertEqual(re.findall(r"(\S+) is stale", said),
                         ["src/api/commands.cpp", "src/api/forgotten.cpp"])
        generate(self.root, only_check=False)
        self.assertEqual(sorted(path.name for path in (self.root / "src/api").iterdir()),
                         ["commands.cpp", "own.cpp"])

    def test_a_spelling_must_name_something(self):
        self.append("interface/spellings/script.toml", '[verb.kill]\nrename = { whom = "it" }')
        with self.assertRaisesRegex(Mistake, "verb.kill: there is no 'whom'"):
            self.written()

    def test_help_stays_text_in_a_page(self):
        self.assertEqual(markdown("A <b> *is* [[job]] `<a>`; see docs/cast.md."),
                         r"A \<b> \*is\* `[[job]]` `<a>`; see [cast.md](../cast.md).")
