"""The HTML report in a real browser. With PLUMBLINE_SCREENSHOTS set to a folder, it leaves a picture
of each page there, to look at."""

import json
import os
import pathlib
import unittest

from browser import Browser
from pages import PLANES, SEGMENTS, PictureTest, case, tube
from tool import program

MARKUP = '</svg></pre>"\'><img src=x onerror=document.title=1>{{answer}}&lt;'
MOST_BYTES = 3_000_000

# The ratio of the luminances of an element's colour and the cards', as WCAG defines it.
CONTRAST = """(() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => ((c / 255 + .055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [.2126, .7152, .0722][i], .05);
  const ratio = light(getComputedStyle(e).color) /
    light(getComputedStyle(document.querySelector(".finding")).backgroundColor);
  return Math.max(ratio, 1 / ratio);
})()"""


class Page(PictureTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, status, *arguments, stdin=""):
        self.assertLess(len(self.page(status, *arguments, stdin=stdin).encode()), MOST_BYTES)
        self.open("light")

    def open(self, scheme):
        path = self.folder / "r.html"
        self.browser.open(path.as_uri(), scheme=scheme)
        self.assertEqual(self.browser.requests(), [path.as_uri()])
        self.assertEqual(self.browser.complaints(), [])
        self.assertEqual(self.browser.each("a", "document.querySelector(e.hash) ? 0 : e.hash"),
                         self.browser.each("a", "0"))
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 1366)

    def texts(self, selector):
        return self.browser.each(selector, "e.textContent")

    def look(self, name):
        self.browser.each("details", "e.open = true")
        if folder := os.environ.get("PLUMBLINE_SCREENSHOTS"):
            self.browser.screenshot(pathlib.Path(folder, f"{name}.png"), captureBeyondViewport=True)

    def test_the_first_screen_gives_the_verdict_and_what_to_fix(self):
        self.show(1, "audit", "plumbline", *SEGMENTS, "--op", "orient_2d,plane_point")
        self.assertEqual(self.texts("h1"), ["Not sound"])
        self.assertEqual(self.texts(".subjects li"),
                         ["plumbline passes 3 operations", "textbook fails in 2 of 3 operations"])
        self.assertIn(self.result["findings"][0]["symptom"], self.texts("#first li")[0])
        self.assertIn(self.result["findings"][0]["fix"], self.texts("#first li")[0])
        self.assertLess(self.browser.each("#first", "e.getBoundingClientRect().bottom")[0], 768)

    def test_the_headline_tells_clean_known_and_failed_runs_apart(self):
        for status, arguments, headline in [
                (0, ["--op", "orient_2d", "--cases", "20"], "Sound in all that was checked"),
                (0, [*SEGMENTS, "--baseline", "known.json", "--update-baseline"], "Only known findings"),
                (3, ["--op", "orient_2d", "--cases", "0"], "No verdict")]:
            self.show(status, "audit", *arguments)
            self.assertEqual((self.texts("h1"), self.texts("#first")), ([headline], []))

    def test_each_problem_is_shown_once_in_its_rank_with_its_fix_and_its_findings(self):
        self.show(1, "audit", "textbook", "--op", "quat_from_axis_angle,segment_test_2d", "--cases", "100")
        problems = {}
        for finding in self.result["findings"]:
            problems.setdefault(finding["problem"], []).append(finding)
        self.assertLess(len(problems), len(self.result["findings"]))
        self.assertEqual(
            self.browser.each(".finding", "[e.id, e.querySelector('.fix').textContent, "
                                          "[...e.querySelectorAll('.members li')].map(i => i.id)]"),
            [[f"problem-{key}", f"Fix: {own[0]['fix']}", [f["id"] for f in own]] for key,
             own in problems.items()])
        self.assertRegex(self.texts(".finding summary")[0], r"(?s)\d+ degrees .* on everyday input")

    def test_a_link_to_any_finding_opens_onto_its_case_and_its_replay(self):
        self.show(1, "audit", *SEGMENTS)
        best, *rest = self.result["findings"]
        other = next(finding for finding in rest if finding["problem"] == best["problem"])
        self.browser.evaluate(f"location.hash = '{other['id']}'; showTarget()")
        lines = dict(zip(self.texts(":target .own[open] dt"), self.texts(":target .own[open] dd")))
        self.assertEqual(lines["replay"], other["replay"])
        self.assertIn("p1 [", lines["input"])

    def test_a_clean_page_starts_with_what_was_not_tested(self):
        self.show(0, "audit", "--op", "orient_2d", "--cases", "20")
        self.assertEqual(self.texts("main > :first-child li"), self.result["not_tested"])
        self.assertIn("--op orient_2d", " ".join(self.result["not_tested"]))

        self.show(0, "report", "-", stdin=json.dumps({**self.result, "results": []}))
        self.assertEqual((self.texts("h1"), self.texts(".good")), (["Nothing was checked"], []))

    def test_a_failing_cell_opens_onto_a_whole_finding(self):
        self.show(1, "audit", "plumbline", *SEGMENTS)
        self.assertEqual(self.texts(".head bdi"), ["plumbline", "textbook"])
        strips = self.browser.each(".op summary .squares", "[...e.children].filter("
                                   "i => /f/.test(i.className)).map(i => i.title.split(':')[0])")
        regimes = self.result["results"][1]["regimes"]
        self.assertEqual([sorted(strip) for strip in strips],
                         [[], sorted(name for name in regimes if regimes[name]["failed"])])

        self.browser.each("details", "e.open = false")
        self.browser.evaluate("[...document.querySelectorAll('.op tr')]"
                              ".find(e => e.cells[0].textContent == 'end_to_end').querySelector('a').click()")
        finding, = [f for f in self.result["findings"] if f["id"] in self.texts(".finding[open] dd")]
        self.assertIn("end_to_end", [f["origin"] for f in self.result["findings"]
                                     if f["problem"] == finding["problem"]])
        self.assertEqual(self.texts("[open] .differs td"), ["false", "true"])
        self.assertEqual(self.texts("[open] .input th"), ["Input", "p1", "p2", "q1", "q2"])
        self.assertIn(f"{finding['count']} of 100 cases", self.texts("[open] .members li")[0])
        self.assertEqual(self.texts("[open] pre"), [finding["test"], finding["replay"] + "\n"])

        self.browser.evaluate("document.querySelector('[open] button').click()")
        self.assertEqual(self.browser.evaluate("getSelection().toString()").strip(), finding["test"].strip())

    def test_every_kind_of_picture_can_be_read_in_light_and_dark(self):
        (self.folder / "arm.gltf").write_text(tube(5, 8))
        result = self.audit(1, "--input", "-", stdin=self.wrong_answers_to_every_operation())
        rig = json.loads(self.tool(1, "rig", "arm.gltf", "--cases", "2", "--json", "-").stdout)
        for other in (self.audit(1, *SEGMENTS), self.audit(1, *PLANES), rig):
            result["findings"] += other["findings"][:1]
            result["results"] += other["results"]
        self.show(1, "report", "-", stdin=json.dumps({**result, "rig": rig["rig"]}))

        backgrounds = set()
        for scheme in ("light", "dark"):
            self.open(scheme)
            self.look(f"pictures-{scheme}")
            self.assertEqual(set(self.browser.each("figure", "e.className")),
                             {"segments", "rays", "planes", "body", "points", "rotations", "vectors",
                              "frames", "curve", "chain", "limb", "region", "skin", "mesh",
                              "ulps", "errors"})
            self.assertGreater(min(self.browser.each("text, .line, .dot, .cross, .ring", CONTRAST)), 3)
            self.assertEqual(self.browser.complaints(), [])
            backgrounds.update(self.browser.each("body", "getComputedStyle(e).backgroundColor"))
        self.assertEqual(len(backgrounds), 2)

    def test_equiv_shows_its_safe_range(self):
        self.show(1, "equiv", "textbook", "--op", "segment_test_2d", "--type", "i32", "--find-range",
                  "--cases", "200")
        self.assertIn(f"safe_range{self.result['results'][0]['safe_range']}", self.texts(".op tr"))
        self.assertTrue(self.texts("figure.ulps"))

    def assert_only_text(self):
        self.assertEqual(self.browser.each("img, script", "e.tagName"), ["SCRIPT"])
        self.assertTrue(self.browser.evaluate("document.title").startswith("Plumbline: "))

    def test_names_and_messages_stay_text(self):
        line = json.loads(case("orient_2d", {"a": [0, 0], "b": [0, 0], "c": [0, 1]}, {"sign": 1}))
        self.show(1, "audit", "--input", "-", *program(MARKUP, "crash"),
                  stdin=json.dumps({**line, "note": MARKUP + "\x1b\0"}))
        self.assert_only_text()
        self.assertEqual(self.texts(".subjects bdi"), [MARKUP])
        self.assertIn(MARKUP, self.texts(".outputs")[0])

        (self.folder / "<img>.gltf").write_text(tube(2, 3, "<img src=x>"))
        self.show(1, "rig", "<img>.gltf", "--cases", "2")
        self.assert_only_text()
        self.assertIn('mesh 0 "<img src=x>"', self.texts("#first li")[0])

    def test_every_text_of_a_stored_result_stays_text(self):
        def marked(value, key=""):
            if isinstance(value, dict):
                return {name + MARKUP * (key in ("regimes", "in")): marked(item, name)
                        for name, item in value.items()}
            if isinstance(value, list):
                return [marked(item, key) for item in value]
            return MARKUP + value if isinstance(value, str) and key not in fixed else value

        fixed = ("standing", "got", "exact", "wrong", "unit", "input")
        self.show(1, "report", "-", stdin=json.dumps(marked(self.audit(1, *SEGMENTS))))
        self.assert_only_text()
        self.assertTrue(any(text.startswith(MARKUP[:40]) for text in self.texts("svg text")))

    def test_the_page_stays_small(self):
        small = len(self.page(1, "audit", *SEGMENTS[:-1], "500"))
        self.assertLess(len(self.page(1, "audit", *SEGMENTS[:-1], "20000")), 2 * small)

        result, row = self.result, self.result["results"][0]
        result["findings"] = [{**finding, "problem": str(i // 150 if i < 300 else i)}
                              for i, finding in enumerate(result["findings"] * 400)]
        result["notes"] = ['"' * 20_000] * 100
        result["results"] += [{**row, "subject": f"s{i % 30}", "op": f"o{i // 30}"} for i in range(1500)]
        self.show(1, "report", "-", stdin=json.dumps(result))
        for noun in ("problems", "findings", "operations"):
            self.assertRegex(" ".join(self.texts(".hint, .members")), rf"has \d+ {noun} more")

    def test_a_large_mesh_is_simplified_and_keeps_its_marks(self):
        (self.folder / "arm.gltf").write_text(tube(100, 500))
        self.show(1, "rig", "arm.gltf", "--cases", "2")
        self.look("mesh")
        mesh = self.result["findings"][0]["mesh"]
        self.assertTrue(mesh["simplified"])
        self.assertLess(len(json.dumps(mesh)), 60_000)
        self.assertGreater(len(mesh["triangles"]), 3 * 500)
        self.assertEqual(set(mesh["marked"][1::3]), {1000})
        self.assertGreater(max(mesh["marked"][::3]) - min(mesh["marked"][::3]), 290)


if __name__ == "__main__":
    unittest.main()
