"""The terminal, JUnit, SARIF and Markdown forms of a result."""

import json
import re
import shutil
import unittest
from xml.etree import ElementTree

from tool import ROOT, ToolTest, program

SEGMENTS = ["--op", "segment_test_2d", "--type", "f64", "--cases", "300"]
FORMS = ["--json", "r.json", "--junit", "r.xml", "--sarif", "r.sarif", "--markdown", "r.md"]
MARKUP = "<b>&\"'|`*_[a](b)]]>@me ``` \x1b[2J\uffff\u00e9\n# x"


class Reports(ToolTest):
    def forms(self, status, *arguments):
        self.printed = self.tool(status, arguments[0], *FORMS, *arguments[1:]).stdout
        self.result = json.loads(self.read("r.json"))
        self.junit = ElementTree.parse(self.folder / "r.xml").getroot()
        self.sarif = json.loads(self.read("r.sarif"))["runs"][0]
        self.markdown = self.read("r.md")

    def places(self):
        places = [result["locations"][0]["physicalLocation"] for result in self.sarif["results"]]
        return {(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places}

    def test_every_form_has_every_problem_once(self):
        self.forms(1, "audit", "plumbline", "textbook", *SEGMENTS)
        problems = {}
        for finding in self.result["findings"]:
            problems.setdefault(finding["problem"], []).append(finding)
        self.assertLess(len(problems), len(self.result["findings"]))

        for text in (self.printed, self.junit.find(".//failure").text, self.markdown):
            self.assertEqual(text.count("plumbline audit"), len(problems))
            for best, *_ in problems.values():
                self.assertIn(best["replay"], text)
                self.assertIn(best["fix"], text)

        self.assertEqual((self.junit.get("tests"), self.junit.get("failures")), ("2", "1"))
        self.assertEqual([test.get("classname") for test in self.junit.iter("testcase")],
                         ["plumbline", "textbook"])

        # What GitHub needs to show a result.
        helped = {rule["id"] for rule in self.sarif["tool"]["driver"]["rules"] if rule["help"]["text"]}
        self.assertLessEqual({result["ruleId"] for result in self.sarif["results"]}, helped)
        self.assertEqual([result["partialFingerprints"]["primaryLocationLineHash"]
                          for result in self.sarif["results"]],
                         [min(finding["id"] for finding in found) + ":1" for found in problems.values()])
        for result, (best, *_) in zip(self.sarif["results"], problems.values()):
            self.assertIn(best["replay"], result["message"]["text"].format())

    def test_overflow_advice_follows_the_degree_of_the_operation(self):
        def fix(radius):
            points = {"a": [radius, 0], "b": [0, radius], "c": [-radius, 0], "d": [0, 0]}
            case = {"op": "incircle_2d", "type": "i32", "in": points, "out": {"sign": -1}}
            done = self.tool(1, "audit", "recorded", "--input", "-", "--json", "-", stdin=json.dumps(case))
            return json.loads(done.stdout)["findings"][0]["fix"]

        # The determinant is 2 radius^4, which passes 2^31 at 182.
        self.assertIn("may overflow", fix(182))
        self.assertNotIn("may overflow", fix(40))

    def test_a_clean_run_says_in_every_form_what_it_did_not_test(self):
        self.forms(0, "audit", "textbook", "--op", "segment_test_2d", "--op", "ray_box_3d", "--type", "i32",
                   "--regime", "parallel", "--regime", "random", "--cases", "100", "--world", "1:100")
        notifications = json.dumps(self.sarif["invocations"][0]["toolExecutionNotifications"])
        for text in (" ".join(self.result["not_tested"]), self.printed, self.markdown, notifications,
                     self.junit.findtext("testsuite/system-out")):
            for words in ("no proof", "--regime parallel", "--type i32", "that it declined"):
                self.assertIn(words, text)

    def test_report_renders_the_same_again(self):
        self.forms(1, "audit", "textbook", *SEGMENTS)
        self.assertEqual(self.tool(1, "report", "r.json").stdout, self.printed)
        for option, name in zip(FORMS[::2], FORMS[1::2]):
            saved = "\ufeff" + self.read("r.json").replace("\n", "\r\n")
            self.assertEqual(self.tool(1, "report", "-", option, "-", stdin=saved).stdout, self.read(name))

    def test_report_refuses_other_files(self):
        for text, words in [("", "not a result"), ('{"baseline":1}', "not a result"),
                            ('{"format":2,"results":[]}', "format 2 is not known"),
                            ('{"format":1,"results":[{"op":1}]}', "subject: missing")]:
            self.assertIn(words, self.tool(2, "report", "-", stdin=text).stderr)

    def test_known_findings_fail_nothing(self):
        self.forms(0, "audit", "textbook", *SEGMENTS, "--baseline", "known.json", "--update-baseline")
        self.assertEqual(self.junit.get("failures"), "0")
        self.assertEqual({result["level"] for result in self.sarif["results"]}, {"note"})
        self.assertIn("In the baseline", self.markdown)

    def test_a_failed_run_looks_failed_in_every_form(self):
        self.forms(3, "audit", "--op", "orient_2d", "--cases", "0")
        self.assertIn("nothing was checked", self.junit.find(".//error").text)
        self.assertFalse(self.sarif["invocations"][0]["executionSuccessful"])
        self.assertIn("The run itself failed", self.markdown)
        self.tool(3, "report", "r.json")

    def test_users_text_stays_text(self):
        case = {"op": "orient_2d", "type": "f64", "in": {"a": [0, 0], "b": [0, 0], "c": [0, 1]},
                "out": {"sign": 1}, "note": MARKUP}
        (self.folder / "a <b>.jsonl").write_text("\n" + json.dumps(case))
        self.forms(1, "audit", "--input", "a <b>.jsonl", *program(MARKUP, "crash"))

        self.assertIn("<b>&\"'|`*_[a](b)]]>", self.junit.find("testsuite").get("name"))
        self.assertIn(("a%20%3Cb%3E.jsonl", 2), self.places())
        self.assertNotIn("](", "".join(result["message"]["text"] for result in self.sarif["results"]))
        self.assertNotIn("\x1b", self.markdown + self.printed)

        prose = re.sub(r"(?ms)^(`{6})\n.*?^\1$", "", self.markdown)
        for markup in ("<b>", "[a]", "@me", "``", "\n# x"):
            self.assertNotIn(markup, prose)
        columns = {len(re.findall(r"(?<!\\)\|", line)) for line in prose.splitlines() if line[:1] == "|"}
        self.assertEqual(len(columns), 1)

    def test_a_finding_points_at_the_line_that_binds_its_function(self):
        for name in ("examples/mine.py", "python/plumbline.py"):
            shutil.copy(ROOT / "src/sdk" / name, self.folder)
        self.forms(1, "audit", *SEGMENTS, "--", "python3", "-B", str(self.folder / "mine.py"))
        (uri, line), = self.places()
        self.assertIn('bind("segment_test_2d"', self.read(uri).splitlines()[line - 1])
        self.assertEqual(uri, "mine.py")

    def test_a_huge_summary_is_cut_short(self):
        result = self.audit(1, "textbook", *SEGMENTS)
        for key in ("findings", "results", "notes"):
            result[key] *= 400
        result["findings"] = [{**finding, "problem": str(i)} for i, finding in enumerate(result["findings"])]
        markdown = self.tool(1, "report", "-", "--markdown", "-", stdin=json.dumps(result)).stdout
        self.assertLess(len(markdown), 60_000)
        self.assertRegex(markdown, r"has \d+ problems more")

    def test_two_forms_cannot_share_a_destination(self):
        self.tool(2, "audit", "--json", "-", "--junit", "-")
        self.assertIn("in use", self.tool(2, "audit", "--sarif", "a", "--markdown", "./a").stderr)
        self.assertIn("cannot write", self.tool(2, "audit", "--junit", "no/such/folder").stderr)


if __name__ == "__main__":
    unittest.main()
