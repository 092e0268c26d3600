"""A fault of the formula is a finding, and the error of a built-in is a remark."""

import json
import math
import re
import unittest

from shaders import SLERP, SOUND, ShaderTest, needs_swiftshader
from tool import ROOT


def counts_of(result):
    return {(remark["name"], remark["class"]): remark["count"] for remark in result["built_ins"]}


class Remarks(ShaderTest):
    def test_a_sound_slerp_gets_a_remark_on_lavapipes_acos(self):
        result = self.shader(0, SLERP, "--html", "page.html", cases=2000)
        remark = result["built_ins"][0]
        self.assertEqual((remark["name"], remark["harm"]["unit"]), ("acos", "degrees"))
        self.assertTrue(1e-4 < remark["measured"]["error"] < 2e-4, remark["measured"])
        self.assertTrue(1e-4 < remark["harm"]["size"] < 0.1, remark["harm"])

        # The harm is that of the reply that is shown.
        got = remark["got"]["q"]
        chord = math.dist([x / math.hypot(*got) for x in got], remark["exact"]["q"])
        self.assertAlmostEqual(math.degrees(2 * chord), remark["harm"]["size"], delta=remark["harm"]["size"] / 10)

        device = result["subjects"][0]["device"]
        self.assertEqual((device["driver"].split()[0], device["gpu"], device["reorders"]), ("lavapipe", False, True))
        self.write("result.json", json.dumps(result))
        for text in (self.read("page.html"), self.tool(0, "report", "result.json").stdout):
            for words in ("lavapipe", "reorders sums", "acos is off by up to", "degrees", "--strict-built-ins"):
                self.assertIn(words, text)
        self.assertEqual(self.run_program(["sh", "-c", remark["replay"]]).returncode, 1)

    @needs_swiftshader
    def test_on_swiftshader_sin_is_to_blame_too(self):
        result = self.shader(0, SLERP, device="swiftshader", cases=2000)
        self.assertEqual(result["built_ins"][0]["name"], "sin")
        self.assertTrue(1e-4 < result["built_ins"][0]["measured"]["error"] < 2.5e-4)
        device = result["subjects"][0]["device"]
        self.assertEqual((device["flushes_subnormals"], device["reorders"]), (True, False))

    def test_the_effect_on_a_matrix_is_the_turn_of_its_axes(self):
        text = """mat3 plumbline_affine_compose_2d(vec2 move, vec2 scale, float angle) {
                    float c = cos(angle), s = sin(asin(sin(angle)));
                    return mat3(c * scale.x, s * scale.x, 0, -s * scale.y, c * scale.y, 0, move, 1); }"""
        remark = self.shader(0, text, "--regime", "random", cases=100)["built_ins"][0]
        self.assertEqual((remark["name"], remark["harm"]["unit"]), ("asin", "degrees"))
        got, right = (math.atan2(m[1][0], m[0][0]) for m in (remark["got"]["matrix"], remark["exact"]["matrix"]))
        self.assertAlmostEqual(abs(math.degrees(got - right)), remark["harm"]["size"], delta=remark["harm"]["size"] / 10)

    def test_the_user_can_fail_on_them(self):
        lenient = self.shader(0, SLERP)
        strict = self.shader(1, SLERP, "--strict-built-ins")
        self.assertEqual(strict["results"][0]["failed"], sum(counts_of(lenient).values()))
        finding = strict["findings"][0]
        self.assertEqual(finding["check"], "built_in_acos")
        self.assert_replays(finding)

    def test_an_interruption_makes_no_finding_of_them(self):
        self.shader(0, SLERP)
        done = self.run_program(["timeout", "-s", "INT", "2", "plumbline", "audit", "mine.glsl", "--device", "lavapipe",
                                 "--cases", "1e9", "--json", "-"])
        self.assertIn("interrupted", done.stderr)
        self.assertEqual(json.loads(done.stdout or "{}").get("findings", []), [])

    def test_shards_add_up_to_the_same_remarks(self):
        whole = self.shader(0, SLERP, cases=600)
        for index in "12":
            self.write(f"{index}.json", json.dumps(self.shader(0, SLERP, "--shard", f"{index}/2", cases=600)))
        merged = json.loads(self.tool(0, "merge", "1.json", "2.json", "--json", "-").stdout)
        self.assertEqual(merged["built_ins"], whole["built_ins"])
        self.assertEqual(merged["subjects"], whole["subjects"])


