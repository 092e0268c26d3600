"""frames_test.py PROGRAM...: speaks to tests/sdk/forms.cpp as the tool would, on any system."""

import json
import struct
import subprocess
import sys
import unittest

COMMAND = sys.argv[1:]

# A text stream on Windows would change the bytes 10 and 13, and end at 26.
AWKWARD = bytes([10, 13, 10, 26, 13, 26, 0, 64])


def frame(tag, payload):
    return struct.pack("<II", tag, len(payload)) + payload


def points(count):
    """The start of a record whose first fields are points in the plane."""
    return struct.pack("<I", (1 << count) - 1) + struct.pack("<4I", 2, 2, 0, 0) * count


class Frames(unittest.TestCase):
    def ask(self, function, record):
        greeting = json.loads(subprocess.run(COMMAND, input=b"", capture_output=True, check=True).stdout)
        place = list(greeting["ops"]).index(function)
        done = subprocess.run(COMMAND, input=frame(place, record), capture_output=True, check=False)
        return done, done.stdout.partition(b"\n")[2]

    def test_every_byte_of_a_double_comes_back(self):
        done, reply = self.ask("line_intersect_2d/point", points(4) + AWKWARD * 8)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue(reply.endswith(struct.pack("<4I", 2, 2, 0, 0) + AWKWARD * 2), reply)

    def test_every_bit_of_an_int64_arrives(self):
        for x, hit in ((2**63 - 2, 1), (2**63 - 1, 0)):
            _, reply = self.ask("segment_test_2d", points(4) + struct.pack("<8q", x, *[0] * 7))
            self.assertEqual(reply, frame(0, struct.pack("<5Ii", 1, 1, 0, 0, 0, hit)))

    def test_what_it_prints_before_main_goes_to_standard_error(self):
        done, _ = self.ask("orient_2d", points(3) + bytes(48))
        self.assertIn(b"starting", done.stderr)

    def test_a_record_of_the_wrong_length_is_refused(self):
        for size in (47, 49):
            done, reply = self.ask("orient_2d", points(3) + bytes(size))
            self.assertEqual((done.returncode, reply), (2, b""))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
