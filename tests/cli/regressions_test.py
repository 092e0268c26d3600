"""A baseline of known faults must hide no regression, and must not fail unchanged code."""

import concurrent.futures
import json
import re
import shutil
import unittest
from xml.etree import ElementTree

import shards_test
from tool import BIN, ROOT

FLAWED = (ROOT / "tests/cli/subjects/flawed.cpp").read_text()
PLANTED = list(dict.fromkeys(re.findall(r'planted\("(.+?)"\)', FLAWED)))
OPS = sorted({name.split(":")[0] for name in PLANTED})
KNOWN = ["--baseline", "known.json"]
UPDATE = [*KNOWN, "--update-baseline"]
EPSILON = "three_planes: epsilon of 1e-3"
UNBOUND = "orient_2d: no longer bound"
DECLINES = "three_planes: declines everything"


def only(op):
    """A tenth of the usual cases, but for the predicate, whose exact T-junctions are rare."""
    return ["--op", op, "--type", "f32"] + ([] if op == "segment_test_2d" else ["--cases", "2000"])


def flawed(regression="", *settings, build="flawed_subject"):
    return ["--", "env", f"REGRESSION={regression}", *settings, str(BIN / build)]


def failing(result):
    return [finding for finding in result["findings"] if finding["standing"] != "known"]


class BaselineTest(shards_test.ShardTest):
    def accept(self, op, regression=""):
        self.verdict(0, *UPDATE, *only(op), *flawed(regression))

    def verdict(self, status, *arguments):
        """Quicker than `audit`, whose JSON result takes further cases for its pictures."""
        self.tool(status, "audit", *arguments)

    def assert_noted(self, words, result):
        self.assertIn(words, " ".join(result["notes"]))


class Planted(BaselineTest):
    def test_every_regression_fails_and_unchanged_code_passes(self):
        self.assertGreaterEqual(len(PLANTED), 40)
        for op in OPS:
            self.accept(op)
        faulty = {entry["case"]["op"] for entry in json.loads(self.read("known.json"))["findings"]}
        self.assertEqual(sorted(faulty), OPS)

        for name in PLANTED:
            for seed in "12":
                with self.subTest(name, seed=seed):
                    self.verdict(1, *KNOWN, *only(name.split(":")[0]), "--seed", seed, *flawed(name))

        unchanged = [flawed(), flawed("", "REORDERED=1"), flawed(build="fused_subject")]
        for op in OPS:
            for seed, subject in enumerate(unchanged, 2):
                with self.subTest(op, subject=subject):
                    self.verdict(0, *KNOWN, *only(op), "--seed", str(seed), *subject)


