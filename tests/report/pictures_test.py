"""What the HTML report draws, and the measurements behind it. html_test.py opens it in a browser."""

import json
import math
import random
import re
import unittest

from pages import PLANES, SEGMENTS, PictureTest, case, panels, points, tube
from tool import ROOT, program


def captions(page):
    """Those of the first picture."""
    return re.findall('aria-label="(.*?)"', re.search("(?s)<figure.*?</figure>", page).group())


def scale(panel):
    """In pixels to a world unit, from the scale bar."""
    (start, _), _, (end, _), _ = points(panel, "rule")[:4]
    return (end - start) / float(panel.find("text[@class='axis']").text)


def entries(page):
    return re.findall(r'(?s)<details class="finding".*?</details>', page)


def marked(page):
    """For each output of the first problem, the numbers of the reply that are red."""
    rows = re.findall(r'<th scope="row">(\w+)</th><td class="got">(.*?)</td>', entries(page)[0])
    return {name: [re.sub("<.*?>", "", number) for number in re.findall("<mark>(.*?)</mark>", cell)]
            for name, cell in rows if "<mark>" in cell}


def distance_to_segment(point, a, b):
    along = [y - x for x, y in zip(a, b)]
    t = sum((p - x) * d for p, x, d in zip(point, a, along)) / sum(d * d for d in along)
    return math.dist(point, [x + min(1, max(0, t)) * d for x, d in zip(a, along)])


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


class Cases(PictureTest):
    def test_every_operation_is_drawn(self):
        page = self.page(1, "audit", "--input", "-", stdin=self.wrong_answers_to_every_operation())
        listed = set(re.findall(r"(?m)^(\w+): ", self.tool(0, "ops").stdout))
        entries = re.findall(r'(?s)<details class="finding".*?<code>(\w+)(.*?)</details>', page)
        self.assertEqual({op for op, _ in entries}, listed)
        self.assertEqual([op for op, body in entries if "<svg" not in body], [])
        self.assertNotRegex(page, r"has \d+ problems? more")

    def test_a_point_an_ulp_off_a_line_is_drawn_on_its_true_side(self):
        # Rounded arithmetic puts both of these exactly on the line.
        for y, side in [(math.nextafter(1e-9, 1), 1), (math.nextafter(1e-9, 0), -1)]:
            line = case("orient_2d", {"a": [-12, -12], "b": [24, 24], "c": [1e-9, y]}, {"sign": 0})
            _, close = panels(self.page(1, "audit", "--input", "-", stdin=line), "segments")
            start, end = points(close, "line first")
            distance = turn(start, end, *points(close, "dot second")) / math.dist(start, end)
            self.assertGreater(distance * side, 30)

    def test_two_points_an_ulp_apart_are_zoomed_until_they_differ(self):
        segments = {"p1": [0, 0], "p2": [2, 2], "q1": [0, 2], "q2": [2, 0]}
        line = case("segment_intersect_2d", segments, {"point": [math.nextafter(1, 2), 1]})
        _, close = panels(self.page(1, "audit", "--input", "-", stdin=line), "segments")
        ring = close.find("circle[@class='ring right']")
        right = (float(ring.get("cx")), -float(ring.get("cy")))
        for style in ("line first", "line second"):
            self.assertAlmostEqual(turn(*points(close, style), right) / 400, 0, delta=0.5)

        cross = points(close, "cross wrong")
        self.assertGreater(sum(x for x, _ in cross) / 4 - right[0], 50)
        self.assertAlmostEqual(sum(y for _, y in cross) / 4, right[1], delta=0.5)

    def test_a_fitted_box_shows_its_worst_face(self):
        line = case("kdop_fit", {"points": [[0, 0, 0], [1, 2, 3], [2, 1, 1]], "k": 6},
                    {"min": [0, 0, 0.001], "max": [2, 1.99, 3]})
        page = self.page(1, "audit", "--input", "-", stdin=line)
        self.assertIn("the face max[1], which is the furthest off", page)
        self.assertIn("0.01 apart", page)
        self.assertIn(">x,z<", page)
        self.assertRegex(page, r"off by [\d.]+ units")
        self.assertIn("1 finding in the answers that you gave, and no other in 1 checked case.", page)

    def test_an_operation_with_no_picture_of_its_own_is_drawn_from_its_roles(self):
        inputs = {"o": [0, 0, 2], "d": [1, 0, -1], "plane": [0, 0, 1, 0]}
        roles = {"in": {"o": "point", "d": "direction", "plane": "plane"},
                 "out": {"kind": "kind", "t": "parameter", "point": "point"}}
        for out, texts in [({"point": [2, 1e-9, 0]}, [">o<", ">plane<", "d is drawn from o.", "1e-09 apart"]),
                           ({"t": 2.5}, ["right: t 2<", "got: t 2.5<"])]:
            result = self.audit(1, "--input", "-", stdin=case("line_plane_3d", inputs, out))
            result["findings"][0].update(op="pierce", roles=roles)
            page = self.page(1, "report", "-", stdin=json.dumps(result))
            for text in texts:
                self.assertIn(text, re.search('(?s)<figure class="points">.*?</figure>', page).group())

    def test_the_picture_follows_the_field_and_not_the_wording(self):
        segments = {"p1": [0, 0], "p2": [2, 2], "q1": [0, 2], "q2": [2, 0]}
        result = self.audit(1, "--input", "-", stdin=case("segment_intersect_2d", segments, {"t": 0.75}))
        finding, = result["findings"]
        finding["symptom"] = "is off"
        self.assertIn(">got t<", self.page(1, "report", "-", stdin=json.dumps(result)))

        # The first release did not write it.
        self.assertEqual(finding.pop("field"), "t")
        self.assertTrue(panels(self.page(1, "report", "-", stdin=json.dumps(result)), "segments"))

    def test_two_rotations_state_their_angle(self):
        half = math.radians(50) / 2
        line = case("quat_from_axis_angle", {"axis": [0, 0, 1], "angle": math.radians(20)},
                    {"q": [0, 0, -math.sin(half), -math.cos(half)]})
        self.assertIn("The two are 30\u00b0 apart.", self.page(1, "audit", "--input", "-", stdin=line))


