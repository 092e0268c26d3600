"""The audit finds the libraries' known defects, and blames nothing that does not reproduce."""

import json
import os
import unittest

from tool import BIN, ROOT, ToolTest

IN_CI = os.environ.get("CI") == "true"
if IN_CI:
    os.environ["CXXFLAGS"] = "-Wall -Wextra -Wshadow -Werror"

SOUND_QUATERNIONS = ["quat_from_axis_angle", "quat_multiply", "quat_rotate", "quat_from_matrix"]


def name_of(item):
    return item["op"] + ("/" + item["function"] if "function" in item else "")


class Library:
    """`defects` maps a function to the words of its float finding, and its least worst error."""

    name = version = ""
    defects = {}
    clean = []

    def setUp(self):
        super().setUp()
        done = self.run_program(["plumbline", "audit", self.name, "--cases", "50", "--json", "-"])
        if "is not installed" in done.stderr and not IN_CI:
            self.skipTest(done.stderr)
        self.assertIn(done.returncode, (0, 1), done.stderr[-3000:])

        found = json.loads(done.stdout)["subjects"][0]["version"]
        if found != self.version:
            self.skipTest(f"these findings are of version {self.version}, and this is {found}")

    def audited(self, *arguments):
        done = self.run_program(["plumbline", "audit", self.name, "--json", "-", *arguments])
        self.assertIn(done.returncode, (0, 1), done.stderr[-3000:])
        return json.loads(done.stdout)

    def reproduced(self):
        script = ROOT / "tests/libraries/reproducers" / f"{self.name}.mjs"
        done = self.run_program(["node", script] if script.exists()
                                else [BIN / f"reproduce_{self.name}"])
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return {line.split(": ")[0] for line in done.stdout.splitlines()}

    def assert_as_known(self, result):
        for function, (words, error) in self.defects.items():
            self.assertTrue([found for found in result["findings"]
                             if name_of(found) == function and found["type"] == "f32"
                             and words in found["symptom"]
                             and found["worst"].get("error", 0) >= error], function)
        for op in self.clean:
            rows = [row for row in result["results"] if row["op"] == op]
            self.assertTrue(rows and all(row["passed"] and not row["failed"] for row in rows), op)

    def test_the_default_audit_on_five_seeds(self):
        result = self.audited()
        self.assert_as_known(result)
        self.assertEqual([name_of(row) for row in result["results"] if not row["passed"]], [])
        self.assertEqual([name_of(f) for f in result["findings"] if f["check"] == "convention"], [])
        if result["findings"]:
            self.assertEqual({name_of(f) for f in result["findings"]} - self.reproduced(), set())

        # An operation's cases do not depend on which others are run.
        ops = ",".join([function.split("/")[0] for function in self.defects] + self.clean)
        for seed in range(2, 6) if ops else ():
            with self.subTest(seed=seed):
                self.assert_as_known(self.audited("--seed", str(seed), "--op", ops))


class Glm(Library, ToolTest):
    name, version, clean = "glm", "0.9.9.8", SOUND_QUATERNIONS
    defects = {
        "quat_between/rotation": ("not of unit length for opposite vectors", 0.9),
        "affine_decompose_3d/decompose": ('says "singular" instead of "ok"', 0),
        "ray_sphere_3d/intersectRaySphere": ('says "hit" instead of "none"', 0),
    }


class Eigen(Library, ToolTest):
    name, version, clean = "eigen", "3.4.0", SOUND_QUATERNIONS


class Bullet(Library, ToolTest):
    name, version = "bullet", "3.24"
    defects = {"quat_to_euler/btMatrix3x3::getEulerZYX": ("another turn for gimbal lock", 1)}

    def test_both_precisions_are_one_subject(self):
        rows = self.audited("--op", "quat_multiply", "--cases", "50")["results"]
        self.assertEqual([(row["subject"], row["type"], row["passed"]) for row in rows],
                         [("bullet", "f32", 50), ("bullet", "f64", 50)])


class Box2d(Library, ToolTest):
    name, version = "box2d", "2.4.0"  # As Debian's 2.4.1 reports itself.