class Records(BaselineTest):
    RUN = [*KNOWN, *only("three_planes")]

    def setUp(self):
        super().setUp()
        self.accept("three_planes")

    def test_a_regression_shows_a_case_that_used_to_pass(self):
        for finding in failing(self.audit(1, *self.RUN, *flawed(EPSILON))):
            self.assertIn("better in the baseline", finding["regression"])
            self.assert_replays(finding)
            self.audit(0, "--input", "-", *flawed(), stdin=json.dumps(finding["case"]))

    def test_it_shows_through_other_roundings(self):
        self.verdict(1, *self.RUN, *flawed(EPSILON, "REORDERED=1"))

    def test_jobs_and_shards_change_nothing(self):
        for seed in "12":
            run = [*self.RUN, "--seed", seed, *flawed(EPSILON)]
            self.assertEqual(self.audit(1, "--jobs", "1", *run), self.compare(1, 3, *run))

    def test_a_longer_or_a_slightly_shorter_run_uses_the_record(self):
        for cases in ("3000", "1999"):
            self.assertIn("regression", failing(self.audit(
                1, *KNOWN, "--op", "three_planes", "--cases", cases, *flawed(EPSILON)))[0])

    def test_a_short_update_keeps_the_longer_record(self):
        before = json.loads(self.read("known.json"))["functions"]
        self.assert_noted("More cases ran", self.audit(0, *UPDATE, "--op", "three_planes", "--cases", "20", *flawed()))
        self.assertEqual(json.loads(self.read("known.json"))["functions"], before)

    def test_other_cases_or_rules_set_it_aside(self):
        # With no case marked as failed, a record that was used would fail the run.
        known = json.loads(self.read("known.json"))
        record, = known["functions"]
        del record["failed"]

        def audit(status, *options, **edits):
            (self.folder / "known.json").write_text(json.dumps({**known, "functions": [{**record, **edits}]}))
            return self.audit(status, *KNOWN, "--op", "three_planes", *options, *flawed())

        audit(1, "--cases", "2000")
        for result in (audit(0, "--cases", "500"),
                       audit(0, "--cases", "2000", "--regime", "grid"),
                       audit(0, "--cases", "2000", "--tolerance", "1e-30"),
                       audit(0, "--cases", "2000", seed="7"),
                       audit(0, "--cases", "2000", terms=re.sub(r"v\d+", "v0", record["terms"]))):
            self.assert_noted("was not used for 1 function", result)

    def test_an_update_accepts_a_regression_and_otherwise_changes_nothing(self):
        before = self.read("known.json")
        self.accept("three_planes")
        self.assertEqual(self.read("known.json"), before)
        self.verdict(0, *UPDATE, *only("three_planes"), "--seed", "2", *flawed())
        self.assertEqual(json.loads(self.read("known.json"))["functions"], json.loads(before)["functions"])

        self.accept("three_planes", EPSILON)
        self.verdict(0, *self.RUN, *flawed(EPSILON))

    def test_own_cases_have_a_record_of_their_own(self):
        cases = self.tool(0, "generate", *only("three_planes"), "--world", "1e-4:1e5", "--seed", "5").stdout
        other = self.tool(0, "generate", "--op", "orient_2d", "--type", "f64", "--cases", "3").stdout
        (self.folder / "cases.jsonl").write_text(cases)
        run = [*KNOWN, "--input", "cases.jsonl"]
        self.verdict(0, "--update-baseline", *run, *flawed())
        self.assertEqual(len(json.loads(self.read("known.json"))["functions"]), 2)

        (self.folder / "cases.jsonl").write_text(other + cases)
        self.verdict(0, *run, *flawed())
        self.assertTrue(any("regression" in f for f in self.compare(1, 2, *run, *flawed(EPSILON))["findings"]))

        (self.folder / "cases.jsonl").write_text("\n".join(reversed(cases.splitlines())))
        self.assert_noted("was not used", self.audit(0, *run, *flawed()))


class Losses(BaselineTest):
    BOTH = [*KNOWN, "--op", "orient_2d", "--op", "three_planes", "--cases", "200"]

    def setUp(self):
        super().setUp()
        self.verdict(0, "--update-baseline", *self.BOTH, *flawed())

    def test_every_form_shows_them(self):
        for regression, words in [(UNBOUND, "is no longer bound"), (DECLINES, "no longer answers")]:
            printed = self.tool(1, "audit", *self.BOTH, "--json", "r.json", "--junit", "r.xml", "--sarif", "r.sarif",
                                "--markdown", "r.md", "--html", "r.html", *flawed(regression)).stdout
            result = json.loads(self.read("r.json"))
            loss, = failing(result)
            self.assertEqual((loss["class"], result["fixed"]), ("missing", []))
            self.assertEqual(self.tool(1, "report", "r.json").stdout, printed)

            sarif, = json.loads(self.read("r.sarif"))["runs"]
            self.assertIn("missing", [rule["id"] for rule in sarif["tool"]["driver"]["rules"]])
            error, = [entry for entry in sarif["results"] if entry["level"] == "error"]
            for text in (printed, error["message"]["text"], self.read("r.md"), self.read("r.html"),
                         ElementTree.parse(self.folder / "r.xml").find(".//failure").text):
                self.assertIn(words, text)

    def test_merge_finds_them(self):
        for regression in (UNBOUND, DECLINES):
            self.compare(1, 2, *self.BOTH, *flawed(regression))

    def test_a_function_that_a_filter_leaves_out_is_not_missing(self):
        def case_of(op):
            return self.tool(0, "generate", "--op", op, "--type", "f32", "--regime", "grid", "--cases", "1").stdout

        self.verdict(0, *KNOWN, "--op", "three_planes", "--cases", "200", *flawed(UNBOUND))
        self.verdict(0, *self.BOTH, "--regime", "parallel*", *flawed(UNBOUND))
        self.verdict(0, *self.BOTH, "--shard", "1/2", *flawed(UNBOUND))
        self.verdict(0, *self.BOTH, "plumbline")
        self.verdict(3, *self.BOTH, "--type", "f64", *flawed(UNBOUND))
        self.audit(0, *KNOWN, "--input", "-", *flawed(UNBOUND), stdin=case_of("three_planes"))
        self.audit(1, *KNOWN, "--input", "-", *flawed(UNBOUND), stdin=case_of("three_planes") + case_of("orient_2d"))

    def test_an_update_accepts_them(self):
        for regression in (UNBOUND, DECLINES):
            self.assert_noted("Accepted", self.audit(0, "--update-baseline", *self.BOTH, *flawed(regression)))
            self.verdict(0, *self.BOTH, *flawed(regression))

    def test_an_update_accepts_one_though_nothing_is_checked(self):
        for regression in (UNBOUND, DECLINES):
            run = [*KNOWN, "--op", regression.split(":")[0], "--cases", "200", *flawed(regression)]
            self.assert_noted("Accepted", self.audit(0, "--update-baseline", *run))
            self.assertEqual(self.audit(3, *run)["findings"], [])

    def test_declining_everything_shows_on_any_choice_of_cases(self):
        both = ["--op", "orient_2d,three_planes", "--type", "f32", "--regime", "grid", "--cases", "5"]
        (self.folder / "cases.jsonl").write_text(self.tool(0, "generate", *both).stdout)
        for choice in (["--input", "cases.jsonl"], both):
            loss, = failing(self.compare(1, 2, *KNOWN, *choice, *flawed(DECLINES)))
            self.assertIn("answers no case", loss["symptom"])

        self.verdict(0, *UPDATE, *both, *flawed(DECLINES))
        self.verdict(0, *KNOWN, *both, *flawed(DECLINES))

    def test_a_function_may_always_have_declined_the_chosen_cases(self):
        picky = self.bound("orient_3d", "lambda a, **_: 1 if a[0] % 1 else exec('raise plumbline.Decline()')")
        run = [*KNOWN, "--op", "orient_3d", "--cases", "50"]
        self.verdict(0, "--update-baseline", *run, *picky)
        self.assertEqual(failing(self.audit(3, *run, "--regime", "grid", *picky)), [])