class Evidence(PictureTest):
    def judged(self, op, inputs, out):
        return self.page(1, "audit", "--input", "-", stdin=case(op, inputs, out))

    def test_a_gap_is_measured_between_the_shapes_and_not_to_the_wrong_point(self):
        draw = random.Random(1)
        for gap in (0.16, 1e-3, 1e-7):
            along = [math.cos(angle := draw.uniform(0, 6)), math.sin(angle)]
            p1, p2, q1, q2 = ([x * t for x in along] for t in (-3, 1, 1 + gap, 4))
            page = self.judged("segment_intersect_2d", {"p1": p1, "p2": p2, "q1": q1, "q2": q2},
                               {"kind": "point", "point": [p2[0] + 3e-8, p2[1] - 3e-8]})
            said = float(re.search(r"is (\S+) from segment", captions(page)[-1])[1])
            self.assertAlmostEqual(said / distance_to_segment(p2, q1, q2), 1, delta=0.01)

            last = panels(page, "segments")[-1]
            self.assertAlmostEqual(math.dist(*points(last, "measure")[:2]) / scale(last) / gap, 1, delta=0.03)

    def test_a_ray_is_measured_to_the_outline_of_what_it_misses(self):
        # The first passes an edge that is hidden within the outline more closely.
        for op, shape, out, words in [
                ("ray_box_3d", {"o": [-1, -1.001, 0.5], "d": [1, 1, 0], "min": [0, 0, 0], "max": [1, 1, 1]},
                 "none", "0.5"),
                ("ray_sphere_3d", {"o": [-5, 1 + 2**-52, 0], "d": [1, 0, 0], "center": [0, 0, 0],
                                   "radius": 1}, "hit", "2.22e-16")]:
            self.assertIn(f"line is {words} from the outline",
                          captions(self.judged(op, shape, {"kind": out}))[-1])

    def test_a_triangle_behind_a_ray_is_measured_from_the_origin(self):
        shape = {"o": [0, 0.25, 1e-6], "d": [0, 0, 1], "a": [0, 0, 0], "b": [1, 0, 0], "c": [0, 1, 0]}
        self.assertEqual(captions(self.judged("ray_triangle_3d", shape, {"kind": "point"})),
                         ["The case", "Edge on: 1e-06 from plane abc"])

    def test_a_view_is_as_much_closer_as_its_caption_says(self):
        page = self.page(1, "audit", "textbook", "--op", "segment_*,*plane*,quat_*", "--type", "f32,i32",
                         "--cases", "100")
        page += self.judged("plane_point", {"plane": [0, 0, 2, -1]}, {"point": [0, 0, 2]})
        zooms = others = 0
        for figure in re.findall(r'(?s)<figure class="(?!ulps|errors).*?</figure>', page):
            first, *rest = panels(figure, r"\w+")
            for panel in rest:
                caption, factor = panel.get("aria-label"), scale(panel) / scale(first)
                if said := re.match("Zoom \u00d7([^:,]+)", caption):
                    zooms += 1
                    self.assertAlmostEqual(float(said[1]) / factor, 1, delta=0.25)
                    self.assertGreater(factor, 1.9)
                else:
                    others += 1
                    self.assertRegex(caption, "^(Got|In section|Side on|Edge on)" if factor > 0.5 else
                                     "^(Zoomed out|In section|Side on|Edge on)")
        self.assertGreater(min(zooms, others), 0)

    def test_a_nan_is_drawn_in_every_output_of_every_operation(self):
        def lost(value):
            return [lost(item) for item in value] if isinstance(value, list) else "nan"

        drawn = map(json.loads, reversed(self.tool(0, "generate", "--type", "f64", "--cases", "8").stdout.splitlines()))
        cases = list({each["op"]: each for each in drawn if [] not in each["out"].values()}.values())
        names = {each["op"]: sorted(each["out"].keys() - {"kind", "hit", "sign", "iterations", "triangles"})
                 for each in cases}
        for i in range(max(map(len, names.values()))):
            spoiled = {op: own[i] for op, own in names.items() if i < len(own)}
            lines = [case(each["op"], each["in"], {**each["out"], name: lost(each["out"][name])})
                     for each in cases if (name := spoiled.get(each["op"]))]
            shown = {re.search(r"<code>(\w+)", entry)[1]: entry
                     for entry in entries(self.page(1, "audit", "--input", "-", stdin="".join(lines)))}
            self.assertEqual({op: [*marked(entry)] for op, entry in shown.items()},
                             {op: [name] for op, name in spoiled.items()})
            self.assertEqual([op for op, entry in shown.items() if '<circle class="lost wrong"' not in entry],
                             [])

    def test_a_nan_tangent_is_drawn_where_no_tangent_is_right(self):
        page = self.page(1, "audit", "textbook", "--op", "skin_vertex", "--type", "f32", "--regime",
                         "along_normal", "--cases", "40")
        entry = next(entry for entry in entries(page) if "NaN or \u221e in tangent" in entry)
        self.assertLessEqual({"tangent: NaN", "input tangent"},
                             {text.text for text in panels(entry, "skin")[0].iter("text")})

    def test_a_chain_shows_a_right_pose_and_where_its_tip_should_end(self):
        lengths = [1, 1, 4]
        for target, goal in [([3, 1], [3, 1]), ([0, 1], [0, 2]), ([0, -9], [0, -6])]:
            page = self.judged("fabrik", {"root": [0, 0], "lengths": lengths, "target": target,
                                          "iterations": 32, "tolerance": 0},
                               {"joints": [[0, 0], [1, 0], [2, 0], [6, 0]]})
            self.assertIn(f"tip[6, 0]{goal}", re.sub("<.*?>", "", entries(page)[0]))

            panel = panels(page, "chain")[0]
            root, *_ = ends = points(panel, "line right")
            self.assertEqual(len(ends), 6)
            for length, a, b in zip(lengths, ends[::2], ends[1::2]):
                self.assertAlmostEqual(math.dist(a, b) / scale(panel), length, delta=0.03)
            self.assertLess(math.dist([(x - start) / scale(panel) for x, start in zip(ends[-1], root)], goal),
                            0.03)

    def test_only_numbers_that_are_wrong_are_red(self):
        segments = {"p1": [0, 0], "p2": [2, 2], "q1": [0, 2], "q2": [2, 0]}
        near = math.nextafter(1, 2)
        for op, inputs, out, red in [
                ("segment_intersect_2d", segments, {"s": 0.75, "t": near / 2, "point": [near, 1.5]},
                 {"s": ["0.75"], "point": ["1.5"]}),
                ("segment_intersect_2d", segments, {"s": 0.5, "point": [near, 1]}, {"point": [repr(near)]}),
                ("segment_intersect_2d", segments, {"s": 0.5, "t": 0.5, "point": [1, 1 + 1e-12]},
                 {"point": ["1.000000000001"]}),
                ("quat_from_axis_angle", {"axis": [0, 0, 1], "angle": 0}, {"q": [0.25, 0, 0, -1]},
                 {"q": ["0.25"]}),
                ("kdop_corners", {"min": [0, 0, 0], "max": [1, 0, 0]},
                 {"corners": [[near, 0, 0], [7, 8, 9], [0, 0, 0]]},
                 {"corners": ["7", "8", "9"]})]:
            self.assertEqual(marked(self.judged(op, inputs, out)), red)


