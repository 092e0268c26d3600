"""The usual good algorithms, in plain floating point, get no finding under `stable`."""

import json
import unittest

from tool import BIN, ROOT, ToolTest

SOURCE = ROOT / "tests/faults/sound/subject.cpp"


class SoundTest(ToolTest):
    def assert_clean(self, result):
        self.assertEqual(result["findings"], [])
        for row in result["results"]:
            self.assertGreater(row["passed"], row["excused"] + row["undecided"], row["op"])

    def audit_seeds(self, *options):
        for seed in range(1, 11):
            with self.subTest(seed=seed):
                self.assert_clean(self.audit(0, "--seed", str(seed), *options, "--", str(BIN / "sound_subject")))

    def fuzz(self, *options):
        done = self.run_program(["plumbline", "fuzz", str(SOURCE), "--corpus", "corpus", "--json", "-", *options],
                                CXXFLAGS="-ffp-contract=off")
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        self.assertEqual(json.loads(done.stdout)["findings"], [])


class Quick(SoundTest):
    def test_ten_seeds_of_a_short_audit(self):
        self.audit_seeds("--cases", "200")

    def test_fuzzing_the_plain_orientation_test(self):
        self.fuzz("--op", "orient_2d", "--time", "4")


class Long(SoundTest):
    def test_ten_seeds_of_the_default_audit(self):
        self.audit_seeds()

    def test_fuzzing_every_function(self):
        self.fuzz("--time", "150")


if __name__ == "__main__":
    unittest.main()
