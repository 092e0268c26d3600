"""Findings as problems: their groups, rank, words, units, examples and fixes."""

import json
import math
import unittest

from tool import ROOT, ToolTest, program

FEW = ["--type", "f32", "--cases", "400"]


def ops(*names):
    return [word for name in names for word in ("--op", name)]


def problems_of(result):
    problems = {}
    for finding in result["findings"]:
        problems.setdefault(finding["problem"], []).append(finding)
    return list(problems.values())


class Problems(ToolTest):
    def test_everyday_faults_lead_and_each_cause_is_one_problem(self):
        result = self.audit(1, "textbook", *ops("segment_test_2d", "quat_from_axis_angle", "line_closest_3d"),
                            "--type", "f32", "--type", "f64", "--cases", "1500")
        turn, *others = problems_of(result)
        self.assertEqual({(found["op"], found["type"]) for found in turn},
                         {("quat_from_axis_angle", "f32"), ("quat_from_axis_angle", "f64")})
        self.assertNotIn("quat_from_axis_angle", {found[0]["op"] for found in others})
        self.assertLessEqual(len(others), 4)

        kinds = [found[0]["harm"]["input"] for found in (turn, *others)]
        self.assertEqual(kinds, sorted(kinds, key=["everyday", "special", "near_degenerate"].index))
        self.assertEqual(len(set(kinds)), 3)

        collinear = next(found for found in others if found[0]["op"] == "segment_test_2d")
        self.assertLessEqual({"overlap", "end_to_end"}, {found["input_class"] for found in collinear})
        self.assertRegex(collinear[0]["fix"], r"collinear.* plumbline::segment_test_2d\.$")

    def test_a_wrong_turn_is_in_degrees(self):
        finding = self.audit(1, "textbook", *ops("quat_from_axis_angle"), *FEW)["findings"][0]
        cosine = abs(sum(a * b for a, b in zip(finding["got"]["q"], finding["exact"]["q"])))
        degrees = math.degrees(2 * math.acos(cosine))
        self.assertAlmostEqual(finding["harm"]["size"], degrees, 2)
        self.assertEqual(finding["symptom"], f"is off by {degrees:.0f} degrees in q for ordinary input")

    def test_an_error_in_t_is_in_world_units(self):
        line = '{"op":"ray_sphere_3d","type":"f64","in":{"o":[0,0,0],"d":[8,0,0],"center":[20,0,0],"radius":5},' \
               '"out":{"kind":"hit","t":2}}'
        finding, = self.audit(1, "recorded", "--input", "-", stdin=line)["findings"]
        self.assertEqual(finding["error"], 0.125)
        self.assertEqual([finding["harm"][key] for key in ("size", "unit", "share")], [1, "world", 0.05])
        self.assertIn("error   1 unit, 5.0% of the scene\n", self.tool(1, "audit", "recorded", "--input", "-",
                                                                      stdin=line).stdout)

    def test_a_headline_agrees_with_its_case(self):
        def symptom(op, given, out):
            line = json.dumps({"op": op, "type": "f64", "in": given, "out": out})
            finding, = self.audit(1, "recorded", "--input", "-", stdin=line)["findings"]
            return finding["input_class"], finding["symptom"].split(" for ")[-1]

        def inverse(corner):
            return symptom("matrix_inverse", {"matrix": [[1, 2, 3], [4, 5, 6], [7, 8, corner]]},
                           {"matrix": [["nan"] * 3] * 3})

        def chain(*places):
            joints = [[x, 0] for x in places]
            return symptom("fabrik", {"joints": joints, "target": [2, 0], "iterations": 32, "tolerance": 0.001},
                           {"joints": joints})

        self.assertEqual(inverse(9.001), ("ordinary", "a nearly singular matrix"))
        self.assertEqual(inverse(-9), ("ordinary", "ordinary input"))
        self.assertEqual(chain(0, 3, 1), ("straight", "a chain folded along the line to its target"))
        self.assertEqual(chain(0, 2.5, 5), ("straight", "a straight chain aimed at its target"))

    def test_shrinking_leaves_a_box_its_size_and_a_ray_its_length(self):
        miss = self.bound("ray_box_3d", "lambda **case: None")
        through = next(found for found in self.audit(1, "--regime", "random", "--cases", "50", *miss)["findings"]
                       if found["input_class"] == "through")
        self.assertNotEqual(through["case"]["in"]["min"], through["case"]["in"]["max"])
        self.assertEqual(through["harm"]["input"], "everyday")

        for finding in self.audit(1, "textbook", *ops("ray_intersect_2d"), *FEW)["findings"]:
            self.assertNotIn(0, [finding["case"]["in"].get(limit) for limit in ("s_max", "t_max")])
            self.assertGreaterEqual(finding["worst"]["error"], finding["error"])

    def test_the_default_report_is_short_and_verbose_has_the_rest(self):
        self.tool(1, "audit", "textbook", *ops("*_2d", "three*", "line*", "quat*"), *FEW, "--json", "r.json")
        result = json.loads(self.read("r.json"))
        short, long = (self.tool(1, "report", "r.json", *more).stdout for more in ([], ["--verbose"]))

        self.assertLess(len(short.splitlines()), 100)
        self.assertEqual(["undecided" in short, "undecided" in long], [False, True])
        self.assertNotIn("never gave kind", long)
        for best, *_ in problems_of(result):
            self.assertIn(f"{best['op']} f32: {best['symptom']}\n", short)
        for finding in result["findings"]:
            self.assertIn(finding["test"], long)

    def test_a_run_names_the_operations_that_are_not_bound(self):
        result = self.audit(0, *ops("orient_?d"), "--regime", "grid", "--cases", "20", *self.bound(
            "orient_2d", "lambda a, b, c: (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])"))
        self.assertIn("mine has no function for orient_3d.", result["not_tested"])

    def test_a_crash_leads_and_has_a_fix_of_its_own(self):
        finding = self.audit(1, *ops("orient_2d"), "--cases", "200", *program("mine", "crash"))["findings"][0]
        self.assertEqual(finding["class"], "crash")
        self.assertIn("debugger", finding["fix"])

    def test_a_result_with_no_problems_is_grouped_all_the_same(self):
        old = json.loads((ROOT / "tests/cli/stored/shard2.json").read_text())
        finding = old["findings"][0]
        self.assertNotIn("problem", finding)
        old["findings"] = [finding, {**finding, "id": "another", "input_class": "another"}]
        self.assertIn("1 problem in 2 findings", self.tool(1, "report", "-", stdin=json.dumps(old)).stdout)


if __name__ == "__main__":
    unittest.main()
