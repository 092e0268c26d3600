"""A subject answers a file of cases with no tool present, in each language of the SDK."""

import json
import sys
import unittest

from tool import BIN, ROOT, ToolTest

HERE = ROOT / "tests/sdk"


def curves(*ts, p0=(1,)):
    return "".join(json.dumps({"op": "bezier_cubic", "type": "f32",
                               "in": {**dict.fromkeys(("p0", "p1", "p2", "p3"), p0), "t": t}}) + "\n" for t in ts)


def verdict(result):
    """All that does not depend on the subject's name, or on asking it again."""
    rows = ("op", "function", "type", "cases", "passed", "excused", "failed", "skipped", "worst_error")
    findings = ("op", "function", "type", "check", "class", "input_class", "count")
    return ([[row.get(key) for key in rows] for row in result["results"]],
            sorted([str(finding.get(key)) for key in findings] for finding in result["findings"]))


class Offline:
    def generate(self, *arguments, stdin=""):
        text = self.tool(0, "generate", "--offline", *arguments, stdin=stdin).stdout
        (self.folder / "cases").write_text(text)
        return text

    def answer(self, status, option="--plumbline-answer", cases="cases", answers="answers"):
        done = self.run_program([*self.program, option, cases, answers])
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def as_live(self, status, *options):
        """The audit of the answers, which must agree with a live audit of the cases."""
        recorded = self.audit(status, "recorded", "--input", "answers", *options)
        self.assertEqual(verdict(recorded), verdict(self.audit(status, "--input", "cases", *options, "--", *self.program)))
        return recorded

    def test_the_findings_are_those_of_a_live_audit(self):
        for contract in ("stable", "exact"):
            self.generate("--op", "orient_2d,quat_from_axis_angle", "--cases", "60", "--contract", contract)
            self.answer(0)
            result = self.as_live(1, "--contract", contract)
            self.assertIn("fast", [finding.get("function") for finding in result["findings"]])
            self.assertEqual(result["subjects"][0]["version"], "1.4")
            self.assertIn("mine had no function for 180 of the cases", " ".join(result["notes"]))
        for finding in result["findings"][:4]:
            self.assert_replays(finding)

    def test_the_leaks_are_those_of_a_live_audit(self):
        self.generate("--op", "ray_triangle_3d", "--cases", "300")
        self.answer(0)
        result = self.as_live(1)
        self.assertIn("no function for 300 of the cases", " ".join(result["notes"]))
        self.assertNotIn("not tested for leaks", " ".join(result["notes"]))

        leak = next(finding for finding in result["findings"] if finding["check"] == "watertight")
        self.assert_replays(leak)
        self.assertNotIn("test", leak)

    def test_a_subject_that_assumes_unit_directions_gets_them(self):
        self.generate("--input", "-", stdin='{"op":"quat_from_axis_angle","type":"F64",\n'
                                            '"in":{"axis":{"x":0,"y":3,"z":4},"angle":1}}')
        self.answer(0)
        self.assertEqual(json.loads(self.read("answers").splitlines()[1])["in"]["axis"], [0, 0.6, 0.8])
        self.assertTrue(self.as_live(0)["subjects"][0]["assumes_unit"])

    def test_a_case_may_name_its_function(self):
        self.generate("--input", "-", stdin='{"op":"orient_2d","type":"f64","function":"other",'
                                            '"in":{"a":[0,0],"b":[1,1],"c":[2,2]}}')
        self.answer(0)
        self.assertEqual(len(self.as_live(0)["results"]), 1)

    def test_every_number_arrives_and_returns(self):
        numbers = [["nan", "-0", "-inf"], [1e-45, 0.1, -3.4028235e38]]
        self.generate("--contract", "exact", "--input", "-", stdin="".join(curves(0, p0=p0) for p0 in numbers))
        self.answer(0)
        lines = self.read("answers").splitlines()[1:-1]
        returned = "".join(curves(0, p0=json.loads(line)["out"]["point"]) for line in lines)
        self.assertEqual(*([json.loads(line)["in"] for line in
                            self.generate("--contract", "exact", "--input", "-", stdin=text).splitlines()]
                           for text in (returned, "".join(lines))))

    def test_a_decline_an_exception_and_a_wrong_shape(self):
        self.generate("--input", "-", stdin=curves(2, 3, 5, 0))
        self.answer(0)
        result = self.as_live(1)
        self.assertEqual([result["results"][0][count] for count in ("skipped", "failed", "passed")], [1, 2, 1])
        self.assertIn('past the "end"', " ".join(result["notes"]))
        self.assert_replays(result["findings"][0])

    def test_a_crash_is_kept_and_the_rest_can_follow(self):
        self.generate("--input", "-", stdin=curves(0, 4, 1, 4, 0))
        self.answer(7)
        result = self.audit(1, "recorded", "--input", "answers")
        self.assertEqual([result["results"][0][count] for count in ("passed", "failed")], [1, 1])
        self.assert_replays(result["findings"][0])

        self.assertIn("--plumbline-resume", " ".join(result["notes"]))

        for status in (7, 0, 0):
            self.answer(status, "--plumbline-resume")
        self.assertNotIn("--plumbline-resume", " ".join(self.as_live(1)["notes"]))

    def test_it_resumes_only_the_same_cases(self):
        self.generate("--input", "-", stdin=curves(0, 4))
        self.answer(7)
        self.generate("--input", "-", stdin=curves(1, 4))
        self.assertIn("other cases", self.answer(2, "--plumbline-resume"))

    def test_the_file_as_windows_saves_it(self):
        text = self.generate("--op", "orient_2d", "--cases", "3")
        self.answer(0)
        clean = self.read("answers")
        (self.folder / "cases").write_bytes(("\ufeff" + text.replace("\n", "\r\n \r\n").rstrip()).encode())
        self.answer(0)
        self.assertEqual(self.read("answers"), clean)

    def test_an_out_in_the_file_is_never_the_answer(self):
        text = self.generate("--input", "-", stdin=curves(2, 4))
        self.assertIn("no out", self.audit(3, "recorded", "--input", "cases")["error"])

        (self.folder / "cases").write_text(text.replace('"in":', '"out":{"point":[1]},"in":'))
        self.answer(7)
        self.assertEqual(self.audit(1, "recorded", "--input", "answers")["results"][0]["passed"], 0)

    def test_no_other_file_is_overwritten(self):
        text = self.generate("--input", "-", stdin=curves(0))
        (self.folder / "link").symlink_to("cases")
        for option, name in (("answer", "cases"), ("answer", "link"), ("resume", "./cases")):
            self.assertIn("left alone", self.answer(2, f"--plumbline-{option}", answers=name))
        self.assertEqual(self.read("cases"), text)

        self.answer(0)
        answers = self.read("answers")
        self.answer(2, cases="answers")
        self.assertEqual(self.read("answers"), answers)

    def test_the_program_keeps_its_own_arguments(self):
        self.audit(0, "--input", "-", "--", *self.program, "--resume", "a", "--answer", "b", "c", stdin=curves(0))

    def test_a_mistake_is_named(self):
        text = self.generate("--input", "-", stdin=curves(0))
        for contents, words in ((curves(0), "cases:1: expected a case as `plumbline generate --offline` writes it"),
                                (text + text[:-9], "cases:2: expected"), ("\n", "cases has no cases")):
            (self.folder / "cases").write_text(contents)
            self.assertIn(words, self.answer(2))
        self.assertIn("missing", self.answer(2, cases="missing"))
        done = self.run_program([*self.program, "--plumbline-answer", "cases"])
        self.assertIn("--plumbline-answer CASES ANSWERS", done.stderr)


