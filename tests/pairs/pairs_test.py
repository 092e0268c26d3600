"""The audit finds each fragile function of pairs.cpp, names its line, and blames no sound one."""

import json
import unittest

from marks import ENVIRONMENT, SUBJECT, findings_of, first_cause, has_right_line, read_pairs
from tool import ToolTest

PAIRS = read_pairs()


class PairsTest(ToolTest):
    def audit_pairs(self, *options):
        done = self.run_program(["plumbline", "audit", str(SUBJECT), "--json", "-", *options], **ENVIRONMENT)
        self.assertIn(done.returncode, (0, 1), done.stdout[-3000:] + done.stderr[-3000:])
        return json.loads(done.stdout)

    def assert_sound_ones_pass(self, result):
        rows = {row["op"]: row for row in result["results"]}
        for pair in PAIRS:
            with self.subTest(pair.sound, seed=result["seed"]):
                self.assertEqual([(finding["symptom"], finding.get("case"))
                                  for finding in findings_of(result, pair.sound)], [])
                row = rows[pair.sound]
                self.assertGreater(row["passed"] + row["excused"], row["cases"] / 2)


class Quick(PairsTest):
    def test_one_audit_at_default_settings(self):
        result = self.audit_pairs("--seed", "1")
        self.assertGreaterEqual(len(PAIRS), 32)
        self.assertEqual({row["op"] for row in result["results"]},
                         {op for pair in PAIRS for op in (pair.fragile, pair.sound)})

        with self.subTest("every fragile one is found"):
            self.assertEqual([pair.name for pair in PAIRS if not findings_of(result, pair.fragile)], [])

        with self.subTest("9 in 10 have the right line first"):
            wrong = [f"{pair.name}: marked {pair.kind} {sorted(pair.lines)}, found {first_cause(result, pair)}"
                     for pair in PAIRS if not has_right_line(result, pair)]
            self.assertLessEqual(len(wrong), len(PAIRS) // 10, "\n" + "\n".join(wrong))

        self.assert_sound_ones_pass(result)


class Long(PairsTest):
    def test_no_sound_one_is_blamed_on_ten_seeds(self):
        for seed in range(1, 11):
            self.assert_sound_ones_pass(self.audit_pairs("--op", "*_sound", "--seed", str(seed)))


if __name__ == "__main__":
    unittest.main()
