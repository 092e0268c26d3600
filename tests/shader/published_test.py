"""The published formulas have the same faults as shaders that they have in C++."""

import unittest

from shaders import ShaderTest, needs_swiftshader
from tool import ROOT

SHADERS = [str(ROOT / "tests/shader" / name) for name in ("published.glsl", "published.hlsl")]

# A finding that is this rare may come and go with the rounding.
FEW = 4


def is_only_textbooks(op, check, fault, _):
    """Outside the tool, "none" may stand for planes that share a line. From `textbook` it may not."""
    return op.startswith("three_planes") and (check, fault) == ("kind", "boundary")


class PublishedTest(ShaderTest):
    def assert_same_faults(self, device, ops, cases):
        result = self.audit(1, "textbook", *SHADERS, "--device", device, "--type", "f32", "--op", ops,
                            "--cases", str(cases))
        faults = {subject["name"]: {} for subject in result["subjects"]}
        for finding in result["findings"]:
            key = tuple(finding[name] for name in ("op", "check", "class", "input_class"))
            if not is_only_textbooks(*key):
                faults[finding["subject"]][key] = finding["count"]

        plain, glsl, hlsl = faults.values()
        self.assertGreater(len(plain), 15)
        for one, other in ((plain, glsl), (glsl, plain), (glsl, hlsl), (hlsl, glsl)):
            self.assertEqual({key for key, count in one.items() if count > FEW and key not in other}, set())
        self.assertEqual(*({row["op"] for row in result["results"] if row["subject"] == name and row["passed"]}
                           for name in ("textbook", "published.hlsl")))


class Lavapipe(PublishedTest):
    def test_the_quick_ones(self):
        self.assert_same_faults("lavapipe", "segment_*,line_closest_3d,quat_*,affine_*,perspective_*,bezier_*,plane_*", 300)


class All(PublishedTest):
    def test_on_lavapipe(self):
        self.assert_same_faults("lavapipe", "*", 300)

    @needs_swiftshader
    def test_on_swiftshader(self):
        self.assert_same_faults("swiftshader", "*", 300)


if __name__ == "__main__":
    unittest.main()
