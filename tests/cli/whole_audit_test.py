import os
import subprocess
import unittest

from tool import BIN, ROOT, ToolTest


WRONG_FUNCTION = """
#include <gtest/gtest.h>
#include <cmath>
#include <plumbline/ops.hpp>
#define under_test(in)
"""

RIGHT_FUNCTION = """
#include <gtest/gtest.h>
#include <plumbline/math.hpp>
#include <plumbline/ops.hpp>
template <class T>
plumbline::ops::QuatOut<T> under_test(plumbline::ops::AxisAngleIn<T> in) {
  const auto result = plumbline::quat_from_axis_angle(in.axis, in.angle);
  return {result.kind, result.q};
}
"""


def peak_memory(cases):
    child = subprocess.Popen([BIN / "plumbline", "audit", "textbook", "--contract", "exact", "--op",
                              "orient_2d", "--cases", str(cases)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 1
    return usage.ru_maxrss


class WholeAudit(ToolTest):
    def test_the_default_audit_is_clean(self):
        for row in self.audit(0)["results"]:
            self.assertEqual(row["undecided"], 0)
            self.assertGreater(row["passed"], 0.8 * row["cases"], row["op"])

    def test_the_googletest_cases_compile_and_fail_on_a_wrong_function(self):
        findings = self.audit(1, "textbook", "--contract", "exact", "--cases", "200", "--type", "f32")["findings"]
        tests = list({(found["op"], found["check"]): found["test"] for found in findings}.values())
        (self.folder / "tests.cpp").write_text(WRONG_FUNCTION + "".join(tests))

        includes = [f"-I{ROOT}/src/{name}/include" for name in ("math", "ops")]
        built = self.run_program(["c++", "-std=c++17", *includes, "tests.cpp", "-lgtest", "-lgtest_main", "-pthread"])
        self.assertEqual(built.returncode, 0, built.stderr[:3000])
        self.assertIn(f"{len(tests)} FAILED TESTS", self.run_program(["./a.out"]).stdout)

    def test_the_googletest_case_passes_on_a_right_function(self):
        self.check_passes_on_a_right_function()

    def test_a_tolerance_below_the_bound_does_not_tighten_the_googletest_case(self):
        self.check_passes_on_a_right_function("--contract", "exact", "--tolerance", "1e-300")

    def test_the_largest_tolerance_is_still_a_double_in_the_googletest_case(self):
        line = '{"op":"plane_point","type":"f64","in":{"plane":[1.79769e+308,0,0,1]}}'
        options = ["--contract", "exact", "--tolerance", "1.797e308", "--input", "-"]
        result = self.audit(1, "textbook", *options, stdin=line)
        self.assertIn(", 1.79e+308);", result["findings"][0]["test"])

    def check_passes_on_a_right_function(self, *options):
        findings = self.audit(1, "textbook", "--op", "quat_from_axis_angle", "--cases", "200", *options)["findings"]
        (self.folder / "tests.cpp").write_text(RIGHT_FUNCTION + "".join(found["test"] for found in findings))

        includes = [f"-I{ROOT}/src/{name}/include" for name in ("math", "ops")]
        built = self.run_program(["c++", "-std=c++20", *includes, "tests.cpp", BIN / "../lib/libplumbline_math.a",
                                  "-lgtest", "-lgtest_main", "-pthread"])
        self.assertEqual(built.returncode, 0, built.stderr[:3000])
        self.assertIn(f"[  PASSED  ] {len(findings)} tests", self.run_program(["./a.out"]).stdout)


class LongAudit(ToolTest):
    def test_memory_does_not_grow_with_the_cases(self):
        self.assertLess(peak_memory(1_000_000), 1.25 * peak_memory(20_000))

    def test_a_baseline_of_many_faults_survives_other_seeds(self):
        arguments = ["audit", "textbook", "--op", "fabrik", "--op", "polytope_corners", "--op", "segment_*",
                     "--type", "f64", "--cases", "600", "--baseline", "known.json"]
        self.tool(0, *arguments, "--update-baseline")
        for seed in "234":
            self.tool(0, *arguments, "--seed", seed)


if __name__ == "__main__":
    unittest.main()
