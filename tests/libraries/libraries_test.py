"""The audit finds the libraries' known defects, and blames nothing that does not reproduce.

Any installed version must compile, report its number and pass the sound operations. Its faults are
checked where known.toml names that version.
"""

import collections
import json
import os
import re
import shlex
import unittest

import installed
import known
from tool import ROOT, ToolTest

installed.set_up_environment()

SOUND_QUATERNIONS = ["quat_from_axis_angle", "quat_multiply", "quat_rotate", "quat_from_matrix"]

Answer = collections.namedtuple("Answer", "name verdict sentence")


def name_of(item):
    return item["op"] + ("/" + item["function"] if "function" in item else "")


def numbers_of(version):
    return [int(number) for number in re.findall(r"\d+", version)]


def question_of(sentence):
    """A reproducer's sentence without its ending, "is 0.5, not 1." """
    return sentence.rpartition(" is ")[0]


class Library:
    """The tests that every library gets.

    `defects` maps a function to words from the symptom of its f32 finding, and to an error that the
    finding must reach. `clean` lists operations in which no case may fail. Both hold for every seed tried.
    """

    name = ""
    defects = {}
    clean = []
    reports_version = True
    answers = None

    def setUp(self):
        super().setUp()
        self.version = installed.version(self.name)
        if not self.version and (installed.CONDA or not installed.STRICT):
            self.skipTest(f"{self.name} is not installed")
        self.assertTrue(self.version, f"{self.name} is not installed")

        self.known = known.LIBRARIES[self.name]
        self.measured = self.version in (self.known.version, self.known.newest)

    def audited(self, *arguments):
        done = self.run_program(["plumbline", "audit", self.name, "--json", "-", *arguments])
        self.assertIn(done.returncode, (0, 1), done.stderr[-3000:])
        return json.loads(done.stdout)

    def output_of(self, command):
        done = self.run_program(command)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr[-3000:])
        return done.stdout

    def run_reproducer(self):
        stem = ROOT / "tests/libraries/reproducers" / self.name
        if self.name in installed.NPM_PACKAGES:
            return self.output_of(["node", stem.with_suffix(".mjs")])
        self.output_of(installed.compile_command(self.name, stem.with_suffix(".cpp"), "reproducer"))
        return self.output_of(["./reproducer"])

    def reproduced(self):
        """The reproducer's lines. It is compiled once for all the tests of a library."""
        if self.answers is None:
            lines = self.run_reproducer().splitlines()
            type(self).answers = [Answer(*line.split("\t")) for line in lines]
        return self.answers

    def assert_bound_rightly(self, result):
        self.assertEqual(result["subjects"][0].get("version"),
                         self.version if self.reports_version else None)
        self.assertEqual([name_of(row) for row in result["results"] if not row["passed"]], [])
        self.assertEqual([name_of(f) for f in result["findings"] if f["check"] == "convention"], [])

    def assert_as_known(self, result):
        for function, (words, error) in self.defects.items() if self.measured else ():
            self.assertTrue([found for found in result["findings"]
                             if name_of(found) == function and found["type"] == "f32"
                             and words in found["symptom"]
                             and found["worst"].get("error", 0) >= error], function)
        for op in self.clean:
            rows = [row for row in result["results"] if row["op"] == op]
            self.assertTrue(rows and all(row["passed"] and not row["failed"] for row in rows), op)

    def assert_reproduces(self, example, answers):
        own = [(answer.verdict, answer.sentence) for answer in answers
               if answer.name.split("/")[-1] == example.function]
        if self.version in example.wrong_in:
            self.assertIn(("wrong", example.sentence), own)
        elif example.mended_in and numbers_of(self.version) >= numbers_of(example.mended_in):
            self.assertIn(("right", question_of(example.sentence)),
                          [(verdict, question_of(sentence)) for verdict, sentence in own])
        elif self.measured:
            self.assertEqual(own, [], f"known.toml does not say how {self.version} answers")

    def assert_shares_as_known(self, rows):
        shares = collections.defaultdict(float)
        for row in rows:
            share = 100 * row["failed"] / (row["cases"] - row["skipped"])
            shares[row["op"]] = max(shares[row["op"]], share)

        expected = self.known.failed_percent
        self.assertEqual(set(expected), set(shares))
        for op, share in shares.items():
            # known.toml has two digits, and another C library moves a few cases.
            self.assertAlmostEqual(expected[op], share, delta=0.1 + 0.05 * share, msg=op)

    def test_the_examples(self):
        answers = self.reproduced()
        if self.version == self.known.version:
            self.assertEqual([answer for answer in answers if answer.verdict != "wrong"], [])
        for example in self.known.examples:
            with self.subTest(example.function):
                self.assert_reproduces(example, answers)

    def test_a_short_audit(self):
        self.assert_bound_rightly(self.audited("--cases", "300"))

    def test_the_default_audit(self):
        result = self.audited()
        self.assert_bound_rightly(result)
        self.assert_as_known(result)

        if self.measured:
            shown = {answer.name for answer in self.reproduced() if answer.verdict == "wrong"}
            self.assertEqual({name_of(found) for found in result["findings"]} - shown, set())
        if self.version == self.known.version:
            self.assert_shares_as_known(result["results"])

    def test_four_more_seeds(self):
        # An operation's cases do not depend on which others are run.
        ops = ",".join([function.split("/")[0] for function in self.defects] + self.clean)
        for seed in range(2, 6) if ops else ():
            with self.subTest(seed=seed):
                self.assert_as_known(self.audited("--seed", str(seed), "--op", ops))