class Imath(Library, ToolTest):
    name, version = "imath", "3.1.6"
    defects = {"line_closest_3d/distanceTo": ("inaccurate in distance for a skew pair", 0.1)}


class Cglm(Library, ToolTest):
    name, version, clean = "cglm", "0.8.8", ["bezier_cubic"]
    defects = {
        "quat_slerp/glm_quat_slerp": ("for nearly opposite quaternions", 0.9),
        "ray_triangle_3d/glm_ray_triangle": ("misses a ray through the triangle", 0),
    }

    def test_the_cut_off_shows_on_small_triangles(self):
        for seed in range(1, 6):
            found = self.audited("--seed", str(seed), "--op", "ray_triangle_3d", "--regime", "tiny*")
            self.assertIn("misses a ray through the triangle",
                          [finding["symptom"] for finding in found["findings"]])


class Geos(Library, ToolTest):
    name, version = "geos", "3.11.1"


class BoostGeometry(Library, ToolTest):
    name, version = "boost_geometry", "1.74.0"


class Cgal(Library, ToolTest):
    name, version, clean = "cgal", "5.5.1", ["orient_2d", "orient_3d", "segment_test_2d"]

    def test_the_oracle_agrees_with_its_exact_predicates(self):
        ops = ",".join(self.clean + ["ray_box_3d"])
        result = self.audit(0, "cgal", "--contract", "exact", "--op", ops)
        self.assertEqual(len(result["results"]), 11)
        self.assertGreater(min(row["passed"] for row in result["results"]), 3000)

    def test_the_oracle_agrees_with_its_exact_constructions(self):
        rows = [row for row in self.audited("--world", "1e-30:1e30", "--type", "f64", "--cases", "2000")
                ["results"] if row.get("function") == "Epeck"]
        self.assertEqual(len(rows), 13)
        self.assertEqual([name_of(row) for row in rows if row["failed"] or row["excused"]], [])


class Three(Library, ToolTest):
    name, version = "three", "r188"


class GlMatrix(Library, ToolTest):
    name, version = "gl-matrix", "3.4.4"


class Naming(ToolTest):
    def refusal(self, name, **environment):
        done = self.run_program(["plumbline", "audit", name], **environment)
        self.assertEqual(done.returncode, 3, done.stderr)
        return done.stderr

    def test_a_missing_library_names_its_package(self):
        self.assertIn("Install libglm-dev", self.refusal("GLM", CXXFLAGS="-nostdinc"))
        self.assertIn("npm install three", self.refusal("three", NODE_PATH=""))
        self.assertIn("refuses $CXXFLAGS", self.refusal("glm", CXXFLAGS="-fno-such-flag"))
        self.assertIn('did you mean "eigen"', self.tool(2, "audit", "eigen3").stderr)

    def test_the_projects_own_module_comes_first(self):
        module = self.folder / "node_modules/gl-matrix"
        module.mkdir(parents=True)
        (module / "package.json").write_text('{"version":"0.0.1"}')
        (module / "index.js").write_text(
            "exports.glMatrix = {setMatrixArrayType() {}}; exports.mat4 = {};"
            "exports.quat = {create: () => [], multiply: (out, a) => a};")
        result = self.audit(1, "gl-matrix", "--op", "quat_multiply", "--cases", "50")
        self.assertEqual(result["subjects"][0]["version"], "0.0.1")

    def test_libraries_are_shown_beside_our_math(self):
        arguments = ["audit", "boost_geometry", "geos", "--cases", "2000", "--type", "f64",
                     "--op", "orient_*,transform_2d", "--markdown", "out.md"]
        done = self.run_program(["plumbline", *arguments])
        if "is not installed" in done.stderr and not IN_CI:
            self.skipTest(done.stderr)
        self.assertRegex(done.stdout, r"operation +plumbline +boost_geometry +geos\n"
                                      r" +orient_2d +ok +\S+ +ok\n +transform_2d +ok +ok +-\n\w")
        self.assertIn("| transform_2d | ok | ok | - |", (self.folder / "out.md").read_text())


if __name__ == "__main__":
    unittest.main()
