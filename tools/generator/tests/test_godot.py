"""Tests of the Godot writer, on small descriptions of their own."""

import tempfile
import tomllib
import unittest
from pathlib import Path
from xml.etree import ElementTree

from .. import description, godot_code, godot_help, godot_model, godot_reference, godot_sources
from ..model import Interface
from ..tables import Mistake, Table

BELLS = """
title = "Bells"

[command.ring_bell]
help = "Rings a [[bell]] at `position` & raises THORP_EVENT_RANG. See thorp_reader_peals."
number = 1
right = "town"
[command.ring_bell.fields]
key = { type = "key", names = "thing" }
position = { type = "position" }
milliseconds = { type = "milliseconds", default = 1500 }
muffled = { type = "flag", constant = "THORP_BELL_MUFFLED", bit = 1 }

[question.peals]
help = "How often it has rung."
fields.key = { type = "key", names = "thing" }
answers.peals = { type = "count" }

[event.rang]
number = 1
help = "A bell rings."
fields.subject = { help = "The bell's key." }
"""
SOURCES = godot_sources.Sources([], {"event": [godot_sources.Key("subject", "String", "Any.")]}, [])


def bells() -> Interface:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "bells.toml").write_text(BELLS, encoding="utf-8")
        return description.read(Path(folder))


def bound(spellings: str = "") -> godot_model.Binding:
    return godot_model.bind(bells(), Table("godot.toml", tomllib.loads(spellings)), set())


class Names(unittest.TestCase):
    def test_what_is_new_needs_no_spelling(self) -> None:
        binding = bound()
        self.assertEqual([str(method.signature) for method in binding.methods], [
            "ring_bell(key: String, position: Variant, options: Dictionary = {}) -> int",
            "get_peals(key: String) -> int"])
        self.assertIn('{THORP_EVENT_RANG, "rang"}', godot_code.signals(bells(), binding))

    def test_what_is_left_out_keeps_the_default_of_c(self) -> None:
        code = godot_code.methods(bound(), [])
        self.assertIn('options(call[2], {"seconds", "muffled"});', code)
        self.assertIn("int64_t milliseconds{1500};", code)
        self.assertIn('if (!options.at("seconds").is_null()) {', code)
        self.assertIn("thorp_world_ring_bell(world, def.key, &def.position, def.milliseconds, "
                      "def.flags, ticket)", code)

    def test_spellings_rename_and_reorder(self) -> None:
        binding = bound('rename.position = "where"\nquestion.peals.name = "count_peals"\n'
                        'command.ring_bell.arguments = ["position", "key", "milliseconds"]')
        self.assertEqual([str(method.signature) for method in binding.methods], [
            "ring_bell(where: Variant, key: String, seconds: float = 1.5, "
            "options: Dictionary = {}) -> int", "count_peals(key: String) -> int"])

    def test_a_spelling_that_names_nothing_is_refused(self) -> None:
        for entry in ['rename.toll = "a"', 'signal.toll = "a"', 'words.toll = "a"', 'toll = "a"',
                      'command.toll.check = "a"', 'question.toll.name = "a"',
                      'command.ring_bell.rename.toll = "a"', 'question.peals.toll = "a"']:
            with self.subTest(entry), self.assertRaisesRegex(Mistake, "unknown key 'toll'"):
                bound(entry)
        with self.assertRaisesRegex(Mistake, "'arguments' names what is not a field"):
            bound('command.ring_bell.arguments = ["toll"]')


class Help(unittest.TestCase):
    def test_it_speaks_of_godots_names_in_both_forms(self) -> None:
        binding = bound('rename.position = "where"\nsignal.rang = "bell_rang"')
        methods = godot_help.methods(binding, SOURCES)
        signals = godot_help.signals(bells(), binding, SOURCES)
        xml = ElementTree.fromstring("".join(godot_reference.xml_pieces(methods, signals, [])))
        self.assertIn("Rings a [lb][lb]bell[rb][rb] at [code skip-lint]where[/code] & raises "
                      "[signal bell_rang]. See [method get_peals].",
                      xml.findtext("methods/method[@name='ring_bell']/description", ""))
        page = godot_reference.page(methods, signals, [], [])
        self.assertIn("raises [`bell_rang`](#bell_rang). See [`get_peals`](#get_peals).", page)
        self.assertIn("| `seconds` | float | The default is `1.5`. |", page)
        self.assertIn("| `subject` | String | The bell's key. |", page)

    def test_a_method_by_hand_is_read_from_its_comment(self) -> None:
        method, = godot_sources.methods_in(
            '// Bells.\n/// func toll(times: int, zone: String = "") -> bool\n/// Tolls\n'
            "/// slowly.\n/// keys peal\nVariant toll_bell(Call& call) {}")
        self.assertEqual(
            (str(method.signature), method.function, method.topic, method.help, method.dictionary),
            ('toll(times: int, zone: String = "") -> bool', "toll_bell", "Bells", "Tolls slowly.",
             "peal"))

    def test_what_has_no_description_is_refused(self) -> None:
        with self.assertRaisesRegex(Mistake, "ThorpWorld.toll has no description"):
            godot_sources.methods_in("/// func toll() -> bool\nVariant toll(Call& call) {}")
        with self.assertRaisesRegex(Mistake, "is not a signature"):
            godot_sources.methods_in("/// func toll(\n/// ) -> bool\nVariant toll(Call& call) {}")
        with self.assertRaisesRegex(Mistake, "the key 'pitch' of the dictionary 'peal'"):
            godot_sources.dictionaries_in(
                '/// dictionary peal\nVariant::dictionary({\n/// int: So.\n{"times", 1},\n'
                '{"pitch", 2},\n});\n}\n')
        with self.assertRaisesRegex(Mistake, "ThorpBell.pitch has no description"):
            godot_sources.node_in("class_name ThorpBell\nextends Node\n## A bell.\n\n"
                                  "@export_range(0, 9) var pitch: int = 1\n")
