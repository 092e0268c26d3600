"""A scan tells the operations on polygons, closest points, collision and cameras by their answers alone."""

import json
import shutil
import unittest

from tool import ROOT, ToolTest

KNOWN = {
    "circle_side": "incircle_2d", "sphere_side": "insphere_3d", "encloses": "point_in_polygon_2d",
    "surface": "polygon_area_2d", "wrapped": "convex_hull_2d", "cut_up": "triangulate_polygon_2d",
    "squared_gap": "closest_point_segment_3d", "snapped": "closest_point_triangle_3d", "blend_of": "barycentric_3d",
    "clearance": "convex_distance_3d", "faces_meet": "triangle_triangle_3d", "fills_voxel": "triangle_box_3d",
    "crates_meet": "box_box_3d", "shoot_pill": "ray_capsule_3d", "shoot_can": "ray_cylinder_3d",
    "rings_cross": "circle_circle_2d", "solve": "quadratic_roots", "heading": "normalize_3d",
    "degrees_apart": "angle_between_3d", "tangents": "basis_3d", "facing": "triangle_normal_3d", "camera": "look_at",
    "roll_of": "quat_swing_twist", "knee": "two_bone_ik", "roots_into": "quadratic_roots",
    "measure": "polygon_area_2d", "shoot_ball": "ray_sphere_3d", "carved": "polygon_boolean_2d",
    "covers": "point_in_triangle_2d",
}


class Shapes(ToolTest):
    def test_each_function_is_bound_to_its_operation(self):
        shutil.copy(ROOT / "tests/scan/shapes.hpp", self.folder)
        done = self.run_program(["plumbline", "scan", "shapes.hpp", "--cases", "600", "--json", "-",
                                 "--write", "checks.cpp"],
                                CXXFLAGS="-Wall -Wextra -Wshadow -Werror")
        self.assertEqual(done.returncode, 1, done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual({entry["function"]: entry["op"] for entry in result["scanned"] if "label" in entry}, KNOWN)

        # A boolean declines the two thirds of its cases that ask for another operation.
        for row in result["results"]:
            self.assertGreater(row["passed"], row["cases"] / (12 if row["function"] == "carved" else 4), row["function"])

        binding = self.read("checks.cpp")
        self.assertIn('"inward_normal", "shoot_ball"', binding)
        self.assertIn("sides_room", binding)
        self.assertIn("in.operation != 2", binding)
        self.assertIn("static_cast<unsigned char>(in.polygon.size())) != in.polygon.size()", binding)
        self.assertNotIn('says "two" instead of "one"',
                         "; ".join(f["symptom"] for f in result["findings"] if f["function"] == "roots_into"))

        blamed = {finding["function"] for finding in result["findings"]}
        self.assertLessEqual({"surface", "faces_meet", "solve", "degrees_apart", "camera", "roll_of"}, blamed)
        self.assertFalse({"heading", "tangents"} & blamed)
        for finding in result["findings"]:
            for place in finding.get("cause", {}).get("lines", [])[:1]:
                self.assertEqual(place["file"], "shapes.hpp", finding["function"])


if __name__ == "__main__":
    unittest.main()
