"""A mistake in the description is refused with its place and its cause."""

import tempfile
import unittest
from pathlib import Path

from generator import c_layout, description
from generator.tables import Mistake

COMMAND = '[command.ring]\nhelp = "Rings."\nnumber = 1\n'
FIELDS = COMMAND + "[command.ring.fields]\n"


def read(text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bells.toml").write_text('title = "Bells"\n' + text)
        return description.read(Path(folder))


class Reading(unittest.TestCase):
    def test_mistakes_are_named(self):
        for text, cause in [
            ("[command.ring\n", "bells.toml: Expected"),
            (COMMAND + 'rigth = "town"', "command.ring: unknown key 'rigth'"),
            (COMMAND + 'right = "bells"', "must be one of none, people, town, time, host"),
            (COMMAND + 'sent_as = "Toll"', "either a 'number' or 'sent_as'"),
            (COMMAND + "own_avatar = true", "needs a field 'who'"),
            (COMMAND + COMMAND.replace("ring", "toll"), "command number '1' is given twice"),
            (COMMAND.replace("ring", "Ring"), "snake_case"),
            ("[command.ring]\nnumber = 1", "'help' is missing"),
            (FIELDS + 'a = { type = "float" }', "fields.a: 'type' is 'float'"),
            (FIELDS + 'a = { type = "json" }', "only a question"),
            (FIELDS + 'a = { type = "key" }', "'names' is missing"),
            (FIELDS + 'a = { type = "number", range = [2, 1] }', "[least, most]"),
            (FIELDS + 'a = { type = "count", default = 1.5 }', "cannot have the default"),
            (FIELDS + 'a = { type = "number", optional = true }', "give it a 'default'"),
            (FIELDS + 'a = { type = "people", count = "n" }', "a list needs a 'range'"),
            (FIELDS + 'a = { type = "point" }', "needs a zone"),
            (FIELDS + 'a = { type = "flag", constant = "A", bit = 3 }', "a 'bit' of its own"),
            (FIELDS + 'a = { type = "count", default = 0, only_for = ["x"] }', "not a choice"),
            ('[question.loud]\nhelp = "?"', "needs 'answers'"),
            ('[event.rang]\nhelp = "!"\nnumber = 64', "from 1 to 63"),
            ('[event.rang]\nhelp = "!"\nnumber = 1\nfields.pitch = {}', "an event has only"),
        ]:
            with self.subTest(text), self.assertRaises(Mistake) as caught:
                read(text)
            self.assertIn(cause, str(caught.exception))

    def test_commands_that_share_a_record_share_a_right(self):
        shared = '[command.{}]\nhelp = "."\nsent_as = "Toll"\nright = "{}"\n'
        read(shared.format("ring", "town") + shared.format("mute", "town"))
        with self.assertRaisesRegex(Mistake, "right for the record 'Toll'"):
            read(shared.format("ring", "town") + shared.format("mute", "people"))

    def test_a_command_with_no_stated_right_is_the_hosts(self):
        self.assertEqual(read(COMMAND).commands[0].right, "host")

    def test_no_struct_has_hidden_padding(self):
        kinds = ['{ type = "count" }', '{ type = "number" }',
                 '{ type = "people", count = "n", range = [0, 2] }']
        for pattern in range(3 ** 5):
            fields = "".join(f"f{at} = {kinds[pattern // 3 ** at % 3]}\n" for at in range(5))
            offset = 0
            for slot in c_layout.members(read(FIELDS + fields).commands[0]):
                size = 4 if slot.c_type in c_layout.NARROW_TYPES else 8
                self.assertEqual(offset % size, 0, fields)
                offset += size
            self.assertEqual(offset % 8, 0, fields)
