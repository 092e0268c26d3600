"""The GoogleTest cases of findings, compiled as they stand."""

import json
import re
import unittest

from tool import BIN, ROOT, ToolTest

SUBJECT = """
#include <cmath>
#include <plumbline/sdk.hpp>
using namespace plumbline;

#ifdef MENDED
#include <plumbline/math.hpp>
constexpr bool mended = true;
#else
constexpr bool mended = false;
#endif

PLUMBLINE_SUBJECT(mine) {
  mine.bind<ops::QuatFromAxisAngle, float>([](auto in) {
#ifdef MENDED
    return quat_from_axis_angle(in.axis, in.angle).q;
#else
    return Quat<float>{std::sin(in.angle / 2), 0, 0, in.angle > 3 ? NAN : std::cos(in.angle / 2)};
#endif
  }, "about x");
  mine.bind<ops::Orient2d, std::int32_t>([](auto in) {
    const long long area = 1LL * (in.b.x - in.a.x) * (in.c.y - in.a.y) - 1LL * (in.b.y - in.a.y) * (in.c.x - in.a.x);
    return mended || area != 0 ? area : 1;
  });
  mine.check("half", [](float x) { return x / (mended ? 2 : 3); }, roles::length("x"))
      .reference([](float x) { return x / 2; });
  mine.check("fits", [](float x, float y) { return mended ? x <= y : x > y; }, roles::length("x"), roles::length("y"))
      .reference([](float x, float y) { return x <= y; });
}
"""


class CopiedTests(ToolTest):
    def compile(self, tests, *flags):
        (self.folder / "tests.cpp").write_text("".join(tests))
        includes = [f"-I{ROOT}/src/{name}/include" for name in ("math", "ops", "sdk")]
        built = self.run_program(["c++", "-Wall", "-Wextra", "-Werror", *includes, "tests.cpp", *flags])
        self.assertEqual(built.returncode, 0, built.stderr[:3000])

    def output_of(self, tests, *flags):
        self.compile(tests, *flags, "-lgtest", "-lgtest_main", "-pthread")
        return self.run_program(["./a.out"]).stdout

    def recorded(self, *options):
        """The findings of the textbook's replies to a few cases of each operation."""
        cases = self.tool(0, "generate", "textbook", "--cases", "40", "--type", "f32").stdout
        replies = self.tool(0, "eval", "textbook", stdin=cases).stdout
        lines = [json.dumps({**json.loads(case), **json.loads(reply)})
                 for case, reply in zip(cases.splitlines(), replies.splitlines()) if '"out"' in reply]
        return self.audit(1, "recorded", "--input", "-", *options, stdin="\n".join(lines))["findings"]

    def test_they_call_the_users_function_and_pass_once_it_is_mended(self):
        (self.folder / "my math.cpp").write_text(SUBJECT)
        findings = self.audit(1, "my math.cpp", "--cases", "100", "--regime", "random", "--regime", "grid")["findings"]
        direct = [found for found in findings if "std::system" not in found["test"]]
        self.assertEqual({found["op"] for found in direct}, {"quat_from_axis_angle", "orient_2d", "half", "fits"})
        self.assertIn("non_finite", {found["class"] for found in direct})

        tests = [found["test"] for found in direct]
        output = self.output_of(tests, "-std=c++17")
        self.assertIn(f"{len(tests)} FAILED TESTS", output)
        self.assertNotIn("exception", output)
        self.assertIn(f"[  PASSED  ] {len(tests)} tests",
                      self.output_of(tests, "-std=c++20", "-DMENDED", BIN / "../lib/libplumbline_math.a"))

    def test_that_of_another_subject_runs_the_replay(self):
        finding = self.audit(1, "textbook", "--op", "plane_point", "--cases", "20")["findings"][0]
        output = self.output_of([finding["test"]], "-std=c++17")
        self.assertIn(finding["id"], output)
        self.assertIn(finding["symptom"], output)
        self.assertIn("1 FAILED TEST", output)

    def test_those_of_recorded_calls_compile_for_every_shape_of_input(self):
        findings = self.recorded("--contract", "exact", "--tolerance", "1e-300")
        tests = {(found["op"], found["class"]): found["test"] for found in findings if "test" in found}
        self.assertGreater(len({op for op, _ in tests}), 15)
        self.compile(tests.values(), "-std=c++17", "-fsyntax-only")

        # A tolerance below the bound does not tighten a test.
        margins = re.findall(r"EXPECT_NEAR\(.*, (\S+)\);", tests["quat_from_axis_angle", "inaccurate"])
        self.assertGreater(min(map(float, margins)), 1e-8)

    def test_the_largest_tolerance_is_still_a_double(self):
        line = '{"op":"plane_point","type":"f64","in":{"plane":[1,0,0,1.7e308]},"out":{"point":[1.7e308,0,0]}}'
        result = self.audit(1, "recorded", "--contract", "exact", "--tolerance", "1.797e308", "--input", "-", stdin=line)
        self.assertIn(", 1.79e+308);", result["findings"][0]["test"])


if __name__ == "__main__":
    unittest.main()
