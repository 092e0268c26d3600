"""A scan of a library's own headers finds the defects that tests/libraries/known.toml lists for it."""

import json
import pathlib
import shlex
import sys
import unittest

from tool import ROOT, ToolTest

sys.path.insert(0, str(ROOT / "tests/libraries"))
import installed  # noqa: E402
import known  # noqa: E402

# For each known defect: the function in the header, its operation, and what the finding says.
DEFECTS = {
    "cglm": {
        "glm_quat_slerp": ("glm_quat_slerp", "quat_slerp", "opposite quaternions"),
        "glm_euler_angles": ("glm_euler_angles", "quat_to_euler", "gimbal lock"),
        "glm_ray_triangle": ("glm_ray_triangle", "ray_triangle_3d", "misses a ray through the triangle"),
    },
    "glm": {
        "axisAngle": ("axisAngle", "quat_to_axis_angle", "another turn for ordinary input"),
        "intersectRayTriangle": ("intersectRayTriangle", "ray_triangle_3d", "behind the ray"),
        "rotation": ("rotation", "quat_between", "not of unit length"),
        "eulerAngles": ("eulerAngles", "quat_to_euler", "gimbal lock"),
        "intersectRaySphere": ("intersectRaySphere", "ray_sphere_3d", "passes beside the sphere"),
        "decompose": ("decompose", "affine_decompose_3d", "misses"),
        "lookAt": ("lookAt", "look_at", "an up vector along the view"),
        "closestPointOnLine": ("closestPointOnLine", "closest_point_segment_3d", "a segment of zero length"),
        "angle": ("angle", "angle_between_3d", "nearly the same way"),
    },
    "imath": {
        "distanceTo": ("Line3::distanceTo", "line_closest_3d", "skew pair"),
        "intersectT": ("Sphere3::intersectT", "ray_sphere_3d", "passes beside the sphere"),
        "intersect": ("intersect", "ray_triangle_3d", "through an edge"),
    },
}

# The first shows only in the answers of two functions together. The others are views along the up vector, in forms that
# are not recognised as look_at.
MISSED = {("glm", "axis+angle"), ("glm", "quatLookAt"), ("cglm", "glm_quat_forp"),
          ("imath", "alignZAxisWithTargetDir")}


class LibraryTest(ToolTest):
    def check(self, library, headers, sound, flags=""):
        if installed.version(library) != known.LIBRARIES[library].version:
            self.assertFalse(installed.STRICT and installed.version(library) is None)
            self.skipTest("this is not the version that known.toml describes")

        words = shlex.split(installed.output_of("pkg-config", "--cflags", installed.MODULES[library]))
        folders = [pathlib.Path(word[2:]) for word in words if word.startswith("-I")] + [pathlib.Path("/usr/include")]
        paths = [next(folder / header for folder in folders if (folder / header).exists()) for header in headers]
        done = self.run_program(["plumbline", "scan", *paths, "--json", "-"], CXXFLAGS=flags)
        self.assertEqual(done.returncode, 1, done.stderr[-3000:])
        result = json.loads(done.stdout)

        missed = {function for name, function in MISSED if name == library}
        listed = {example.function for example in known.LIBRARIES[library].defects()}
        self.assertEqual(set(DEFECTS[library]), listed - missed)
        for function, op, symptom in DEFECTS[library].values():
            with self.subTest(function):
                symptoms = [f["symptom"] for f in result["findings"] if (f["function"], f["op"]) == (function, op)]
                self.assertIn(symptom, "; ".join(symptoms))

        self.assertEqual(set(sound) - {row["function"] for row in result["results"]}, set())
        self.assertEqual(set(sound) & {finding["function"] for finding in result["findings"]}, set())


class Cglm(LibraryTest):
    def test_its_defects(self):
        self.check("cglm", ["cglm/quat.h", "cglm/ray.h", "cglm/euler.h"],
                   ["glm_quatv", "glm_quat_mul", "glm_quat_rotatev", "glm_quat_mat4", "glm_quat_dot",
                    "glm_quat_inv", "glm_quat_for", "glm_euler_xyz"])


class Glm(LibraryTest):
    def test_its_defects(self):
        self.check("glm", ["glm/gtx/quaternion.hpp", "glm/gtx/intersect.hpp", "glm/gtx/matrix_decompose.hpp",
                           "glm/gtx/matrix_interpolation.hpp", "glm/gtc/quaternion.hpp",
                           "glm/ext/matrix_transform.hpp", "glm/gtx/closest_point.hpp", "glm/gtx/vector_angle.hpp"],
                   ["quat_cast", "mat3_cast", "rotate", "shortMix", "length2"], "-DGLM_ENABLE_EXPERIMENTAL")


class Imath(LibraryTest):
    def test_its_defects(self):
        self.check("imath", ["ImathLine.h", "ImathLineAlgo.h", "ImathSphere.h"],
                   ["closestVertex", "Line3::operator()", "Sphere3::circumscribe"])


if __name__ == "__main__":
    unittest.main()
