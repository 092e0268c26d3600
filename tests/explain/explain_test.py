"""A finding's cause: its kind, its lines and its cure, and how each report shows them."""

import json
import pathlib
import tempfile
import unittest
from xml.etree import ElementTree

from tool import BIN, ToolTest

HOSTILE = b"<script>&``` {0} [a](b) \x1b[31m \xff"

ENGINE = b"""#include <cmath>
#include <cstdlib>
struct P { float x, y; };
inline P operator-(P a, P b) { return {a.x - b.x, a.y - b.y}; }
inline float dot(P a, P b) { return a.x * b.x + a.y * b.y; }
inline float cross(P a, P b) { return a.x * b.y - a.y * b.x; }

inline float offset_of(P p, P origin, P along) {
  const P v = p - origin;
  const float t = dot(v, along);
  const float squared = dot(v, v) - t * t;  // cancels """ + HOSTILE + b"""
  return std::sqrt(std::fmax(squared, 0.0f));
}
inline float area(P a, P b, P c) {
  const float twice = cross(a, b) + cross(b, c) + cross(c, a);  // shoelace
  return twice / 2;
}
inline double tilt(double angle) {
  const double cosine = std::cos(angle);
  return std::acos(cosine);  // steep
}
inline float norm16(float x) {
  const float square = x * x, fourth = square * square, eighth = fourth * fourth;
  const float power = eighth * eighth;  // overflows
  return std::sqrt(std::sqrt(std::sqrt(std::sqrt(power))));
}
inline float gap(P a, P b) {
  const float squared = dot(a - b, a - b);
  if (squared < 1e-6f) {  // epsilon
    return 0;
  }
  return std::sqrt(squared);
}
inline float share(float a, float b) {
  const float total = a + b + 1e-7f;  // guard
  return a / total;
}
inline bool fits(float size, float room) {
  return size < room;  // strict
}
inline P mirrored(P v, P normal) {
  const float along = 2 * dot(v, normal);
  const float scale = along / std::sqrt(dot(normal, normal));  // term
  return {v.x - scale * normal.x, v.y - scale * normal.y};
}
inline int side(P a, P b, P c) {
  const float turn = cross(b - a, c - a);
  return turn < 0 ? -1 : 1;  // never zero
}
"""

SUBJECT = """#include <plumbline/sdk.hpp>
#include "engine.hpp"
using namespace plumbline;
using namespace plumbline::roles;
PLUMBLINE_CONVERT(Vec2<float>, P, x, y);
PLUMBLINE_SUBJECT(mine) {
  mine.check("offset", offset_of, point("p"), point("origin"), unit("along"));
  mine.check("area", area, point("a"), point("b"), point("c"));
  mine.check("tilt", tilt, number("angle", 0, 0.01));
  mine.check("norm16", norm16, number("x", 1, 1000));
  mine.check("gap", gap, point("a"), point("b"));
  mine.check("share", share, length("a"), length("b"));
  mine.check("fits", fits, length("size"), length("room"))
      .reference([](float size, float room) { return size <= room; });
  mine.check("mirrored", mirrored, offset("v"), direction("normal")).reference([](P v, P n) {
    const float scale = 2 * dot(v, n) / dot(n, n);
    return P{v.x - scale * n.x, v.y - scale * n.y};
  });
  mine.bind<ops::Orient2d, float>([](auto in) { return side(native(in.a), native(in.b), native(in.c)); });
  mine.bind<ops::Orient3d, float>([](auto in) { return j0f(in.a.x / 3); });
  mine.bind<ops::SegmentTest2d, float>([](auto) -> bool { std::abort(); });
}
"""

OWN = ["--op", "offset,area,tilt,norm16,gap,share,fits,mirrored"]
FEW = ["--cases", "600"]


def place(mark):
    (number,) = [i for i, line in enumerate(ENGINE.split(b"\n"), 1) if b"// " + mark.encode() in line]
    return ("engine.hpp", number)


def first_line(cause):
    return (cause["lines"][0]["file"], cause["lines"][0]["line"])


def causes_by_id(result):
    return {finding["id"]: (finding.get("cause"), finding.get("no_cause")) for finding in result["findings"]}