class Cpp(Offline, ToolTest):
    program = [str(BIN / "offline_subject")]

    def test_without_exceptions_and_with_subnormals_flushed(self):
        includes = [f"-I{ROOT}/src/{name}/include" for name in ("sdk", "ops", "math")]
        built = self.run_program(["c++", "-std=c++17", "-fno-exceptions", "-ffast-math", *includes,
                                  HERE / "offline.cpp", "-o", "lean"])
        self.assertEqual(built.returncode, 0, built.stderr)
        self.program = ["./lean"]
        self.test_every_number_arrives_and_returns()


class Python(Offline, ToolTest):
    program = [sys.executable, "-B", str(HERE / "offline.py")]


class JavaScript(Offline, ToolTest):
    program = ["node", str(HERE / "offline.mjs")]


class Recordings(ToolTest):
    RUN = ["recorded", "--input", "answers", "--baseline", "known.json"]

    def answer(self, subject, *choice, stdin=""):
        (self.folder / "cases").write_text(self.tool(0, "generate", "--offline", *choice, stdin=stdin).stdout)
        self.assertEqual(self.run_program([*subject[1:], "--plumbline-answer", "cases", "answers"]).returncode, 0)
        return self.read("answers").splitlines(keepends=True)

    def test_an_edge_may_be_left_to_the_neighbour(self):
        ray = {"o": [2, 0, 1], "d": [0, 0, -1], "a": [0, 0, 0], "b": [4, 0, 0], "c": [0, 4, 0]}
        only_below = "lambda a, b, c, **_: {'kind': 'point' if min(a[1], b[1], c[1]) < 0 else 'none'}"
        lines = self.answer(self.bound("ray_triangle_3d", only_below), "--input", "-",
                            stdin=json.dumps({"op": "ray_triangle_3d", "type": "f64", "in": ray}))
        self.assertEqual(self.audit(0, *self.RUN[:3])["results"][0]["excused"], 1)

        alone = self.audit(1, "recorded", "--input", "-", stdin=lines[-2])
        self.assertIn("no fault if a neighbour is hit", alone["findings"][0]["symptom"])
        self.assertIn("not tested for leaks in 1 case", " ".join(alone["notes"]))

    def test_a_function_that_is_no_longer_bound(self):
        choice = ["--op", "orient_2d,orient_3d", "--type", "f64", "--cases", "5"]
        self.answer(self.bound("orient_2d", "lambda **_: 1"), *choice)
        self.audit(0, *self.RUN, "--update-baseline")

        self.answer(self.bound("orient_3d", "lambda **_: 1"), *choice)
        self.assertEqual([f["op"] for f in self.audit(1, *self.RUN)["findings"] if f["class"] == "missing"],
                         ["orient_2d"])
        self.assertNotIn("missing", [f["class"] for f in self.audit(1, *self.RUN, "--op", "orient_3d")["findings"]])

    def test_answers_that_end_early_update_no_baseline(self):
        lines = self.answer(self.bound("orient_2d", "lambda **_: 1"), "--op", "orient_2d", "--type", "f64")
        self.audit(0, *self.RUN, "--update-baseline")
        before = self.read("known.json")

        (self.folder / "answers").write_text("".join(lines[:3]))
        self.assertIn("known.json was not updated", " ".join(self.audit(3, *self.RUN, "--update-baseline")["notes"]))
        self.assertEqual(self.read("known.json"), before)


class Generate(ToolTest):
    def test_the_cases_are_those_that_stable_judges(self):
        choice = ["--op", "quat_slerp,quat_normalize", "--type", "f32"]
        cases = self.tool(0, "generate", "--offline", *choice).stdout
        result = self.audit(0, "--contract", "stable", "--input", "-", stdin=cases)
        self.assertEqual([row["passed"] for row in result["results"]], [100, 100])
        self.assertNotIn("precondition", " ".join(result["notes"]))

        zero = '"q":[0,0,0,0]'
        self.assertNotIn(zero, cases)
        self.assertIn(zero, self.tool(0, "generate", "--offline", "--degenerate", *choice).stdout)

    def test_a_case_that_is_left_out_is_named(self):
        zero = '{"op":"quat_normalize","type":"f32","in":{"q":[0,0,0,0]}}'
        done = self.tool(0, "generate", "--offline", "--input", "-", stdin=curves(0) + zero)
        self.assertIn("standard input:2: left out", done.stderr)


if __name__ == "__main__":
    unittest.main()
