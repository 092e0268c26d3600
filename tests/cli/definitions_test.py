"""Operations that a subject defines in its greeting."""

import json
import re
import sys
import unittest

from defining import DEFINITIONS
from tool import ROOT, ToolTest

SUBJECT = ["--", sys.executable, "-S", str(ROOT / "tests/cli/defining.py")]
NORMAL = ["--op", "unit_normal", "--cases", "200"]


def field(role, name="x", **members):
    return {"name": name, "role": role, **members}


class Defined(ToolTest):
    def test_a_nan_is_found_shrunk_drawn_and_replayed(self):
        result = self.audit(1, *NORMAL, "--html", "r.html", *SUBJECT)
        finding, = result["findings"]
        self.assertEqual(finding["symptom"], "gives NaN for valid input")
        self.assertLessEqual({x for point in finding["case"]["in"].values() for x in point}, {0, 1})
        self.assert_replays(finding)

        row, = result["results"]
        self.assertEqual((row["passed"], row["skipped_for"]), (0, {"no_oracle": 200 - row["failed"]}))
        self.assertEqual(row["regimes"]["random"]["failed"], 0)
        self.assertEqual(row["regimes"]["collinear"]["failed"], row["regimes"]["collinear"]["cases"])

        page = self.read("r.html")
        self.assertIn("got: NaN", re.search('(?s)<figure class="points">.*?</figure>', page).group())
        self.assertEqual(self.tool(1, "report", "-", "--html", "-", stdin=json.dumps(result)).stdout, page)

    def test_a_crash_at_the_end_of_a_range_shrinks_to_the_shortest_list(self):
        result = self.audit(1, "--op", "pick*", "--regime", "special_numbers", "--cases", "12", *SUBJECT)
        finding, = result["findings"]
        self.assertEqual((finding["class"], finding["case"]["in"]), ("crash", {"points": [[0, 0]], "share": 1}))

    def test_replies_that_cannot_be_compared_make_no_clean_run(self):
        done = self.tool(3, "audit", *NORMAL, "--regime", "random", *SUBJECT)
        self.assertIn("200 cases with no NaN, and no exact answer to compare with", done.stdout)

    def test_they_follow_the_built_in_operations_in_the_order_of_the_greeting(self):
        result = self.audit(1, "--regime", "random", "--cases", "9", "--jobs", "2", *SUBJECT)
        self.assertEqual([row["op"] for row in result["results"]], ["orient_2d", "unit_normal", "pick_point"])

    def test_eval_takes_their_cases(self):
        case = {"op": "pick_point", "type": "f64", "in": {"points": [[1, 2], [3, 4]], "share": 0.5}}
        done = self.tool(0, "eval", "--op", "pick_point", *SUBJECT, stdin=json.dumps(case))
        self.assertEqual(done.stdout, '{"out":{"point":[3,4]}}\n')

    def test_a_misspelt_name_gets_a_hint(self):
        self.assertIn('did you mean "unit_normal"', self.tool(2, "audit", "--op", "unit_norm", *SUBJECT).stderr)

    def test_what_cannot_store_a_definition_refuses_it(self):
        for what, words in [("--shard", ["audit", "--shard", "1/2", "--json", "1.json"]),
                            ("--baseline", ["audit", "--baseline", "known.json", "--update-baseline"]),
                            ("equiv", ["equiv"])]:
            self.assertIn(f"{what} takes only built-in ones", self.tool(2, *words, *SUBJECT).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

        greeting = self.run_program(SUBJECT[1:]).stdout
        done = self.tool(2, "audit", "recorded", "--input", "-", stdin=greeting)
        self.assertIn("recorded takes only built-in ones", done.stderr)

    def test_a_bad_definition_is_refused_with_its_cause(self):
        for change, cause in [
            ({"name": "orient_2d"}, 'defines "orient_2d": there is already an operation of this name'),
            ({"name": "pick_point"}, "there is already an operation of this name"),
            ({"name": "a/b"}, "letters, digits and underscores"),
            ({"name": "Normal"}, "in lower case"),
            ({"in": [field("angle", f"x{i}") for i in range(9)]}, "in: expected 1 to 8 fields, found 9"),
            ({"out": []}, "out: expected 1 to 8 fields, found 0"),
            ({"in": [field("piont")]}, 'in "x": unknown role "piont"; did you mean "point"?'),
            ({"in": [field("angle"), field("length")]}, "two fields have this name"),
            ({"in": [field("point")]}, "the role point takes a shape of length 1, or 2 for a list"),
            ({"in": [field("point", shape=[4])]}, "the role point takes one size, 2 or 3"),
            ({"in": [field("transform", shape=[3, 4])]}, "the role transform takes one size"),
            ({"in": [field("angle", shape=[[5, 4]])]}, "shape: expected a size, or [MIN,MAX]"),
            ({"in": [field("point", shape=[2]), field("plane", "y", shape=[4])]}, "all in 2D or all in 3D"),
            ({"in": [field("angle", range=[1, 0])]}, "range: it holds no angle"),
            ({"in": [field("length", range=[-2, -1])]}, "range: it holds no length"),
            ({"in": [field("flag", range=[0, 1])]}, "range: only a length"),
            ({"out": [field("angle"), field("kind", "kind")]}, "a kind must be the first output"),
            ({"out": [field("flag", "crash")]}, "no output can have this name"),
        ]:
            definitions = json.dumps([{**DEFINITIONS[0], **change}, DEFINITIONS[1]])
            self.assertIn(cause, self.tool(3, "audit", *SUBJECT, definitions).stderr)


if __name__ == "__main__":
    unittest.main()
