"""The planted faults must keep up with the library."""

import os
import re
import subprocess
import unittest

import planting

FAULTS = planting.all_faults()


class Planted(unittest.TestCase):
    def test_every_patch_applies(self):
        for fault in FAULTS:
            with self.subTest(fault.name):
                self.assertIn(fault.new, fault.patched_text())
                self.assertIn(fault.source(), planting.math_sources())

    def test_every_operation_has_a_fault(self):
        listing = subprocess.run([os.environ["PLUMBLINE_BIN"] + "/plumbline", "ops"], capture_output=True,
                                 text=True, check=True).stdout
        offered = set(re.findall(r"(?m)^(\w+): .*\n  guarantee +(?:rounded|bounded)", listing))
        self.assertEqual({fault.target.split()[0] for fault in FAULTS}, offered)
        self.assertEqual(len({fault.name for fault in FAULTS}), len(FAULTS))


if __name__ == "__main__":
    unittest.main()
