"""plumbline equiv --prove, as a user runs it."""

import functools
import json
import os
import subprocess
import unittest

from tool import BIN, ROOT, ToolTest

SUBJECT = str(ROOT / "tests/prove/subject.cpp")
QUICK = ["--prove", "--cases", "100"]
os.environ["CXXFLAGS"] = "-O0"

ONE_FUNCTION = """#include <plumbline/sdk.hpp>
int scaled(int x) {
%s
}
PLUMBLINE_SUBJECT(small) { small.check("scaled", scaled, plumbline::roles::integer("x")); }
"""


@functools.cache
def result_of(*arguments):
    done = subprocess.run([BIN / "plumbline", "equiv", *QUICK, "--json", "-", *arguments],
                          capture_output=True, text=True, check=False)
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)


def rows_of(*arguments):
    return {(row["op"], row["type"]): row for row in result_of(*arguments)["results"]}


def row_of(op):
    row, = (row for row in result_of(SUBJECT)["results"] if row["op"] == op)
    return row


def line_marked(mark):
    with open(SUBJECT, encoding="utf-8") as source:
        return next(i for i, text in enumerate(source, 1) if text.endswith(f"// {mark}\n"))


def size_of(witness):
    return max(abs(int(x)) for point in witness.values() for x in point)


class Textbook(ToolTest):
    def test_the_tabled_limits_are_proved_and_tight(self):
        limits = {"orient_2d": (23170, 1518500249), "orient_3d": (511, 832255),
                  "segment_test_2d": (16383, 1073741823), "segment_intersect_2d": (645, 1048575)}
        for op, both in limits.items():
            for name, limit in zip(("i32", "i64"), both):
                row = rows_of("textbook")[op, name]
                self.assertEqual(row["proved_range"], limit, row)
                self.assertNotIn("safe_range", row)
                self.assertEqual(size_of(row["proof"]["witness"]), limit + 1)
                self.assertTrue(row["proof"]["tight"] and row["proof"]["witness_wrong"], row)

        proof = rows_of("textbook")["segment_test_2d", "i32"]["proof"]
        self.assertEqual([proof["limit"][key] for key in ("bits", "bits_needed", "bits_for_all")], [32, 33, 66])
        self.assertEqual(proof["limit"]["at"]["text"], "return a.y * b.x - a.x * b.y;")
        self.assertEqual(proof["widen"]["range"], 2**30 - 1)
        self.assert_replays(result_of("textbook")["findings"][0])

    def test_the_float_version_and_shards(self):
        run = ["equiv", "textbook", "--op", "orient_2d", "--type", "i32", "--against", "f32", *QUICK]
        whole = self.tool(1, *run, "--json", "whole.json", "--html", "whole.html")
        exact, integer = json.loads(self.read("whole.json"))["results"]
        self.assertEqual(exact["proved_range"], 2048)
        self.assertEqual([(x["with"], x["same"], x["range"]) for x in integer["proof"]["compared"]],
                         [("f32", True, 2048)])
        for text in (whole.stdout, self.read("whole.html")):
            self.assertIn("proved: nothing overflows within [-M, M] for M = 23170", text)

        for i in "12":
            self.run_program(["plumbline", *run, "--shard", i + "/2", "--json", i + ".json"])
        self.assertEqual(self.tool(1, "merge", "1.json", "2.json").stdout, whole.stdout)


