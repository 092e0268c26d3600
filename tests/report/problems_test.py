"""Findings as problems: their groups, rank, words, units, examples and fixes."""

import json
import math
import unittest

from pages import tube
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
        self.assertEqual(finding["symptom"], f"is off by {degrees:.0f} degrees in its output q for ordinary input")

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
        self.assertNotIn("a value for kind", long)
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

    def test_every_report_states_a_tolerance_and_a_world(self):
        self.tool(0, "audit", "textbook", *ops("quat_from_axis_angle"), *FEW, "--tolerance", "10", "--world", "1:100",
                  "--json", "r.json")
        for form in ([], ["--markdown", "-"], ["--html", "-"], ["--sarif", "-"], ["--junit", "-"]):
            self.assertRegex(self.tool(0, "report", "r.json", *form).stdout, "tolerance 10 was accepted")
            self.assertIn("outside the world 1:100", self.tool(0, "report", "r.json", *form).stdout)

    def test_a_wrong_formula_is_one_problem_and_gets_no_special_remedy(self):
        unsquared = """lambda o, d, center, radius: (lambda a, b, c: next((
            t for t in ((-b + s * math.sqrt(max(b * b - a * c, 0))) / a for s in (-1, 1))
            if t >= 0 and b * b >= a * c), None))(
            sum(x * x for x in d), sum((p - q) * x for p, q, x in zip(o, center, d)),
            sum((p - q) ** 2 for p, q in zip(o, center)) - radius)"""
        only, = problems_of(self.audit(1, "--cases", "600", *self.bound("ray_sphere_3d", unsquared)))
        self.assertRegex(only[0]["fix"], "^It is wrong on plain input.*fixed epsilon")
        self.assertNotIn("cancels", only[0]["fix"])

        formula, *rest = problems_of(self.audit(1, "textbook", *ops("polytope_corners"), "--type", "f32"))
        self.assertRegex(formula[0]["fix"], "^It is wrong on plain input")
        self.assertNotIn("corners", {finding["check"] for finding in formula})
        self.assertRegex(rest[0][0]["fix"], "^The usual remedy: A rounded corner")
        self.assertNotRegex(json.dumps(rest), "gives 1 corners")

    def recorded(self, op, kind, given, out, *options):
        line = json.dumps({"op": op, "type": kind, "in": given, "out": out})
        return self.tool(1, "audit", "recorded", "--input", "-", *options, stdin=line).stdout

    def test_only_products_that_can_leave_the_type_are_said_to_overflow(self):
        def report(kind, size):
            return self.recorded("orient_2d", kind, {"a": [size, size], "b": [-size, -size], "c": [0, 0]}, {"sign": 1})

        self.assertEqual(["may overflow" in report(*case) for case in [("i32", 80), ("i32", 10**6), ("i64", 10**6)]],
                         [False, True, False])

    def test_the_error_of_a_rule_says_what_it_measures(self):
        wedge = [[-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0], [0.0078125, 1, 1, -1]]
        report = self.recorded("polytope_corners", "f32", {"planes": wedge},
                               {"corners": [[0, 0, 0], [0, 1, 0], [0, 0, 1], [128, 32, 0]]})
        self.assertRegex(report, r"error   0.707 units from a plane of the missing corner, 0.6% of the scene")

    def test_a_label_fits_all_the_cases_that_it_counts(self):
        self.tool(1, "audit", "textbook", *ops("fabrik", "skin_vertex"), "--type", "f32", "--json", "r.json")
        result = json.loads(self.read("r.json"))
        near = {found["harm"]["input"] for found in result["findings"] if found["input_class"].startswith("near")}
        self.assertTrue(near and "everyday" not in near, near)

        best, other = result["findings"][:2]
        best.update(count=3, harm={**best["harm"], "input": "everyday"})
        other.update(count=9, problem=best["problem"], harm={**other["harm"], "input": "special"})
        report = self.tool(1, "report", "-", stdin=json.dumps({**result, "findings": [best, other]})).stdout
        self.assertRegex(report, r"fails 12 of .*, 3 of them on everyday input")

    def test_large_and_plain_numbers_are_readable(self):
        for place, text in [(1430, "off by 1430 units"), (1.51e18, "off by 1.51e18 units")]:
            self.assertIn(text, self.recorded("plane_point", "f64", {"plane": [1, 0, 0, 0]}, {"point": [place, 0, 0]},
                                              "--contract", "exact"))
        self.assertIn("off by 2 in a component of its output q", self.recorded(
            "quat_from_axis_angle", "f64", {"axis": [0, 0, 1], "angle": 0}, {"q": [0, 0, 0, 3]}))

    def test_a_list_of_the_wrong_length_is_described_in_english(self) -> None:
        square = [[0, 0], [2, 0], [2, 2], [0, 2]]
        for hull, words in [(square[:3], "gives 3 items in hull instead of 4"),
                            (square[:1], "gives 1 item in hull instead of 4")]:
            self.assertIn(words, self.recorded("convex_hull_2d", "f64", {"points": square}, {"hull": hull},
                                               "--contract", "exact"))

    def test_the_worst_error_is_given_only_if_it_reads_differently(self) -> None:
        line = '{"op":"plane_point","type":"f64","in":{"plane":[1,0,0,-1]},"out":{"point":[2,0,0]}}'
        result = self.audit(1, "recorded", "--input", "-", stdin=line)
        finding, = result["findings"]
        finding["harm"].update(size=7, share=1)
        for share, ending in [(1, ""), (5, "; at worst 5 times the size of the scene")]:
            finding["worst"]["harm"].update(size=1e7, share=share)
            self.assertIn(f"error   7 units, 100% of the scene{ending}\n",
                          self.tool(1, "report", "-", stdin=json.dumps(result)).stdout)

    def test_an_old_result_does_not_call_a_kind_untested(self):
        old = json.loads((ROOT / "tests/cli/stored/shard2.json").read_text())
        old["notes"] = [f"a f32 never gave {outputs}, so that was not tested." for outputs in ("kind", "kind, t")]
        report = self.tool(1, "report", "-", stdin=json.dumps(old)).stdout
        self.assertEqual([line for line in report.splitlines() if "never gave" in line],
                         ["a f32 never gave t, so that was not tested."])

    def test_a_model_has_one_verdict_in_every_report(self):
        model = json.loads(tube(5, 8))
        (self.folder / "arm.gltf").write_text(json.dumps(model))
        report = self.tool(1, "rig", "arm.gltf", "--cases", "2", "--markdown", "-").stdout
        self.assertIn("**1 fault in the model, and 0 findings in the code that skins it.**", report)
        self.assertIn("seen    in 8 vertices", report)
        self.assertNotIn("given cases", report)

        (self.folder / "bare.gltf").write_text('{"asset": {"version": "2.0"}, "nodes": [{}]}')
        for form in ("--markdown", "--html"):
            report = self.tool(0, "rig", "bare.gltf", form, "-").stdout
            self.assertIn("The model has 0 faults. No skinning code was checked.", report)
            self.assertNotIn("Nothing was checked", report)


if __name__ == "__main__":
    unittest.main()
