"""Every command works on a function whose oracle is its exact run."""

import json
import math
import pathlib
import subprocess
import unittest

from tool import ROOT, ToolTest

SUBJECT = str(pathlib.Path(__file__).resolve().with_name("subject.cpp"))
SOME = ["--op", "value_acos,scaling_epsilon,holds_short,value_needle,fine_toward", "--cases", "1500"]

ENGINE = """#include <cmath>
#include <plumbline/sdk.hpp>
float versine(float x) { return %s; }
PLUMBLINE_SUBJECT(mine) { mine.check("versine", versine, plumbline::roles::number("x", -1, 1))%s; }
"""
SOUND = "2 * std::sin(x / 2) * std::sin(x / 2)"
FRAGILE = "1 - std::cos(x)"


class Commands(ToolTest):
    def engine(self, formula, more=""):
        (self.folder / "engine.cpp").write_text(ENGINE % (formula, more))

    def build_engine(self):
        includes = [f"-I{ROOT}/src/{folder}/include" for folder in ("sdk", "ops", "math")]
        subprocess.run(["c++", "-std=c++17", *includes, "engine.cpp", "-o", "engine"], cwd=self.folder, check=True)

    def test_the_result_is_the_same_on_any_cores_and_in_shards(self):
        whole = self.audit(1, SUBJECT, *SOME, "--jobs", "1")
        self.assertEqual(self.audit(1, SUBJECT, *SOME, "--jobs", "3"), whole)

        for index in "12":
            self.run_program(["plumbline", "audit", SUBJECT, *SOME, "--shard", f"{index}/2", "--json", f"{index}.json"])
        merged = json.loads(self.tool(1, "merge", "1.json", "2.json", "--json", "-").stdout)
        for key in ("results", "findings", "notes"):
            self.assertEqual(merged[key], whole[key])

    def test_generated_cases_have_the_exact_answer(self):
        cases = [json.loads(line) for line in
                 self.tool(0, "generate", SUBJECT, "--op", "value_acos", "--cases", "200").stdout.splitlines()]
        self.assertEqual(len(cases), 200)
        for case in cases:
            (ax, ay), (bx, by) = ([float(x) for x in case["in"][name]] for name in "ab")
            right = math.atan2(abs(ax * by - ay * bx), ax * bx + ay * by)
            self.assertLessEqual(abs(case["out"]["result"] - right), right * 2 ** -23, case)

    def test_another_language_is_judged_by_the_cpp_file(self):
        sound = self.bound("value_acos", "lambda a, b: math.atan2(abs(a[0] * b[1] - a[1] * b[0]), "
                                         "a[0] * b[0] + a[1] * b[1])", '["f32"]')
        self.audit(0, "--exact-from", SUBJECT, "--cases", "500", *sound)

        signed = [word.replace("abs(", "(") for word in sound]
        finding = self.audit(1, "--exact-from", SUBJECT, "--cases", "500", *signed)["findings"][0]
        self.assert_replays(finding)

    def test_a_finished_program_needs_its_source(self):
        self.engine(FRAGILE)
        self.build_engine()
        self.assertIn("--exact-from", self.tool(2, "audit", "--", "./engine").stderr)
        self.audit(1, "--exact-from", "engine.cpp", "--cases", "500", "--", "./engine")

    def test_a_baseline_catches_a_regression_and_the_fuzzer_finds_it(self):
        options = ["engine.cpp", "--cases", "500", "--baseline", "known.json"]
        self.engine(SOUND)
        self.audit(0, *options, "--update-baseline")
        self.engine(FRAGILE)
        finding, = self.audit(1, *options)["findings"]
        self.audit(0, *options, "--update-baseline")
        self.assertEqual(self.audit(0, *options, "--seed", "2")["findings"][0]["standing"], "known")

        fuzzed = json.loads(self.tool(1, "fuzz", "engine.cpp", "--time", "1", "--json", "-").stdout)
        self.assertEqual([found["id"] for found in fuzzed["findings"]], [finding["id"]])

    def test_a_baseline_catches_a_region_that_has_lost_its_answers(self):
        options = ["engine.cpp", "--cases", "500", "--baseline", "known.json"]
        self.engine(SOUND)
        self.audit(0, *options, "--update-baseline")
        self.engine(f"x > 0.5f ? std::sqrt(-x) : {SOUND}")
        self.assertIn("answers", [finding["check"] for finding in self.audit(1, *options)["findings"]])

    def test_recorded_answers_need_the_source(self):
        self.engine(FRAGILE)
        self.build_engine()
        (self.folder / "cases.jsonl").write_text(
            self.tool(0, "generate", "engine.cpp", "--offline", "--cases", "300").stdout)
        self.run_program(["./engine", "--plumbline-answer", "cases.jsonl", "answers.jsonl"])
        self.assertIn("--exact-from", self.tool(3, "audit", "recorded", "--input", "answers.jsonl").stderr)
        self.audit(1, "recorded", "--input", "answers.jsonl", "--exact-from", "engine.cpp")

    def test_an_exception_in_exact_arithmetic_alone_is_never_clean(self):
        self.engine("(x + 1e8f) - 1e8f != 0 && x > 0.9f ? throw std::exception() : x")
        self.assertIn("throws an exception", self.tool(3, "audit", "engine.cpp", "--cases", "300").stderr)

    def test_a_c_file_is_compiled_as_c_and_with_the_flags_beside_it(self):
        (self.folder / "half.c").write_text("float half(float class) { return class / PARTS; }\n")
        (self.folder / "engine.cpp").write_text(
            'extern "C" float half(float);\n' + ENGINE % ("half(x)", ".reference([](float x) { return x / 2; })"))
        done = self.run_program(["plumbline", "audit", "engine.cpp", "--cases", "100"], LDFLAGS="-D PARTS=3 -x c half.c")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("half.c:1", done.stdout)

    def test_mistakes_are_refused_with_their_cause(self):
        self.assertIn("--contract exact", self.tool(2, "audit", SUBJECT, "--contract", "exact").stderr)
        self.assertIn("C++ file", self.tool(2, "audit", "--exact-from", "engine.py", "--", "true").stderr)
        self.engine(SOUND, '.without("scalling")')
        self.assertRegex(self.tool(2, "audit", "engine.cpp").stderr, 'versine.*"scalling".*scaling')


if __name__ == "__main__":
    unittest.main()