class Ranges(ToolTest):
    def test_an_overflow_behind_three_exact_coordinates(self):
        row = row_of("orient_2d")
        self.assertEqual(row["proved_range"], 12344)
        proof = row["proof"]
        self.assertEqual((proof["witness"]["a"][0], proof["witness"]["b"][1], proof["witness"]["c"][0]),
                         (12345, -777, 4242))
        self.assertEqual(proof["limit"]["at"]["line"], line_marked("hidden"))
        self.assertTrue(proof["witness_wrong"])

    def test_each_kind_of_arithmetic(self):
        for op, limit in {"cross": 32767, "fixed_square": 11863283, "cancels": 2**30 - 1, "loop": 107374182,
                          "clamped": 2**31 - 1, "shifted": 2**23 - 1, "narrowed": 10922, "asserts": 499,
                          "table": 2147484, "sum": 429496729, "assumed": 2**31 - 1, "area": 2**31 - 1,
                          "wide": 2**63 - 1, "guarded": 2**31 - 1, "finite": 2**29 - 1}.items():
            self.assertEqual(int(row_of(op)["proved_range"]), limit, row_of(op))

    def test_an_overflow_among_constants(self):
        for op, limit in {"constant_square": 99, "unsigned_square": 99, "all_ones": 2**31 - 1}.items():
            self.assertEqual(row_of(op)["proved_range"], limit, row_of(op))

    def test_a_wide_range_in_a_switch_does_not_count_as_a_wrap(self):
        proof = row_of("case_range")["proof"]
        self.assertEqual((proof["range"], proof["witness"]["x"], proof["wrong_within"]), (715, 716, 0))

    def test_a_proof_under_an_assumption_says_so(self):
        report = self.tool(0, "equiv", SUBJECT, "--op", "assumed", *QUICK).stdout
        self.assertIn("the largest input that a case can have.\n  That holds only for input that meets", report)
        self.assertEqual(row_of("rarely_assumed")["proved_range"], 2**31 - 1)

    def test_a_cast_in_an_assumption_is_not_ignored(self):
        self.assertIsNone(row_of("unsigned_assume")["proved_range"])
        self.assertIn("negative number as unsigned", row_of("unsigned_assume")["reason"])

    def test_the_variable_to_widen(self):
        proof = row_of("cross")["proof"]
        self.assertEqual(proof["limit"]["expression"], "a.x * b.y - a.y * b.x")
        widen = proof["widen"]
        self.assertEqual((widen["variable"], widen["bits"], widen["lines"][0]["line"]),
                         ("product", 64, line_marked("cross")))

    def test_what_is_not_followed_is_not_proved(self):
        for op, words in {"keeps_state": "`calls`", "reads_variable": "`factor`", "calls_out": "calls rand",
                          "root": "sqrt", "by_zero": "divides by zero", "unset": "never set",
                          "past_the_end": "outside an array", "bit_field": "bit-field", "assembly": "assembly",
                          "many_paths": "more than 20000 paths"}.items():
            row = row_of(op)
            self.assertIsNone(row["proved_range"], row)
            self.assertIn(words, row["reason"])
            self.assertEqual(row["proof"]["at"]["line"], line_marked(op), row)
            self.assertIn("safe_range", row)

    def test_an_own_function_with_no_reference_can_only_overflow(self):
        fixes = [finding["fix"] for finding in result_of(SUBJECT)["findings"] if finding["op"] == "case_range"]
        self.assertTrue(fixes and all("may overflow" in fix for fix in fixes), fixes)

    def test_a_result_that_does_not_fit_is_shown_with_no_size_of_error(self):
        finding = next(x for x in result_of(SUBJECT)["findings"] if x["check"] == "overflow")
        shown = self.run_program(["sh", "-c", finding["replay"]]).stdout
        self.assertIn("right   a number beyond the range of its type\n  seen", shown)

    def test_a_finding_of_an_own_function_replays(self):
        self.assert_replays(next(x for x in result_of(SUBJECT)["findings"] if x["op"] == "narrowed"))

    def test_integer_findings_replay_from_a_file_that_has_float_checks(self):
        self.assert_replays(next(x for x in result_of(SUBJECT)["findings"] if x["op"] == "orient_2d"))
        done = self.tool(1, "audit", SUBJECT, "--op", "cross", "--cases", "100", "--json", "-")
        self.assert_replays(json.loads(done.stdout)["findings"][0])

        (self.folder / "float.jsonl").write_text('{"op":"gap_float","type":"f32","in":{"a":[1,2]}}\n')
        done = self.tool(2, "audit", SUBJECT, "--contract", "exact", "--input", "float.jsonl")
        self.assertIn("gap_float has none", done.stderr)