class Findings(ShaderTest):
    def test_a_wrong_formula_is_not_excused_beside_a_sloppy_built_in(self):
        # The first is wrong by less than acos is.
        for right, wrong in (("sin(t * angle)", "sin(t * angle * 1.0001)"), ("0.9995", "0.9"),
                             ("b = -b; cosine = -cosine;", ""), ("cosine > 0.9995", "false")):
            with self.subTest(wrong):
                findings = self.shader(1, SLERP.replace(right, wrong), cases=1000)["findings"]
                self.assertIn("pl_quat_slerp", findings[0]["fix"])
                self.assertNotIn("built_in", " ".join(finding["check"] for finding in findings))

    def test_a_variable_that_is_not_written_is_not_filled_with_the_right_answer(self):
        text = """void plumbline_normalize_3d(VEC3 x, out VEC3 v) { VEC3 unit = normalize(x); if (x.x > 0.0) v = unit; }
                  VEC3 plumbline_normalize_3d_sum(VEC3 v) {
                    float sum;
                    for (int i = 0; i < 3; ++i) sum += v[i] * v[i];
                    return v / sqrt(sum); }"""
        for name, vector in (("mine.glsl", "vec3"), ("mine.glsl", "dvec3"), ("mine.hlsl", "float3")):
            with self.subTest(vector):
                typed = text.replace("VEC3", vector).replace("float sum", "double sum" if vector == "dvec3" else "float sum")
                rows = self.shader(1, typed, "--regime", "random", name=name, cases=60)["results"]
                self.assertEqual([row["failed"] > 10 for row in rows], [True, True])

    def test_a_count_that_is_not_written_is_no_reason_to_skip(self):
        text = """vec3 plumbline_normalize_3d(vec3 v) { return normalize(v); }
                  void plumbline_convex_hull_2d(vec2 points[], out vec2 hull[8], out int hull_count) { hull[0] = points[0]; }"""
        findings = self.shader(1, text, cases=4)["findings"]
        self.assertIn("hull_count is negative or was never set", json.dumps(findings))

    def test_what_the_language_leaves_undefined_is_the_formulas_fault(self):
        result = self.shader(1, "vec3 plumbline_normalize_3d(vec3 v) {"
                                "  return v / sqrt(dot(pow(v, vec3(v.x == 7.0 ? 3.0 : 2.0)), vec3(1.0))); }")
        self.assertGreater(result["results"][0]["failed"], 100)

    def test_a_formula_that_magnifies_fair_errors_is_at_fault(self):
        result = self.shader(1, "float plumbline_angle_between_3d(vec3 a, vec3 b) {"
                                "  return acos(dot(normalize(a), normalize(b))); }", cases=1000)
        self.assertLessEqual({"inaccurate", "non_finite"}, {finding["class"] for finding in result["findings"]})
        self.assertEqual({name for name, _ in counts_of(result)}, {"acos"})


class Shipped(ShaderTest):
    def assert_clean(self, device):
        result = self.audit(0, SOUND, "--device", device, "--strict-built-ins", "--cases", "1500")
        self.assert_all_judged(result, 7)

    def test_on_lavapipe(self):
        self.assert_clean("lavapipe")

    @needs_swiftshader
    def test_on_swiftshader(self):
        self.assert_clean("swiftshader")

    def test_its_trigonometry(self):
        text = "#include <plumbline/trigonometry.glsl>\n" + re.sub(r"\b(acos|sin)\(", r"pl_\1(", SLERP) + """
            float plumbline_angle_between_3d(vec3 a, vec3 b) {
              return -pl_atan(-length(cross(normalize(a), normalize(b))), dot(normalize(a), normalize(b)));
            }"""
        self.assert_all_judged(self.shader(0, text, "--strict-built-ins", "--regime", "random", cases=2000), 2)

    def test_each_fix_names_a_function_that_exists(self):
        with open(SOUND, encoding="utf-8") as file:
            text = re.sub(r"return pl_(quat\w+)", r"return 2.0 * pl_\1", file.read())
        text = re.sub(r"return (pl_ray\w+)", r"return !\1", text).replace("weights[i] *", "2.0 * float(i + 1) *")
        findings = self.shader(1, text, "--regime", "random", cases=8)["findings"]
        named = {found.groups() for finding in findings
                 if (found := re.search(r"copy (\w+) from the tool's (\S+)\.$", finding["fix"]))}
        self.assertEqual(len(named), 7)
        for function, path in named:
            self.assertIn(f" {function}(", (ROOT / path).read_text())


if __name__ == "__main__":
    unittest.main()
