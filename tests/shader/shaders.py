"""What the tests of shaders share. They run on lavapipe, and some also on Chromium's SwiftShader."""

import glob
import os
import shutil
import unittest

from tool import ROOT, ToolTest

STRICT = os.environ.get("PLUMBLINE_STRICT") == "true"
HAS_LAVAPIPE = shutil.which("glslangValidator") and glob.glob("/usr/share/vulkan/icd.d/lvp_*")
HAS_SWIFTSHADER = any(os.path.exists(f"{folder}/vk_swiftshader_icd.json")
                      for folder in ("/usr/lib/chromium", "/opt/google/chrome"))

needs_swiftshader = unittest.skipUnless(HAS_SWIFTSHADER or STRICT, "no SwiftShader")

SOUND = str(ROOT / "src/shader/examples/sound.glsl")

# Sound in C++.
SLERP = """
vec4 slerp(vec4 a, vec4 b, float t) {
  float cosine = dot(a, b);
  if (cosine < 0.0) { b = -b; cosine = -cosine; }
  if (cosine > 0.9995) return normalize(mix(a, b, t));
  float angle = acos(cosine);
  return (sin((1.0 - t) * angle) * a + sin(t * angle) * b) / sin(angle);
}
vec4 plumbline_quat_slerp(vec4 a, vec4 b, float t) { return slerp(a, b, t); }
"""


@unittest.skipUnless(HAS_LAVAPIPE or STRICT, "no glslang or no lavapipe")
class ShaderTest(ToolTest):
    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def shader(self, status, text, *options, name="mine.glsl", device="lavapipe", cases=300):
        return self.audit(status, self.write(name, text), "--device", device, "--cases", str(cases), *options)

    def refusal(self, text, *options, name="mine.glsl"):
        return self.tool(3, "audit", self.write(name, text), *options).stderr

    def assert_all_judged(self, result, functions):
        self.assertEqual(len(result["results"]), functions)
        for row in result["results"]:
            self.assertGreater(row["passed"], row["cases"] / 4, row["op"])
            self.assertNotIn("declined", row.get("skipped_for", {}), row["op"])