class Glm(Library, ToolTest):
    name, clean = "glm", SOUND_QUATERNIONS + ["normalize_3d"]
    defects = {
        "look_at/lookAt": ("NaN or infinity for an up vector along the view", 0),
        "angle_between_3d/angle": ("for vectors that point nearly the same way", 1e-4),
        "quat_between/rotation": ("not of unit length for opposite vectors", 0.9),
        "affine_decompose_3d/decompose": ('says "singular" instead of "ok"', 0),
        "ray_sphere_3d/intersectRaySphere": ('says "hit" instead of "none"', 0),
    }


class Eigen(Library, ToolTest):
    name, clean = "eigen", SOUND_QUATERNIONS + ["normalize_3d", "basis_3d", "triangle_normal_3d"]


class Bullet(Library, ToolTest):
    name, clean = "bullet", ["basis_3d"]
    defects = {
        "quat_to_euler/btMatrix3x3::getEulerZYX": ("another turn for gimbal lock", 1),
        "closest_point_triangle_3d/closestPtPointTriangle": ("NaN or infinity", 0),
        "convex_hull_2d/GrahamScanConvexHull2D": ("leaves a point outside the hull", 0),
    }

    def test_both_precisions_are_one_subject(self):
        rows = self.audited("--op", "quat_multiply", "--cases", "50")["results"]
        self.assertEqual([(row["subject"], row["type"], row["passed"]) for row in rows],
                         [("bullet", "f32", 50), ("bullet", "f64", 50)])


class Box2d(Library, ToolTest):
    name = "box2d"

    def test_it_needs_no_pkg_config_file(self):
        flags = installed.output_of("pkg-config", "--cflags", "box2d")
        folders = installed.output_of("pkg-config", "--libs-only-L", "--libs-only-other", "box2d")
        done = self.run_program(
            ["plumbline", "audit", "box2d", "--op", "transform_2d", "--cases", "50"],
            PKG_CONFIG_PATH="", PKG_CONFIG_LIBDIR=str(self.folder),
            CXXFLAGS=f"{os.environ.get('CXXFLAGS', '')} {flags}".replace(" -I", " -isystem"),
            LDFLAGS=f"{os.environ.get('LDFLAGS', '')} {folders}")
        self.assertEqual(done.returncode, 0, done.stderr[-3000:])
        self.assertIn(f"box2d is version {self.version}.", done.stdout)


class Imath(Library, ToolTest):
    name, clean = "imath", ["quadratic_roots", "basis_3d"]
    defects = {"line_closest_3d/distanceTo": ("in distance for a skew pair", 0.1)}


class Cglm(Library, ToolTest):
    name, clean = "cglm", ["bezier_cubic"]
    defects = {
        "quat_slerp/glm_quat_slerp": ("for nearly opposite quaternions", 0.9),
        "ray_triangle_3d/glm_ray_triangle": ("misses a ray through the triangle", 0),
    }

    def test_the_cut_off_shows_on_small_triangles(self):
        for seed in range(1, 6) if self.measured else ():
            found = self.audited("--seed", str(seed), "--op", "ray_triangle_3d",
                                 "--regime", "tiny*")
            self.assertIn("misses a ray through the triangle",
                          [finding["symptom"] for finding in found["findings"]])


class Geos(Library, ToolTest):
    name, clean = "geos", ["point_in_polygon_2d", "polygon_area_2d"]


class BoostGeometry(Library, ToolTest):
    name = "boost_geometry"