class Measurements(PictureTest):
    def test_a_map_holds_the_answers_of_the_subject_and_of_the_oracle(self):
        subject = program("mine")
        page = self.page(1, "audit", "--op", "segment_test_2d", "--regime", "t_junction", "--cases", "9",
                         "--contract", "exact", *subject)
        finding = self.result["findings"][0]
        found, lines = finding["neighbours"], []
        for cell in range(17 * 17):
            inputs = json.loads(json.dumps(finding["case"]["in"]))
            for axis, steps in [(found["x"], cell % 17 - 8), (found["y"], cell // 17 - 8)]:
                numbers, i = inputs[axis["name"][:2]], int(axis["name"][3])
                for _ in range(abs(steps)):
                    numbers[i] = (math.nextafter(numbers[i], steps * math.inf) if axis["at"]
                                  else steps * axis["step"])
            lines.append(case("segment_test_2d", inputs, {}))

        answers = {}
        for key, words in [("got", subject), ("exact", ["oracle"])]:
            replies = self.tool(0, "eval", *words, stdin="".join(lines)).stdout.splitlines()
            answers[key] = ["hit" if json.loads(reply)["out"]["hit"] else "no hit" for reply in replies]
            self.assertEqual([found["answers"][ord(c) - ord("a")] for c in "".join(found[key])],
                             answers[key])
        wrong = [got != exact for got, exact in zip(answers["got"], answers["exact"])]
        self.assertEqual([c == "x" for c in "".join(found["wrong"])], wrong)

        drawn, = panels(page, "ulps")
        self.assertEqual(len(points(drawn, "slip")), sum(wrong))
        self.assertTrue(points(drawn, "boundary"))

    def test_the_allowance_divides_the_samples_as_the_judge_did(self):
        for terms in ([], ["--tolerance", "1e-3"], ["--contract", "exact", "--world", "1:100"]):
            page = self.page(1, "audit", *PLANES, *terms)
            samples = self.result["results"][0]["samples"]
            self.assertLessEqual({"passed", "failed"}, {sample[3] for sample in samples})
            for _, error, allowed, outcome in samples:
                self.assertTrue(error <= allowed if outcome == "passed" else error >= allowed)

        plot, = panels(page, "errors")
        line = points(plot, "allowance")
        self.assertLessEqual(max(turn(*line, dot) for dot in points(plot, "sample passed")), 0)
        self.assertGreaterEqual(min(turn(*line, dot) for dot in points(plot, "sample failed")), 0)

    def test_the_plot_ends_where_no_digit_is_right(self):
        self.page(1, "audit", *PLANES)
        self.result["findings"][0]["sample"][1] = 1e30
        page = self.page(1, "report", "-", stdin=json.dumps(self.result))
        self.assertIn("ulps leave no digit right", page)
        self.assertNotRegex(page, r">1e[23]\d<")

    def test_a_result_that_was_only_stored_has_the_same_pictures(self):
        for arguments, kind in [(SEGMENTS, "ulps"), (PLANES, "errors")]:
            page = self.page(1, "audit", *arguments, "--jobs", "1")
            self.assertIn(f'<figure class="{kind}">', page)

            self.tool(1, "audit", *arguments, "--jobs", "3", "--json", "alone.json")
            self.assertEqual(self.tool(1, "report", "alone.json", "--html", "-").stdout, page)
            for i in "12":
                self.run_program(["plumbline", "audit", *arguments, "--shard", f"{i}/2", "--json", i])
            self.assertEqual(self.tool(1, "merge", "1", "2", "--html", "-").stdout, page)

    def test_results_of_the_first_release_have_the_pictures_that_need_no_measurement(self):
        shards = [str(ROOT / f"tests/cli/stored/shard{i}.json") for i in (1, 2)]
        for command in (["merge", *shards], ["report", shards[1]]):
            page = self.page(1, *command)
            self.assertEqual(set(re.findall(r'<figure class="(\w+)"', page)), {"segments"})

    def test_a_function_that_crashes_is_not_probed(self):
        self.page(1, "audit", "--op", "orient_2d", "--cases", "40", "--contract", "exact",
                  *program("mine", "crash"))
        self.assertLessEqual({"crash", "wrong_decision"}, {f["class"] for f in self.result["findings"]})
        self.assertNotIn("neighbours", self.read("r.json"))

    def test_damaged_measurements_cost_only_their_picture(self):
        result = self.audit(1, *SEGMENTS)
        result["findings"] = result["findings"][:1]
        found = result["findings"][0]["neighbours"]
        for damage in [{"got": []}, {"exact": ["a"] * 17}, {"answers": []}, {"x": 1}, {"wrong": "x"}]:
            result["findings"][0]["neighbours"] = {**found, **damage}
            page = self.page(1, "report", "-", stdin=json.dumps(result))
            self.assertEqual(set(re.findall(r'<figure class="(\w+)"', page)), {"segments"})

    def test_the_marks_on_a_mesh_are_its_bad_vertices(self):
        (self.folder / "arm.gltf").write_text(tube(5, 8))
        page = self.page(1, "rig", "arm.gltf", "--cases", "2")
        mesh = self.result["findings"][0]["mesh"]
        self.assertEqual((mesh["size"], len(mesh["triangles"])), (2, 3 * 64))
        self.assertEqual(mesh["marked"][1::3], [1000] * 8)

        front = panels(page, "mesh")[0]
        top = max(y for _, y in points(front, "surface"))
        self.assertEqual([round(y) for _, y in points(front, "vertex")], [top] * 8)


if __name__ == "__main__":
    unittest.main()