class FirstRelease(BaselineTest):
    """Its baselines have entries, and no record."""

    RUN = [*KNOWN, "--op", "quat_slerp"]

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/cli/stored/baseline.json", self.folder / "known.json")

    def test_it_works_and_asks_for_an_update(self):
        self.assert_noted("--update-baseline would make it sharper", self.audit(0, *self.RUN, *flawed()))
        self.verdict(0, "--update-baseline", *self.RUN, *flawed())
        self.assertIn("Close rotations are blended", self.read("known.json"))
        self.assertNotIn("sharper", " ".join(self.audit(0, *self.RUN, *flawed())["notes"]))

    def test_new_findings_may_be_due_to_stricter_rules(self):
        run = [*KNOWN, "--op", "ray_triangle_3d", "--cases", "300", *flawed()]
        self.assert_noted("become stricter", self.audit(1, *run))

        self.verdict(0, "--update-baseline", *run)
        known = {**json.loads(self.read("known.json")), "findings": []}
        for text, older in ((json.dumps(known), False), (re.sub(r'"v\d+,', '"v0,', json.dumps(known)), True)):
            (self.folder / "known.json").write_text(text)
            self.assertEqual("become stricter" in " ".join(self.audit(1, *run)["notes"]), older)

    def test_a_far_larger_error_fails(self):
        result = self.audit(1, *self.RUN, *flawed("quat_slerp: wrong in a narrow range of t"))
        self.assertIn("never off by more than", failing(result)[0]["regression"])

    def test_a_function_that_is_gone_or_declines_fails(self):
        for regression in (UNBOUND, DECLINES):
            loss, = failing(self.audit(1, *KNOWN, *only(regression.split(":")[0]), *flawed(regression)))
            self.assertEqual(loss["class"], "missing")


class Updates(BaselineTest):
    def test_several_at_once_lose_nothing(self):
        def update(op):
            return self.audit(0, *UPDATE, "--op", op, "--cases", "40", *flawed())["findings"]

        with concurrent.futures.ThreadPoolExecutor(len(OPS)) as pool:
            found = {finding["id"] for findings in pool.map(update, OPS) for finding in findings}
        known = json.loads(self.read("known.json"))
        self.assertEqual({entry["id"] for entry in known["findings"]}, found)
        self.assertEqual([function["op"] for function in known["functions"]], OPS)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["known.json"])


if __name__ == "__main__":
    unittest.main()