class Cgal(Library, ToolTest):
    """Also an outside check of our oracle, with which CGAL shares no code.

    The binding rounds CGAL's exact numbers correctly, and declines input that is not finite. No case may
    fail or be excused. For triangulations and booleans, this shows that right answers pass. It does not
    show that wrong ones fail.
    """

    name = "cgal"
    clean = ["orient_2d", "orient_3d", "segment_test_2d", "incircle_2d", "insphere_3d",
             "point_in_polygon_2d", "convex_hull_2d", "triangle_triangle_3d", "triangle_box_3d"]

    def assert_agrees(self, rows, count, least):
        self.assertEqual(len(rows), count)
        self.assertEqual([name_of(row) for row in rows if row["failed"] or row["excused"]], [])
        self.assertGreater(min(row["passed"] for row in rows), least)

    def test_the_oracle_agrees_with_its_exact_predicates(self):
        ops = ",".join(self.clean + ["ray_box_3d"])
        rows = self.audited("--contract", "exact", "--op", ops, "--cases", "10000")["results"]
        self.assert_agrees(rows, 26, 3000)

    def test_the_oracle_agrees_with_its_exact_constructions(self):
        result = self.audited("--world", "1e-30:1e30", "--type", "f64", "--cases", "2000")
        self.assert_agrees([row for row in result["results"] if row.get("function") == "Epeck"],
                           16, 0)

    def test_the_oracle_agrees_with_its_exact_packages(self):
        ops = ("triangulate_polygon_2d,polygon_boolean_2d,convex_distance_3d,circle_circle_2d,"
               "quadratic_roots")
        rows = self.audited("--contract", "exact", "--op", ops, "--cases", "2000")["results"]
        self.assert_agrees(rows, 5, 1000)

    def test_the_oracle_agrees_with_answers_composed_from_its_kernel(self):
        flags = [*installed.words_in("LDFLAGS"), *installed.FLAGS_WITHOUT_MODULE[self.name]]
        done = self.run_program(
            ["plumbline", "audit", ROOT / "tests/libraries/cgal_composed.cpp", "--json", "-",
             "--contract", "exact", "--cases", "2000"], LDFLAGS=shlex.join(flags))
        self.assertEqual(done.returncode, 0, done.stderr[-3000:])
        self.assert_agrees(json.loads(done.stdout)["results"], 14, 1000)


class Clipper(Library, ToolTest):
    name = "clipper"


class Libccd(Library, ToolTest):
    name, reports_version = "libccd", False


class Three(Library, ToolTest):
    name, clean = "three", ["closest_point_segment_3d", "triangle_box_3d", "box_box_3d"]


class GlMatrix(Library, ToolTest):
    name = "gl-matrix"

    def test_only_decompose_is_blamed_for_a_scale(self):
        rows = self.audited("--op", "affine_decompose_3d", "--type", "f32")["results"]
        self.assertEqual({row["function"]: row["failed"] > 0 for row in rows},
                         {"getRotation+getScaling": False, "decompose": True})


class Earcut(Library, ToolTest):
    name = "earcut"


class Poly2tri(Library, ToolTest):
    name = "poly2tri"


class Known(ToolTest):
    def test_no_example_escapes_the_reproducers(self):
        for name, library in known.LIBRARIES.items():
            self.assertTrue(library.examples, name)
            for example in library.examples:
                with self.subTest(name, function=example.function):
                    self.assertTrue(set(example.wrong_in) & {library.version, library.newest})
                    self.assertNotRegex(example.remark, r"\d", "only the sentence is checked")

    def test_the_script_prints_every_example_of_the_libraries_named(self):
        for names in ([], ["glm", "three"]):
            printed = self.run_program([ROOT / "scripts/libraries", *map(str.upper, names)]).stdout
            self.assertEqual(re.findall(r"(?m)^## (.*)", printed), names or list(known.LIBRARIES))
            for name in names or known.LIBRARIES:
                for example in known.LIBRARIES[name].examples:
                    self.assertIn(f"`{example.function}`: {example.sentence}", printed)

    def test_the_script_refuses_another_name(self):
        done = self.run_program([ROOT / "scripts/libraries", "glm", "eigen3"])
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("choose from glm, eigen", done.stderr)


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
        arguments = ["audit", "three", "geos", "--cases", "2000", "--type", "f64",
                     "--op", "orient_*,transform_2d", "--markdown", "out.md", "--verbose"]
        done = self.run_program(["plumbline", *arguments])
        if "is not installed" in done.stderr and not installed.STRICT:
            self.skipTest(done.stderr)
        self.assertRegex(done.stdout, r"operation +plumbline +three +geos\n"
                                      r" +orient_2d +ok +\S+ +ok\n +transform_2d +ok +ok +-\n\w")
        self.assertIn("| transform_2d | ok | ok | - |", (self.folder / "out.md").read_text())


if __name__ == "__main__":
    unittest.main()