class Causes(ToolTest):
    """The tests share a folder, so that the subject and its exact build are compiled once."""

    result = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.shared = pathlib.Path(folder.name)
        (cls.shared / "engine.hpp").write_bytes(ENGINE)
        (cls.shared / "mine.cpp").write_text(SUBJECT)

    def setUp(self):
        self.folder = self.shared
        if Causes.result is None:
            Causes.result = self.audit(1, "mine.cpp", *OWN, *FEW)

    def run_program(self, command, stdin="", **environment):
        return super().run_program(command, stdin, **{"CXXFLAGS": "-O0 -ffp-contract=off", **environment})

    def assert_cause(self, op, kind, mark, detail):
        cause = next(finding for finding in self.result["findings"] if finding["op"] == op)["cause"]
        self.assertEqual((cause["kind"], first_line(cause)), (kind, place(mark)), cause)
        self.assertRegex(cause["lines"][0]["detail"], detail)
        return cause

    def test_a_subtraction_that_cancels(self):
        self.assert_cause("offset", "rounding", "cancels", r"^\S+ - \S+ cancels \d+ of 24 bits$")

    def test_a_cure_that_was_tried(self):
        cause = self.assert_cause("area", "rounding", "shoelace", "cancels")
        self.assertEqual(cause["cure"],
                         f"Computing line {place('shoelace')[1]} of engine.hpp in double cures 30 of 30 failing cases")

    def test_a_steep_function_in_double_has_no_cure(self):
        self.assertNotIn("cure", self.assert_cause("tilt", "rounding", "steep", r"^acos\(.* of 53 bits"))

    def test_an_overflow(self):
        self.assert_cause("norm16", "rounding", "overflows", "overflows$")

    def test_a_fixed_epsilon(self):
        self.assert_cause("gap", "threshold", "epsilon", "< 1e-06 is true, and the case passes")

    def test_an_added_guard(self):
        self.assert_cause("share", "threshold", "guard", "passes without the constant")

    def test_a_strict_comparison(self):
        self.assert_cause("fits", "formula", "strict", r"^(\S+) < \1 is false, and the case passes")

    def test_one_wrong_term_behind_two_wrong_numbers(self):
        self.assert_cause("mirrored", "formula", "term", "gives")

    def test_a_built_in_operation_needs_the_option_which_changes_nothing_else(self):
        plain = self.audit(1, "mine.cpp", "--op", "orient_2d", *FEW)
        explained = self.audit(1, "mine.cpp", "--op", "orient_2d", *FEW, "--explain")
        cause = explained["findings"][0]["cause"]
        self.assertEqual((cause["kind"], first_line(cause)), ("formula", place("never zero")))
        for finding in explained["findings"]:
            del finding["cause"]
        for finding in explained["findings"] + plain["findings"]:
            del finding["problem"]
        self.assertEqual(explained, plain)

    def test_files_of_one_name_in_two_folders_are_two_problems(self):
        for name in "ab":
            (self.folder / name).mkdir()
            (self.folder / name / "math.hpp").write_text(f"inline float {name}(float x) {{ return (1 + x) - 1; }}")
        (self.folder / "two.cpp").write_text("""#include <plumbline/sdk.hpp>
            #include "a/math.hpp"
            #include "b/math.hpp"
            PLUMBLINE_SUBJECT(two) {
              two.check("a", a, plumbline::roles::number("x", 0, 1e-5));
              two.check("b", b, plumbline::roles::number("x", 0, 1e-5));
            }""")
        findings = self.audit(1, "two.cpp", "--cases", "100")["findings"]
        self.assertEqual({first_line(found["cause"]) for found in findings}, {("a/math.hpp", 1), ("b/math.hpp", 1)})
        self.assertEqual(len({found["problem"] for found in findings}), 2)

    def test_no_line_is_guessed(self):
        for op, why in [("orient_3d", "cannot be run exactly, because of mine.cpp:"), ("segment_test_2d", "no answer")]:
            finding = self.audit(1, "mine.cpp", "--op", op, "--cases", "8", "--explain")["findings"][0]
            self.assertNotIn("cause", finding)
            self.assertIn(why, finding["no_cause"])

    def test_another_language_is_explained_only_by_source_that_fails_as_it_does(self):
        def first_finding(sign, regime):
            turn = "((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))"
            subject = self.bound("orient_2d", "lambda a, b, c: " + sign.format(turn), '["f32"]')
            return self.audit(1, "--explain", "--exact-from", "mine.cpp", "--regime", regime, *FEW, *subject)["findings"][0]

        self.assertEqual(first_line(first_finding("-1 if {} < 0 else 1", "grid")["cause"]), place("never zero"))
        self.assertIn("does not fail in this way", first_finding("abs({})", "random")["no_cause"])

    def test_without_clang_there_is_a_note(self):
        broken = self.folder / "broken"
        broken.mkdir()
        (broken / "clang++").write_text("#!/bin/sh\nexit 1\n")
        (broken / "clang++").chmod(0o755)
        done = self.run_program(["plumbline", "audit", "textbook", "--op", "segment_test_2d", *FEW, "--explain"],
                                PATH=f"{broken}:{BIN}", CXX="")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("No causes for textbook: the exact run needs clang", done.stdout)

    def test_shards_and_jobs_change_no_cause(self):
        self.assertEqual(self.audit(1, "mine.cpp", *OWN, *FEW, "--jobs", "1"), self.result)
        for i in (1, 2):
            self.tool(1, "audit", "mine.cpp", *OWN, *FEW, "--shard", f"{i}/2", "--json", f"{i}.json")
        merged = json.loads(self.tool(1, "merge", "1.json", "2.json", "--json", "-").stdout)
        self.assertEqual(causes_by_id(merged), causes_by_id(self.result))

    def test_every_report_shows_it_and_source_stays_text(self):
        shown = self.tool(1, "audit", "mine.cpp", "--op", "offset,area", *FEW, "--verbose", "--markdown", "r.md",
                          "--junit", "r.xml", "--html", "r.html", "--sarif", "r.sarif").stdout
        junit = "".join(ElementTree.fromstring(self.read("r.xml")).itertext())
        page = self.read("r.html")
        for text in (shown, self.read("r.md"), junit, page):
            for part in ("digits are lost", "engine.hpp:%d" % place("cancels")[1], "dot(v, v) - t * t", "in double cures"):
                self.assertIn(part, text)
            self.assertNotIn("\x1b", text)
        self.assertIn("<script>&```", junit)
        self.assertIn("``````\n", self.read("r.md"))
        self.assertNotIn("<script>&", page)
        for text in (shown, page):
            self.assertIn("scales with its input", text)

        results = json.loads(self.read("r.sarif"))["runs"][0]["results"]
        places = [result["locations"][0]["physicalLocation"] for result in results]
        self.assertEqual({(at["artifactLocation"]["uri"], at["region"]["startLine"]) for at in places},
                         {place("cancels"), place("shoelace")})
        self.assertIn("{{0}} [a] (b)", "".join(result["message"]["text"] for result in results))

    def test_the_textbook(self):
        result = self.audit(1, "textbook", "--op", "perspective_divide_2d,plane_point", "--type", "f32", *FEW, "--explain")
        found = {(f["op"], f["cause"]["kind"]): f["cause"]["lines"][0]["text"] for f in result["findings"]}
        self.assertIn("published_cut_off", found["perspective_divide_2d", "threshold"])
        self.assertIn("-plane.d * plane.normal", found["plane_point", "formula"])


