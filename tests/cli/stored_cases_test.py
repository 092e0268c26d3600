"""The user's own cases: sent as they are, with their expected or recorded answers."""

import json
import unittest

from tool import ToolTest

INPUT = ["--input", "-"]


def case(op, inputs, **more):
    return json.dumps({"op": op, "type": "f64", "in": inputs, **more}) + "\n"


def notes_of(result):
    return " ".join(result["notes"])


class AsGiven(ToolTest):
    DRIFTED = case("quat_slerp", {"a": [0, 0, 0, 0.92], "b": [0, 0, 0, 1], "t": 0})

    def test_a_broken_precondition_is_named_and_a_finite_reply_passes(self):
        for op, line, function, complaint in (
                ("quat_slerp", self.DRIFTED, "lambda a, **_: [9, 9, 9, 9]", "a is not of unit length: 0.92"),
                ("quat_rotate", case("quat_rotate", {"q": [0, 0, 0, 1.00003], "v": [1, 2, 3]}), "lambda q, v: v",
                 "q is not of unit length: 1.00003")):
            result = self.audit(0, *INPUT, *self.bound(op, function), stdin=line)
            self.assertIn(f"standard input:1: {complaint}.", notes_of(result))

    def test_the_subject_sees_the_drift_and_its_nan_is_a_finding(self):
        subject = self.bound("quat_slerp", "lambda a, **_: a if a[3] != 0.92 else [math.nan] * 4")
        finding, = self.audit(1, *INPUT, *subject, stdin=self.DRIFTED)["findings"]
        self.assertEqual((finding["class"], finding["case"]["in"]["a"][3]), ("non_finite", 0.92))
        self.assert_replays(finding)

    def test_a_known_nan_on_drifted_input_hides_none_on_valid_input(self):
        run = [*INPUT, "--baseline", "known.json", *self.bound("quat_slerp", "lambda **_: [math.nan] * 4")]
        self.audit(0, "--update-baseline", *run, stdin=self.DRIFTED)
        self.assertEqual(self.audit(1, *run, stdin=self.DRIFTED.replace("0.92", "1"))["fixed"], [])

    def test_rounding_breaks_no_precondition(self):
        line = case("quat_slerp", {"a": [0, 0, 0.6, 0.8000000000000003], "b": [0, 0, 0, 1], "t": 0})
        finding, = self.audit(1, *INPUT, *self.bound("quat_slerp", "lambda b, **_: b"), stdin=line)["findings"]
        self.assertEqual(finding["class"], "inaccurate")
        self.assert_replays(finding)

    def test_a_subject_that_assumes_unit_directions_still_gets_them(self):
        line = case("quat_from_axis_angle", {"axis": [0, 0, 2], "angle": 1})
        function = "lambda axis, angle: [x * math.sin(angle / 2) for x in axis] + [math.cos(angle / 2)]"
        for assumes_unit in (False, True):
            result = self.audit(0, *INPUT, *self.bound("quat_from_axis_angle", function, assumes_unit=assumes_unit),
                                stdin=line)
            self.assertEqual("axis is not of unit length: 2" in notes_of(result), not assumes_unit)


