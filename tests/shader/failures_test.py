"""Shaders that never end, devices that fail or lack a feature, and machines with no Vulkan."""

import json
import shutil
import unittest

from shaders import SLERP, ShaderTest, needs_swiftshader
from tool import BIN

# The reply would be right if the loop were cut short without a word.
ENDLESS = """
vec3 plumbline_normalize_3d(vec3 v) {
  float x = 0.0;
  LOOP
  return normalize(x > 1e30 ? -v : v);
}
"""

DOUBLES = """
vec3 plumbline_normalize_3d(vec3 v) { return normalize(v); }
dvec3 plumbline_normalize_3d(dvec3 v) { return normalize(v); }
"""

# Each process loses the device after $GOOD dispatches.
LOSING_DRIVER = """
#include <dlfcn.h>
#include <cstdlib>
extern "C" int vkQueueWaitIdle(void* queue) {
  static int left = std::atoi(std::getenv("GOOD"));
  const int result = reinterpret_cast<int (*)(void*)>(dlsym(RTLD_NEXT, "vkQueueWaitIdle"))(queue);
  return left-- > 0 ? result : -4;
}
"""


class Loops(ShaderTest):
    def assert_hangs(self, loop, device):
        finding = self.shader(1, ENDLESS.replace("LOOP", loop), device=device, cases=40)["findings"][0]
        self.assertEqual(finding["class"], "hang")
        self.assertIn("had not ended after 50000 passes", finding["got"]["hang"])

    def test_an_endless_loop_is_a_finding(self):
        for loop in ("while (v.x > 0.0) x += 1.0;", "for (;;) { if (v.x <= 0.0) break; x += 1.0; }",
                     "do { x += 1.0; } while (v.x > 0.0);"):
            self.assert_hangs(loop, "lavapipe")

    @needs_swiftshader
    def test_also_on_swiftshader(self):
        self.assert_hangs("while (v.x > 0.0) x += 1.0;", "swiftshader")

    def test_a_loop_that_the_driver_cuts_short_is_never_clean(self):
        text = ENDLESS.replace("LOOP", "while (v.x > 0.0) x += 1.0;")
        result = self.shader(3, text, "--timeout", "10", cases=40)
        self.assertIn("cut their loops short", result["error"])
        self.assertGreater(result["results"][0]["passed"], 0)

    def test_cases_are_not_blamed_for_their_neighbours_loops(self):
        loops = "for (int i = 0; i < 3; ++i) { for (float n = 0.0; v[i] == max(v.x, max(v.y, v.z)) && x < 4e4; ++n) ++x; }"
        self.assert_all_judged(self.shader(0, ENDLESS.replace("LOOP", loops), "--regime", "random", cases=40), 1)


class Devices(ShaderTest):
    @needs_swiftshader
    def test_a_missing_feature_is_never_clean(self):
        result = self.shader(3, DOUBLES, device="swiftshader")
        self.assertRegex(result["error"], r"normalize_3d f64 did not run on SwiftShader.*shaderFloat64.*--type")
        self.assertEqual([row["passed"] > 0 for row in result["results"]], [True, False])
        self.shader(0, DOUBLES, "--type", "f32", device="swiftshader")
        self.assertIn("shaderFloat64", self.refusal(DOUBLES, "--type", "f64", "--device", "swiftshader"))

    def test_a_device_that_is_not_there(self):
        self.assertRegex(self.refusal(SLERP, "--device", "abacus"), "fits none of these: .*lavapipe")

    def test_a_lost_device(self):
        self.write("losing.cpp", LOSING_DRIVER)
        self.assertEqual(self.run_program(["c++", "-shared", "-fPIC", "losing.cpp", "-o", "losing.so"]).returncode, 0)
        command = ["plumbline", "audit", self.write("mine.glsl", DOUBLES), "--cases", "100", "--json", "-"]
        losing = str(self.folder / "losing.so")

        done = self.run_program(command, LD_PRELOAD=losing, GOOD="0")
        self.assertEqual(done.returncode, 3)
        self.assertIn("the device was lost", done.stderr)

        done = self.run_program(command, LD_PRELOAD=losing, GOOD="1")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("the device was lost", " ".join(json.loads(done.stdout)["notes"]))

    def test_a_machine_with_no_driver_or_no_glslang(self):
        command = [shutil.which("env"), "plumbline", "audit", self.write("mine.glsl", SLERP)]
        done = self.run_program(command, VK_ICD_FILENAMES="absent.json")
        self.assertEqual(done.returncode, 3)
        self.assertIn("install mesa-vulkan-drivers", done.stderr)

        done = self.run_program(command, CXX="false")
        self.assertEqual(done.returncode, 3)
        self.assertIn("libvulkan-dev", done.stderr)

        done = self.run_program(command, PATH=str(BIN))
        self.assertEqual(done.returncode, 3)
        self.assertIn("install glslang-tools", done.stderr)

    def test_a_runner_that_does_not_compile_is_blamed_on_packages_only_if_they_are_missing(self):
        command = ["plumbline", "audit", self.write("mine.glsl", SLERP)]
        done = self.run_program(command, CXX="c++ -nostdinc")
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, "Vulkan's development files.*libvulkan-dev")

        done = self.run_program(command, CXX="c++ -Dserve=0 -Wfatal-errors")
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, "(?s)error: .*cannot build the program that runs shaders")
        self.assertNotIn("apt-get", done.stderr)


class Declining(ShaderTest):
    def test_a_function_that_declines_every_case_is_not_clean(self):
        text = SLERP + "vec3 plumbline_normalize_3d(vec3 v) { plumbline_decline(); return v; }"
        self.assertIn("nothing was checked", self.refusal(text, "--op", "normalize_3d", "--cases", "20"))

        # As for C++, the run goes by the functions that were judged, and names the others.
        self.assertIn("No case got a verdict in mine normalize_3d f32.", self.shader(0, text, cases=20)["not_tested"])


if __name__ == "__main__":
    unittest.main()