class Versions(ToolTest):
    def test_a_reference(self):
        self.assertIs(row_of("cross")["proof"]["compared"][0]["same"], True)
        slip, = row_of("rare_slip")["proof"]["compared"]
        self.assertIs(slip["same"], False)
        a, b = slip["witness"]["a"], slip["witness"]["b"]
        self.assertEqual((a[0], b[0] - a[1], slip["other_got"]["result"]), (321, 99, 0))
        self.assertEqual(slip["got"]["result"], a[0] * b[1] - a[1] * b[0])

    def test_a_cast_in_a_reference_is_not_ignored(self):
        for op, words in {"unsigned_reference": "negative number as unsigned", "narrow_reference": "narrowing"}.items():
            compared, = row_of(op)["proof"]["compared"]
            self.assertIsNone(compared["same"], compared)
            self.assertIn(words, compared["reason"])
        self.assertIs(row_of("harmless_cast")["proof"]["compared"][0]["same"], True)

    def test_own_float_versions(self):
        run = (SUBJECT, "--op", "cross,near,gap,third", "--against", "f32")
        self.assertTrue(rows_of(*run)["gap", "i32"]["proof"]["compared"][0]["may_decline"])
        third, = rows_of(*run)["third", "i32"]["proof"]["compared"]
        self.assertEqual([third[key] for key in ("same", "rounds_quotient", "may_decline")], [True, True, False])
        self.assertTrue(rows_of(*run)["third_float", "f32"]["proof"]["rounds_quotient"])
        self.assertFalse(rows_of(*run)["cross_float", "f32"]["proof"]["rounds_quotient"])
        self.assertEqual(rows_of(*run)["cross_float", "f32"]["proved_range"], 2896)
        self.assertIs(rows_of(*run)["cross", "i32"]["proof"]["compared"][1]["same"], True)
        witness = rows_of(*run)["near", "i32"]["proof"]["compared"][0]["witness"]
        self.assertEqual(abs(witness["a"][1] - witness["b"][1]), 4)
        self.assertIn(("near", "equivalence"), [(x["op"], x["check"]) for x in result_of(*run)["findings"]])


class Builds(ToolTest):
    def write(self, body):
        (self.folder / "small.cpp").write_text(ONE_FUNCTION % body)

    def row(self, **environment):
        done = self.run_program(["plumbline", "equiv", "small.cpp", *QUICK, "--json", "-"], **environment)
        return json.loads(done.stdout)["results"][0]

    def test_code_that_clang_reads_otherwise_is_not_proved(self):
        self.write("#ifndef __clang__\nif (x == 123456) return x * x;\n#endif\nreturn x;")
        row = self.row(CXX="g++")
        self.assertEqual((row["proved_range"], row["proof"]["at"]["line"]), (None, 4))

    def test_a_proof_for_another_compiler_says_that_it_assumes_the_order_of_evaluation(self):
        # Only from right to left, as g++ goes, does the product overflow.
        self.write("int calls = 0; const auto next = [&] { return calls++; };\n"
                   "const auto first = [](int a, int) { return a; };\n"
                   "return x == 123456 ? first(next(), next()) * x * x : 0;")
        run = ["plumbline", "equiv", "small.cpp", *QUICK]
        for compiler, assumes in (("g++", True), ("clang++", False)):
            report = self.run_program(run, CXX=compiler).stdout
            self.assertIn("proved: nothing overflows", report)
            self.assertEqual("assumes that the code does not depend on the order" in report, assumes, report)
            self.assertIs(self.row(CXX=compiler)["proof"]["assumes_order"], assumes)

    def test_a_constant_that_only_a_warning_shows_to_overflow_is_refused(self):
        for area in ["int area = side * side", "int area = side << 17", "short area = side"]:
            self.write(f"static const int side = 50000; static const {area};\nreturn x < area;")
            self.assertIn("a constant expression overflows, at small.cpp:3",
                          self.tool(3, "equiv", "small.cpp", *QUICK).stderr)

    def test_a_baseline_fails_when_the_range_shrinks(self):
        known = ["equiv", "small.cpp", *QUICK, "--baseline", "known.json"]
        (self.folder / "known.json").write_text((ROOT / "tests/cli/stored/baseline.json").read_text())
        released = json.loads(self.read("known.json"))["findings"]

        self.write("return static_cast<short>(x * 2);")
        self.tool(1, *known)
        self.tool(0, *known, "--update-baseline")
        self.tool(0, *known)
        self.tool(0, "audit", "--op", "orient_2d", "--cases", "10", "--baseline", "known.json", "--update-baseline")
        stored = json.loads(self.read("known.json"))
        self.assertEqual([entry["range"] for entry in stored["ranges"]], [16383])
        self.assertCountEqual(stored["findings"], released)

        self.write("return static_cast<short>(x * 4);")
        self.assertIn("has a smaller range: 8191, by a proof, where the baseline has 16383", self.tool(1, *known).stdout)

    def test_a_subject_without_source_is_searched(self):
        run = ["equiv", "--op", "incircle_2d,convex_hull_2d,point_in_polygon_2d", "--type", "i32"]
        for row in json.loads(self.tool(0, *run, *QUICK, "--json", "-").stdout)["results"]:
            self.assertEqual((row["proved_range"], row["safe_range"]), (None, 2**31 - 1))
        self.assertEqual(self.tool(0, *run, "--grid", "2").stdout.count("grid, -1 to 0: all 256 inputs"), 3)


if __name__ == "__main__":
    unittest.main()
