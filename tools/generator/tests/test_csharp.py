"""The C# writers, on a small description of their own. tools/test-csharp runs what they write."""

import re
import tempfile
import tomllib
import unittest
from pathlib import Path
from xml.etree import ElementTree

from .. import csharp, description
from ..csharp_source import documentation
from ..declarations import Constant, Enum, Header
from ..project import Project
from ..tables import Mistake, Table

DESCRIPTION = """
title = "Bells"

[command.ring_bell]
help = "Rings `key` & raises THORP_MOOD_GLAD, if a < b."
number = 1
right = "town"
[command.ring_bell.fields]
reach = { type = "length", default = 30, range = [1, 500] }
key = { type = "key", names = "thing" }
lock = { type = "flag", constant = "THORP_BELL_LOCK", bit = 1 }
named = { type = "flag", constant = "THORP_BELL_NAMED", bit = 2, implied_by = "hearers" }
hearers = { type = "people", count = "hearer_count", range = [0, 4] }

[question.bell]
help = "A bell. THORP_ERROR_NOT_FOUND for an unknown key."
fields.key = { type = "key", names = "thing" }
answers.json = { type = "json" }

[question.peal]
help = "Its way. THORP_ERROR_NOT_FOUND if there is none."
answers.route = { type = "route" }
"""
ENUMS = [{"THORP_MOOD_SAD": 0, "THORP_MOOD_GLAD": 1}, {"THORP_HAT_TALL": 1, "THORP_HAT_RED": 2},
         {"THORP_BELL_LOCK": 1, "THORP_BELL_NAMED": 2}]


def generated(spellings: str = "") -> str:
    """All of it, on one line."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "bells.toml").write_text(DESCRIPTION, encoding="utf-8")
        interface = description.read(Path(folder))
    header = Header("bells", "", tuple(
        Enum("", tuple(Constant(name, "", value) for name, value in enum.items()))
        for enum in ENUMS))
    binding = csharp.Binding(Project(Path(), interface, [], [header]),
                             Table("csharp.toml", tomllib.loads(spellings)))
    text = "".join(file.text for file in binding.files())
    return " ".join(re.sub(r"\(\n +|///", lambda match: match[0].strip("/\n "), text).split())


class RuleTest(unittest.TestCase):
    def test_a_new_command_needs_no_spelling(self) -> None:
        text = generated()
        self.assertIn("Sent RingBell(string key, double? reach = null, bool @lock = false)", text)
        self.assertIn("Sent RingBell(string key, ReadOnlySpan<Who> hearers, double? reach", text)
        self.assertIn("reach == null ? 30 : reach.Value, Call.Flag(@lock, THORP_BELL_LOCK) | "
                      "THORP_BELL_NAMED", text.replace(" call.Text(key),", ""))

    def test_a_question_that_may_have_no_answer_says_so(self) -> None:
        text = generated()
        self.assertIn("string? BellJson(string key)", text)
        self.assertIn("A bell. Null for an unknown key.", text)
        self.assertIn("bool TryPeal(out Route route)", text)

    def test_a_new_enum_is_named_by_its_prefix(self) -> None:
        text = generated()
        self.assertIn("</summary> public enum MoodKind", text)
        self.assertIn("[System.Flags] public enum HatModes", text)
        self.assertNotIn("BellModes", text)

    def test_help_is_escaped_and_linked(self) -> None:
        self.assertIn('Rings <paramref name="key"/> &amp; raises <see cref="MoodKind.Glad"/>, '
                      "if a &lt; b.", generated())

    def test_a_table_in_help_stays_one(self) -> None:
        comment = documentation("summary", "First.\n\n    a   <b>\n    c   d\n\nLast.", {})
        summary = ElementTree.fromstring(comment.replace("/// ", ""))
        self.assertEqual(summary.findtext("code"), "\na   <b>\nc   d\n")
        self.assertEqual(summary.findtext("para"), "Last.")


class SpellingTest(unittest.TestCase):
    def test_a_spelling_departs_from_the_rule(self) -> None:
        self.assertIn("Sent Toll(double? reach, string bell, Tolls flags = Tolls.None)", generated(
            'enums.THORP_BELL = "Tolls"\n'
            'command.ring_bell = { name = "Toll", needed = ["reach"], rename = { key = "bell" } }'))

    def test_one_that_names_nothing_is_refused(self) -> None:
        for spelling in ['enums.THORP_GONG = "X"', 'by_hand.thorp_gong = "X"', "command.gong = {}",
                         "question.gong = {}", 'command.ring_bell.first = ["gong"]',
                         'question.bell.rename.gong = "x"', "command.ring_bell.gong = 1"]:
            with self.subTest(spelling), self.assertRaisesRegex(Mistake, "(?i)gong"):
                generated(spelling)

    def test_names_are_given_for_the_reference(self) -> None:
        project = Project.read(Path(__file__).resolve().parents[3])
        entries = [*project.interface.commands, *project.interface.questions]
        by_function = csharp.names(project)
        names = {entry.name: by_function[entry.function] for entry in entries}
        self.assertEqual([names["order"], names["add_person"], names["census"]],
                         ["GiveOrder", "AddPerson", "CensusJsonLines"])
