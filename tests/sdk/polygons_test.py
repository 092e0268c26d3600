"""Lists of rings, and a bool for a point in a polygon, on every way into and out of the tool."""

import json
import math
import sys
import unittest

from tool import BIN, ROOT, ToolTest

HERE = ROOT / "tests/sdk"
CPP = [str(BIN / "polygons_subject")]
PROGRAMS = [CPP, [sys.executable, "-B", str(HERE / "polygons.py")], ["node", str(HERE / "polygons.mjs")]]
LOCATE = ["--op", "point_in_polygon_2d", "--cases", "400"]

SQUARE = [[0, 0], [9, 0], [9, 9], [0, 9]]
TRIANGLE = [[1, 1], [4, 1], [1, 4]]
PENTAGON = [[5, 5], [8, 5], [8, 7], [7, 8], [5, 8]]


def case(op, **inputs):
    return json.dumps({"op": op, "type": "f64", "in": inputs}) + "\n"


def located(p, holes, polygon=SQUARE):
    return case("point_in_polygon_2d", polygon=polygon, p=p, holes=holes)


RAGGED = (located([2, 2], [TRIANGLE, [], PENTAGON]) + located([6, 6], [[], TRIANGLE, PENTAGON])
          + located([6, 2], [PENTAGON, TRIANGLE]) + located([2, 2], []) + located([2, 2], [[]]))
KINDS = [{"kind": kind} for kind in ("outside", "outside", "inside", "inside", "inside")]
BOOLEANS = "".join(case("polygon_boolean_2d", a=TRIANGLE, b=PENTAGON, operation=operation) for operation in (0, 1))
RINGS = [{"rings": []}, {"rings": [TRIANGLE, [], PENTAGON]}]


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def outs(text):
    return [line["out"] for line in lines(text) if "out" in line and line.get("function") != "one_hole"]


class Rings(ToolTest):
    def test_the_library_and_the_oracle_read_them(self):
        for subject in ("plumbline", "oracle"):
            self.assertEqual(outs(self.tool(0, "eval", subject, stdin=RAGGED).stdout), KINDS)

    def test_each_language_takes_and_gives_them_live_and_offline(self):
        cases = self.tool(0, "generate", "--offline", "--contract", "exact", "--input", "-",
                          stdin=RAGGED + BOOLEANS).stdout
        (self.folder / "cases").write_text(cases)
        right = RAGGED.replace('"in"', '"function": "right", "in"')
        for program in PROGRAMS:
            with self.subTest(program=program[-1]):
                self.assertEqual(outs(self.tool(0, "eval", "--", *program, stdin=right + BOOLEANS).stdout),
                                 KINDS + RINGS)
                self.assertEqual(self.run_program([*program, "--plumbline-answer", "cases", "answers"]).returncode, 0)
                self.assertEqual(outs(self.read("answers")), KINDS + RINGS)

    def test_recorded_calls_keep_them(self):
        right = RAGGED.replace('"in"', '"function": "right", "in"')
        self.run_program(["plumbline", "eval", "--", *CPP], right + BOOLEANS, RECORD_TO="calls")
        self.assertEqual([call["in"] for call in lines(self.read("calls"))],
                         [asked["in"] for asked in lines(RAGGED + BOOLEANS)])
        self.assertEqual(outs(self.read("calls")), KINDS + RINGS)
        self.audit(0, "recorded", "--input", "calls")

    def test_malformed_ones_are_refused_by_place(self):
        for holes, complaint in [(3, r"in.holes: expected an array of rings"),
                                 ([TRIANGLE, 3], r"in.holes\[1\]: expected an array of corners"),
                                 (TRIANGLE, r"in.holes\[0\]\[0\]: expected an array of 2"),
                                 ([TRIANGLE, [[1, 2], [1, 2, 3]]], r"in.holes\[1\]\[1\]: expected an array of 2"),
                                 ([[[1, "x"]]], r"in.holes\[0\]\[0\]\[1\]: "),
                                 ([[]] * 100_001, "in.holes: expected at most 100000 rings")]:
            self.assertRegex(self.tool(2, "audit", "--input", "-", stdin=located([0, 0], holes)).stderr, complaint)