class Expected(ToolTest):
    COLLINEAR = {"a": [0, 0], "b": [0.1, 0.1], "c": [0.3, 0.3]}

    def test_an_excused_case_with_its_right_answer_is_listed_or_fails(self):
        subject = self.bound("orient_2d", "lambda **_: 1")
        lines = case("orient_2d", self.COLLINEAR) + case("orient_2d", self.COLLINEAR, out={"sign": 0})
        self.assertIn("--strict-expected fails such cases: standard input:2.",
                      notes_of(self.audit(0, *INPUT, *subject, stdin=lines)))

        result = self.audit(1, "--strict-expected", *INPUT, *subject, stdin=lines)
        self.assertEqual([result["results"][0][count] for count in ("excused", "failed")], [1, 1])
        self.assert_replays(result["findings"][0])

    def test_a_broken_precondition_is_no_excuse_either(self):
        line = case("quat_multiply", {"a": [0, 0, 0, 2], "b": [0, 0, 0, 1]}, out={"q": [0, 0, 0, 2]})
        subject = self.bound("quat_multiply", "lambda a, b: [9, 9, 9, 9]")
        self.assertIn("--strict-expected fails", notes_of(self.audit(0, *INPUT, *subject, stdin=line)))
        self.assert_replays(self.audit(1, "--strict-expected", *INPUT, *subject, stdin=line)["findings"][0])

    def test_nor_is_degenerate_input(self):
        line = case("quat_normalize", {"q": [0, 0, 0, 0]}, out={"kind": "degenerate"})
        self.audit(0, "--strict-expected", *INPUT, *self.bound("quat_normalize", "lambda q: None"), stdin=line)
        for function in ("lambda q: [math.nan] * 4", "lambda q: {'kind': 'ok', 'q': q}", "lambda q: 1 / 0"):
            run = ["--strict-expected", *INPUT, *self.bound("quat_normalize", function)]
            self.assert_replays(self.audit(1, *run, stdin=line)["findings"][0])
            self.assertIn("every case was skipped", self.audit(3, *run[1:], stdin=line)["error"])

    def test_a_wrong_expected_answer_blames_only_the_file(self):
        result = self.audit(1, "--strict-expected", *INPUT, *self.bound("orient_2d", "lambda **_: 1"),
                            stdin=case("orient_2d", self.COLLINEAR, out={"sign": -1}))
        self.assertEqual([finding["subject"] for finding in result["findings"]], ["expected"])

    def test_an_answer_under_another_key_is_warned_of(self):
        for key, value in (("Expected", 0), ("sign", 0), ("truth", {"sign": 0})):
            done = self.tool(0, "audit", *INPUT, stdin=case("orient_2d", self.COLLINEAR, **{key: value}))
            self.assertIn(f'"{key}" is ignored; is it meant to be "out"?', done.stderr)
        done = self.tool(0, "audit", *INPUT, stdin=case("orient_2d", self.COLLINEAR, frame={"number": 7}))
        self.assertEqual(done.stderr, "")

    def test_a_mistake_in_the_file_is_shown(self):
        for text, words in (('{"Op":"orient_2d"}', 'is "Op" meant to be "op"?'),
                            ("version 1 of some other file\n", 'found "version 1 of some other file"')):
            self.assertIn(words, self.tool(2, "audit", *INPUT, stdin=text).stderr)


class Recorded(ToolTest):
    def product(self, w):
        return case("quat_multiply", {"a": [0, 0, 0, 1], "b": [0.6, 0, 0, 0.8]}, out={"q": [0.6, 0, 0, w]})

    def test_each_out_is_judged_as_a_reply_under_stable(self):
        row, = self.audit(0, "recorded", *INPUT, stdin=self.product(0.8000000000000017))["results"]
        self.assertEqual((row["contract"], row["passed"]), ("stable", 1))
        self.audit(1, "recorded", "--contract", "exact", *INPUT, stdin=self.product(0.8000000000000017))

        finding, = self.audit(1, "recorded", *INPUT, "--html", "page.html", stdin=self.product(0.81))["findings"]
        self.assertEqual((finding["subject"], finding["got"]), ("recorded", {"q": [0.6, 0, 0, 0.81]}))
        self.assert_replays(finding)

    def test_a_case_without_a_reply_fails_the_run(self):
        lines = self.product(0.8) + case("quat_multiply", {"a": [0, 0, 0, 1], "b": [0, 0, 0, 1]})
        self.assertIn("no out", self.audit(3, "recorded", *INPUT, stdin=lines)["error"])

    def test_a_misnamed_output_fails_the_run(self):
        lines = self.product(0.8) + self.product(0.8).replace('"q"', '"quat"')
        self.assertIn('{"quat":', self.audit(3, "recorded", *INPUT, stdin=lines)["error"])

    def test_a_known_error_that_has_grown_fails(self):
        run = ["recorded", *INPUT, "--baseline", "known.json"]
        self.audit(0, *run, "--update-baseline", stdin=self.product(0.801))
        self.audit(0, *run, stdin=self.product(0.802))
        self.assertEqual(self.audit(1, *run, stdin=self.product(0.9))["findings"][0]["standing"], "worse")

    def test_it_needs_a_file(self):
        for command in ("audit", "eval", "equiv"):
            self.assertIn("audit recorded --input", self.tool(2, command, "recorded").stderr)


if __name__ == "__main__":
    unittest.main()
