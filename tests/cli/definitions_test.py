"""Operations that a subject defines in its greeting."""

import json
import re
import sys
import unittest

from subjects.defining import CENTER, DEFINITIONS
from tool import ROOT, ToolTest

SUBJECT = ["--", sys.executable, "-S", str(ROOT / "tests/cli/subjects/defining.py")]
NORMAL = ["--op", "unit_normal", "--cases", "200"]


def field(role, name="x", **members):
    return {"name": name, "role": role, **members}


class Defined(ToolTest):
    def test_a_nan_is_found_shrunk_drawn_and_replayed(self):
        result = self.audit(1, *NORMAL, "--html", "r.html", *SUBJECT)
        finding, = result["findings"]
        self.assertEqual(finding["symptom"], "gives NaN")
        points = {tuple(point) for point in finding["case"]["in"].values()}
        self.assertLessEqual({x for point in points for x in point}, {-1, 0, 1})
        self.assertEqual(len(points), 3)
        self.assert_replays(finding)

        row, = result["results"]
        self.assertEqual((row["passed"], row["skipped_for"]), (0, {"no_oracle": 200 - row["failed"]}))
        self.assertEqual(row["regimes"]["random"]["failed"], 0)
        self.assertEqual(row["regimes"]["collinear"]["failed"], row["regimes"]["collinear"]["cases"])

        page = self.read("r.html")
        self.assertIn("got: NaN", re.search('(?s)<figure class="points">.*?</figure>', page).group())
        self.assertEqual(self.tool(1, "report", "-", "--html", "-", stdin=json.dumps(result)).stdout, page)

    def test_a_crash_at_the_end_of_a_range_shrinks_to_the_shortest_list(self):
        result = self.audit(1, "--op", "pick*", "--regime", "special_numbers", "--cases", "20", *SUBJECT)
        finding, = result["findings"]
        self.assertEqual((finding["class"], finding["case"]["in"]), ("crash", {"points": [[0, 0]], "share": 1}))

    def test_replies_that_cannot_be_compared_make_no_clean_run(self):
        done = self.tool(3, "audit", *NORMAL, "--regime", "random", *SUBJECT)
        self.assertIn("200 cases with no exact answer to compare with", done.stdout)

    def test_they_follow_the_built_in_operations_in_the_order_of_the_greeting(self):
        result = self.audit(1, "--regime", "random", "--cases", "9", "--jobs", "2", *SUBJECT)
        self.assertEqual([row["op"] for row in result["results"]], ["orient_2d", "unit_normal", "pick_point"])

    def test_eval_takes_their_cases(self):
        case = {"op": "pick_point", "type": "f64", "in": {"points": [[1, 2], [3, 4]], "share": 0.5}}
        done = self.tool(0, "eval", "--op", "pick_point", *SUBJECT, stdin=json.dumps(case))
        self.assertEqual(done.stdout, '{"out":{"point":[3,4]}}\n')

    def test_a_misspelt_name_gets_a_hint(self):
        self.assertIn('did you mean "unit_normal"', self.tool(2, "audit", "--op", "unit_norm", *SUBJECT).stderr)

    def test_a_polygon_shrinks_to_a_simple_one_and_is_drawn_closed(self):
        subject = [*SUBJECT, json.dumps([CENTER])]
        finding, = self.audit(1, "--op", "centerof", "--cases", "60", "--html", "r.html", *subject)["findings"]
        self.assertEqual((finding["op"], len(finding["case"]["in"]["outline"])), ("CenterOf", 6))
        self.assertEqual(finding["roles"]["in"], {"outline": "polygon"})
        self.assertIn("std::system", finding["test"])
        self.assertIn("center is drawn as points", self.read("r.html"))
        self.assert_replays(finding)

        crossed = {**finding["case"], "in": {"outline": [[0, 0], [1, 1], [1, 0], [0, 1]]}}
        row, = self.audit(3, "--input", "-", *subject, stdin=json.dumps(crossed))["results"]
        self.assertEqual(row["skipped_for"], {"precondition": 1})

    def test_merged_shards_equal_the_whole_run(self):
        self.tool(0, "audit", *NORMAL, "--baseline", "known.json", "--update-baseline", *SUBJECT)
        for status, baseline in [(1, []), (0, ["--baseline", "known.json"])]:
            whole = self.audit(status, *NORMAL, *baseline, *SUBJECT)
            for shard in "12":
                self.run_program(["plumbline", "audit", *NORMAL, *baseline, "--shard", f"{shard}/2",
                                  "--json", f"{shard}.json", *SUBJECT])
            self.assertEqual(json.loads(self.tool(status, "merge", "1.json", "2.json", "--json", "-").stdout), whole)

    def test_merge_keeps_a_cause_and_the_branches_that_no_shard_reached(self):
        cause = {"kind": "rounding", "lines": [{"file": "a.hpp", "line": 4, "text": "b - c"}]}
        for shard, unreached in [("1", ["a", "b"]), ("2", ["b", "c"])]:
            result = self.audit(1, *NORMAL, "--shard", f"{shard}/2", *SUBJECT)
            state = result["shard"]["state"]
            state["rows"][0]["unreached"] = unreached
            state["findings"][0]["cause"] = cause
            state["findings"][0]["smallest"]["fault"]["check"] = "holds every point"
            (self.folder / f"{shard}.json").write_text(json.dumps(result))
        merged = json.loads(self.tool(1, "merge", "1.json", "2.json", "--json", "-").stdout)
        self.assertEqual(merged["results"][0]["unreached_branches"], ["b"])
        self.assertEqual([(f["check"], f["cause"]) for f in merged["findings"]], [("holds every point", cause)])

    def test_a_baseline_keeps_what_it_cannot_read_until_an_update_accepts_the_change(self):
        known = ["--cases", "40", "--regime", "collinear", "--baseline", "known.json"]
        self.tool(0, "audit", *known, "--update-baseline", *SUBJECT, json.dumps(DEFINITIONS[:1]))
        stored = self.read("known.json").replace('"reason": ""', '"reason": "flat"')
        (self.folder / "known.json").write_text(stored)

        self.tool(0, "audit", "--op", "orient_2d", *known, "--update-baseline", *SUBJECT, "[]")
        self.assertEqual(self.read("known.json"), stored)
        lost = self.audit(1, "--cases", "40", "--baseline", "known.json", *SUBJECT, "[]")["findings"][-1]
        self.assertEqual((lost["op"], lost["class"]), ("unit_normal", "missing"))

        changed = json.dumps([{**DEFINITIONS[0], "out": [field("vector", "normal", shape=[3])]}])
        self.assertIn("unit_normal f64 have changed", self.tool(1, "audit", *known, *SUBJECT, changed).stdout)
        self.tool(0, "audit", *known, "--update-baseline", *SUBJECT, changed)
        entry, = [e for e in json.loads(self.read("known.json"))["findings"] if "fields" in e]
        self.assertEqual(entry["reason"], "flat")
        self.assertIn("normal:vector[3]", entry["fields"])

        self.tool(0, "audit", "--cases", "40", "--baseline", "known.json", "--update-baseline", *SUBJECT, "[]")
        self.assertNotIn("unit_normal", self.read("known.json"))

    def test_ops_lists_what_the_subject_offers(self):
        listed = self.tool(0, "ops", *SUBJECT).stdout
        self.assertEqual(re.findall(r"(?m)^\w+", listed), ["orient_2d", "unit_normal", "pick_point"])
        self.assertIn("points:point share:parameter", listed)

    def test_generated_cases_are_those_of_an_audit_and_can_be_answered_offline(self):
        failed = self.audit(1, *NORMAL, *SUBJECT)["results"][0]["failed"]
        cases = self.tool(0, "generate", *NORMAL, *SUBJECT).stdout
        self.assertEqual(self.audit(1, "--input", "-", *SUBJECT, stdin=cases)["results"][0]["failed"], failed)

        questions = self.tool(0, "generate", "--offline", *NORMAL, *SUBJECT).stdout
        greeting, *replies = self.run_program(SUBJECT[1:], questions).stdout.splitlines()
        answers = [json.dumps({**json.loads(q), **json.loads(r)}) for q, r in zip(questions.splitlines(), replies)]
        result = self.audit(1, "recorded", "--op", "unit_normal", "--input", "-",
                            stdin="\n".join([greeting, *answers, '{"end":true,"unbound":0}']))
        self.assertEqual(result["results"][0]["failed"], failed)

    def test_a_bad_definition_is_refused_with_its_cause(self):
        for change, cause in [
            ({"name": "orient_2d"}, 'defines "orient_2d": there is already an operation of this name'),
            ({"name": "pick_point"}, "there is already an operation of this name"),
            ({"name": "a/b"}, "letters, digits and underscores"),
            ({"name": "Pick_Point"}, "there is already an operation of this name"),
            ({"in": [field("numbers", shape=[5])]}, "only an output has the role numbers"),
            ({"out": [field("numbers", shape=[65])]}, "the role numbers takes one size, 1 to 64"),
            ({"in": [field("point", shape=[[2, 9], 2], polygon=True)]}, "polygon: expected a list of 3 or more"),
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