class Findings(ToolTest):
    def test_a_bool_is_blamed_only_for_its_fault_which_shrinks_to_two_holes(self):
        for program in PROGRAMS:
            findings = self.audit(1, *LOCATE, "--", *program)["findings"]
            self.assertEqual({finding["function"] for finding in findings}, {"one_hole"})
            finding = next(each for each in findings if each["input_class"] == "in_hole")
            self.assertEqual([len(hole) for hole in finding["case"]["in"]["holes"]], [3, 3])
        self.assert_replays(finding)

    def test_shards_and_a_baseline_keep_the_holes(self):
        whole = self.audit(1, *LOCATE, "--", *CPP)
        for shard in (1, 2):
            self.run_program(["plumbline", "audit", *LOCATE, "--shard", f"{shard}/2", "--json", f"{shard}.json",
                              "--", *CPP])
        self.assertEqual(json.loads(self.tool(1, "merge", "1.json", "2.json", "--json", "-").stdout), whole)

        self.tool(0, "audit", *LOCATE, "--baseline", "known.json", "--update-baseline", "--", *CPP)
        self.assertIn('"holes"', self.read("known.json"))
        self.assertIn("in the baseline", self.tool(0, "audit", *LOCATE, "--baseline", "known.json", "--", *CPP).stdout)

    def test_the_ulp_map_moves_a_corner_of_a_hole(self):
        near = located([6, 6], [TRIANGLE, [[6.000000000000001, 6], [5, 7], [5, 5]]])
        self.tool(1, "audit", "--input", "-", "--contract", "exact", "--html", "page.html", "--", *CPP, stdin=near)
        self.assertIn('<figure class="ulps">', self.read("page.html"))

    def test_a_long_outline_is_shrunk(self):
        circle = [[4000 + math.cos(i / 500 * math.pi), math.sin(i / 500 * math.pi) - 4000] for i in range(1000)]
        shoelace = "lambda polygon: sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(polygon, polygon[1:] + polygon[:1])) / 2"
        finding, = self.audit(1, "--input", "-", *self.bound("polygon_area_2d", shoelace),
                              stdin=case("polygon_area_2d", polygon=circle))["findings"]
        self.assertLessEqual(len(finding["case"]["in"]["polygon"]), 8)


class Compiled(ToolTest):
    def test_the_copied_test_has_the_holes(self):
        finding, = self.audit(1, str(HERE / "polygons.cpp"), "--input", "-",
                              stdin=located([6, 6], [TRIANGLE, PENTAGON]))["findings"]
        (self.folder / "test.cpp").write_text(finding["test"])
        includes = [f"-I{ROOT}/src/{name}/include" for name in ("math", "ops", "sdk")]
        built = self.run_program(["c++", "-std=c++17", *includes, "test.cpp", "-lgtest", "-lgtest_main", "-pthread"])
        self.assertEqual(built.returncode, 0, built.stderr[:3000])
        output = self.run_program(["./a.out"]).stdout
        self.assertIn("1 FAILED TEST", output)
        self.assertNotIn("exception", output)


class Results(ToolTest):
    def test_python_may_name_the_kind_but_not_number_it(self):
        line = case("point_in_polygon_2d", polygon=SQUARE, p=[0, 1])
        self.audit(0, "--input", "-", *self.bound("point_in_polygon_2d", "lambda **_: 'boundary'"), stdin=line)
        self.tool(3, "audit", "--input", "-", *self.bound("point_in_polygon_2d", "lambda **_: -1"), stdin=line)

    def test_a_python_function_with_no_parameter_for_holes_is_not_sent_them(self):
        cases = located([2, 2], [TRIANGLE]) + case("point_in_polygon_2d", polygon=SQUARE, p=[2, 2])
        row, = self.audit(0, "--input", "-", *self.bound("point_in_polygon_2d", "lambda polygon, p: True"),
                          stdin=cases)["results"]
        self.assertEqual((row["passed"], row["skipped"]), (1, 1))


if __name__ == "__main__":
    unittest.main()
