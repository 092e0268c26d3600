"""Each function of subject.cpp gets the verdict that its name says."""

import json
import pathlib
import unittest

from tool import ToolTest

SUBJECT = pathlib.Path(__file__).resolve().with_name("subject.cpp")


class Verdicts(ToolTest):
    result = None

    def setUp(self):
        super().setUp()
        Verdicts.result = Verdicts.result or self.audit(1, str(SUBJECT), "--cases", "3000")
        self.rows = {row["op"]: row for row in self.result["results"]}

    def findings(self, op):
        return [finding for finding in self.result["findings"] if finding["op"] == op]

    def test_sound_code_is_judged_and_not_blamed(self):
        sound = [op for op in self.rows if op.startswith("fine_")]
        self.assertGreaterEqual(len(sound), 15)
        for op in sound:
            with self.subTest(op):
                self.assertEqual([(found["symptom"], found["case"]) for found in self.findings(op)], [])
                self.assertGreater(self.rows[op]["passed"], 100)

    def test_each_fault_is_found_by_its_own_check(self):
        for op in self.rows:
            if not op.startswith(("fine_", "never_")):
                with self.subTest(op):
                    checks = [finding["check"] for finding in self.findings(op)]
                    self.assertTrue(any(op.startswith(check + "_") for check in checks), checks)

    def test_a_strict_comparison_has_no_excuse_on_whole_numbers(self):
        self.assertIn("boundary", [finding["class"] for finding in self.findings("result_strict")])

    def test_a_learned_check_says_where_the_threshold_is_and_what_is_right(self):
        finding, = self.findings("scaling_epsilon")
        size = float(finding["symptom"].partition(" above ")[2].partition(", and not below")[0])
        self.assertTrue(1e-3 <= size <= 1e-2, finding["symptom"])
        self.assertEqual(finding["got"]["result"], [0, 0])
        self.assertAlmostEqual(sum(x * x for x in finding["exact"]["result"]), 1, places=6)

    def test_what_was_learned_is_reported_unless_it_is_switched_off(self):
        scales = "is the same at any scale of its input"
        self.assertIn(scales, self.rows["fine_toward"]["learned"])
        self.assertIn("gives result unit length", self.rows["fine_toward"]["learned"])
        self.assertNotIn(scales, self.rows["fine_epsilon"]["learned"])

    def test_only_the_search_for_edges_reaches_a_narrow_branch(self):
        regimes = self.rows["value_needle"]["regimes"]
        self.assertEqual([name for name, counts in regimes.items() if counts["failed"]], ["branch_edge"])

    def test_a_branch_that_no_case_can_reach_is_named(self):
        line = next(number for number, text in enumerate(SUBJECT.read_text().splitlines(), 1)
                    if "Out of its range" in text)
        branch, = self.rows["value_needle"]["unreached_branches"]
        self.assertIn(f"subject.cpp:{line}:", branch)
        self.assertTrue(any(branch in note for note in self.result["notes"]))
        self.assertEqual(self.rows["fine_toward"]["unreached_branches"], [])

    def test_a_list_shrinks_to_the_fewest_items_that_fail(self):
        finding, = self.findings("holds_short")
        self.assertEqual(len(finding["case"]["in"]["p"]), 3)

    def test_a_function_with_no_verdict_is_never_clean(self):
        done = self.tool(3, "audit", str(SUBJECT), "--op", "never_assumed,fine_pole", "--cases", "50")
        self.assertIn("never_assumed f32 got no verdict on any case", done.stderr)

    def test_a_large_region_with_no_value_is_pointed_out(self):
        self.assertTrue(any("fine_root f32 has no value in" in note for note in self.result["notes"]))

    def test_findings_replay(self):
        for op in ("value_acos", "scaling_epsilon", "holds_short", "special_nan_sinc"):
            self.assert_replays(self.findings(op)[0])

    def test_equal_roots_tie_and_a_pole_is_no_answer(self):
        cases = [{"op": "result_strict", "in": {"a": [0, 0], "b": [3, 4], "r": 5}},
                 {"op": "fine_pole", "in": {"x": 0}}, {"op": "fine_pole", "in": {"x": 0.75}}]
        result = self.audit(1, str(SUBJECT), "--input", "-",
                            stdin="".join(json.dumps({**case, "type": "f32"}) + "\n" for case in cases))
        self.assertEqual([finding["exact"] for finding in result["findings"]], [{"result": True}])
        pole = next(row for row in result["results"] if row["op"] == "fine_pole")
        self.assertEqual((pole["passed"], pole["skipped"]), (1, 1))


if __name__ == "__main__":
    unittest.main()