class Stored(ToolTest):
    def report(self, status, cause, *options):
        result = self.audit(1, "textbook", "--op", "segment_test_2d", "--type", "f32", *FEW)
        result["findings"][0]["cause"] = cause
        return self.tool(status, "report", "-", *options, stdin=json.dumps(result))

    def test_the_further_lines_are_related_locations(self):
        lines = [{"file": "a b.hpp", "line": 3}, {"file": "c.hpp", "line": 7, "detail": "why"}]
        sarif = self.report(1, {"kind": "formula", "lines": lines}, "--sarif", "-").stdout
        result = json.loads(sarif)["runs"][0]["results"][0]
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b.hpp")
        self.assertEqual([(at["physicalLocation"]["region"]["startLine"], at["message"]["text"])
                          for at in result["relatedLocations"]], [(7, "why")])

    def test_a_damaged_cause_is_named(self):
        for cause, word in [(3, "cause"), ({}, "kind"), ({"kind": "luck"}, "luck"), ({"kind": "formula", "lines": 1}, "lines"),
                            ({"kind": "formula", "lines": [{"file": "a", "line": 0}]}, "line number"),
                            ({"kind": "formula", "lines": [{"file": "a", "line": 1, "text": []}]}, "text")]:
            message = self.report(2, cause).stderr
            self.assertIn("cause", message)
            self.assertIn(word, message)

    def test_a_subject_without_source_is_refused(self):
        for subject in ([], ["three"], ["recorded"], ["--", "python3", "mine.py"]):
            self.assertIn("--exact-from", self.tool(2, "audit", "--explain", *subject).stderr)

    def test_integers_need_no_exact_build(self):
        result = self.audit(1, "textbook", "--op", "orient_2d", "--type", "i32", *FEW, "--explain")
        self.assertIn("floating-point numbers only", result["findings"][0]["no_cause"])


class Libraries(ToolTest):
    def test_glm(self):
        result = self.audit(1, "glm", "--op", "ray_sphere_3d", "--type", "f32", "--explain")
        finding = next(finding for finding in result["findings"] if finding["class"] == "inaccurate")
        self.assertEqual(finding["cause"]["kind"], "rounding")
        self.assertIn("dot(diff, diff) - t0 * t0", finding["cause"]["lines"][0]["text"])


if __name__ == "__main__":
    unittest.main()
