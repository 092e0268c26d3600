"""Leaks between triangles, and the conventions that a ray test may follow."""

import json
import pathlib
import sys
import unittest

from tool import BIN, ToolTest

SUBJECT = pathlib.Path(__file__).with_name("rays.py")


def subject(function, *conventions):
    return ["--", sys.executable, "-B", str(SUBJECT), function, *conventions]


def checks(result):
    return {finding["check"] for finding in result["findings"]}


class Leaks(ToolTest):
    def test_the_plain_test_leaks_and_shows_the_triangles(self):
        result = self.audit(1, "--regime", "shared_edge", "--cases", "1000", *subject("plain_triangle"))
        leak = next(finding for finding in result["findings"] if finding["check"] == "watertight")
        self.assertEqual(leak["got"], {"kind": "none"})
        self.assertEqual([call["got"]["kind"] for call in leak["related"]], ["none"] * 5 + ["point"])
        self.assert_replays(leak)

    def test_the_watertight_method_has_no_leak_and_misses_no_edge(self):
        result = self.audit(0, "--op", "ray_triangle_3d", "--regime", "shared_edge,through_edge,through_corner,grid",
                            "--cases", "5000", "--", str(BIN / "sound_subject"))
        for row in result["results"]:
            self.assertGreater(row["relations_applied"]["watertight"], 100)

    def test_an_edge_may_be_left_to_the_neighbour(self):
        row, = self.audit(0, "--regime", "through_edge,through_corner", "--cases", "600", *subject("half_open_triangle"))["results"]
        self.assertGreater(row["excused"], 100)

    def test_open_edges_leak_until_they_are_declared(self):
        options = ["--regime", "through_edge,through_corner", "--cases", "600"]
        self.assertEqual(checks(self.audit(1, *options, *subject("open_triangle"))), {"watertight", "convention"})
        self.audit(0, *options, *subject("open_triangle", "open_edges"))


class Conventions(ToolTest):
    FOLLOWED = {"sphere_zero": "inside_zero", "sphere_negative": "inside_negative", "sphere_outside": "one_sided",
                "sphere_open": "open_edges", "box_exit": "inside_exit", "box_negative": "inside_negative",
                "box_outside": "one_sided", "box_open": "open_edges", "front_triangle": "one_sided",
                "back_triangle": "one_sided_clockwise"}

    def test_each_is_one_finding_that_names_it_and_none_once_declared(self):
        for function, convention in self.FOLLOWED.items():
            with self.subTest(function):
                finding, = self.audit(1, "--cases", "600", *subject(function))["findings"]
                self.assertEqual(finding["check"], "convention")
                self.assertTrue(finding["symptom"].endswith("declare the convention " + convention), finding["symptom"])

                row, = self.audit(0, "--cases", "600", *subject(function, convention))["results"]
                self.assertEqual(row["conventions"], [convention])

    def test_a_function_is_held_to_what_it_declares(self):
        self.assertEqual(checks(self.audit(1, "--cases", "600", *subject("sphere_zero", "inside_negative"))), {"value"})

    def test_a_convention_hides_no_other_fault(self):
        result = self.audit(1, "--cases", "1000", *subject("sphere_zero_with_epsilon"))
        self.assertEqual(checks(result), {"convention", "kind"})
        for finding in result["findings"]:
            self.assertIn(finding["symptom"], self.run_program(["sh", "-c", finding["replay"]]).stdout)

    def test_missing_everything_is_no_convention(self):
        self.assertEqual(checks(self.audit(1, "--cases", "300", *subject("blind_triangle"))), {"kind"})

    def test_shards_keep_the_declaration(self):
        words = ["--cases", "600", *subject("sphere_zero", "inside_negative")]
        for shard in "12":
            self.run_program(["plumbline", "audit", "--shard", shard + "/2", "--json", shard + ".json", *words])
        merged = json.loads(self.tool(1, "merge", "1.json", "2.json", "--json", "-").stdout)
        self.assertEqual([f["exact"] for f in merged["findings"]], [f["exact"] for f in self.audit(1, *words)["findings"]])

    def test_a_baseline_that_lists_the_symptoms_still_holds(self):
        baseline = pathlib.Path(__file__).with_name("one_sided_baseline.json")
        result = self.audit(0, "--cases", "600", "--baseline", str(baseline), *subject("front_triangle"))
        self.assertEqual(result.get("fixed", []), [])

    def test_a_wrong_declaration_is_refused_with_the_choices(self):
        done = self.tool(3, "audit", *subject("sphere_zero", "inside"))
        self.assertIn('ray_sphere_3d has no convention "inside"; use one of inside_exit, inside_zero', done.stderr)
        done = self.tool(3, "audit", *subject("sphere_zero", "inside_zero", "one_sided"))
        self.assertIn("cannot follow both inside_zero and one_sided", done.stderr)


if __name__ == "__main__":
    unittest.main()
