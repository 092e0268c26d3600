"""A run is never clean because replies could not be read, and says what it did not judge."""

import json
import unittest

from tool import ROOT, ToolTest

FEW = ["--cases", "60"]
PRODUCT = ("lambda a, b: {}((a[3]*b[0] + a[0]*b[3] + a[1]*b[2] - a[2]*b[1], a[3]*b[1] - a[0]*b[2] + a[1]*b[3] + a[2]*b[0],"
           "a[3]*b[2] + a[0]*b[1] - a[1]*b[0] + a[2]*b[3], a[3]*b[3] - a[0]*b[0] - a[1]*b[1] - a[2]*b[2]))")


class Replies(ToolTest):
    def in_javascript(self, op, function):
        module = json.dumps(str(ROOT / "src/sdk/javascript/plumbline.mjs"))
        (self.folder / "mine.mjs").write_text(
            f"import {{ Subject }} from {module}; const subject = new Subject('mine');"
            f"subject.bind({op!r}, {function}); subject.serve();")
        return ["--", "node", "mine.mjs"]

    def test_components_by_name_are_a_vector(self):
        for shape in ("(lambda q: dict(zip('xyzw', q)))", "(lambda q: {'q': dict(zip('wzyx', q[::-1]))})",
                      "(lambda q: SimpleNamespace(**dict(zip('xyzw', q))))"):
            row, = self.audit(0, *FEW, *self.bound("quat_multiply", PRODUCT.format(shape)))["results"]
            self.assertEqual(row["passed"], 60, shape)

    def test_components_by_name_are_a_vector_in_javascript(self):
        case = '{"op":"quat_rotate","type":"f64","in":{"q":{"w":1,"x":0,"y":0,"z":0},"v":[1,2,3]}}'
        for result in ("({z: v[2], y: v[1], x: v[0]})", "new (class { x = v[0]; y = v[1]; z = v[2]; isVector = true; })()"):
            reply = self.tool(0, "eval", *self.in_javascript("quat_rotate", f"({{v}}) => {result}"), stdin=case)
            self.assertEqual(reply.stdout, '{"out":{"v":[1,2,3]}}\n')

    def test_a_kind_of_another_operation_is_named(self):
        for kind, is_named in (("hit", True), ("point", False)):
            subject = self.bound("ray_triangle_3d", f"lambda **_: {{'kind': '{kind}', 't': 1}}")
            summary = self.tool(1, "audit", *FEW, *subject).stdout
            self.assertEqual(f'says "{kind}", which is no kind of this operation,' in summary, is_named, summary)

    def test_an_unusable_reply_fails_the_run_and_is_named(self):
        for op, subject, named in (
                ("quat_multiply", "lambda a, b: {'quat': a}", '{"quat":['),
                ("quat_normalize", "lambda q: {'kind': 'ok', 'quat': q}", '{"kind":"ok","quat":['),
                ("quat_multiply", "lambda a, b: None", "None"),
                ("orient_2d", "lambda **_: None", "None"),
                ("line_closest_3d", "lambda o1, **_: o1", "["),
                ("quat_multiply", "lambda a, b: object()", "<object"),
                ("quat_multiply", "() => undefined", "undefined"),
                ("orient_2d", "() => undefined", "undefined"),
                ("segment_test_2d", "async () => true", "Promise")):
            with self.subTest(subject):
                words = self.bound(op, subject) if "lambda" in subject else self.in_javascript(op, subject)
                result = self.audit(3, *FEW, *words)
                self.assertIn(f"such as {named}", result["error"])
                self.assertIn("its outputs are", result["error"])
                self.assertGreater(result["results"][0]["skipped_for"]["unusable"], 30)

    def test_right_answers_do_not_hide_the_unusable_ones(self):
        subject = self.bound("quat_multiply", PRODUCT.format("(lambda q: q if q[0] < 0.5 else {'Q': q})"))
        result = self.audit(3, *FEW, *subject)
        self.assertGreater(result["results"][0]["passed"], 10)

        for shard in "12":
            self.tool(0, "audit", *FEW, "--shard", f"{shard}/2", "--json", f"{shard}.json", *subject)
        self.assertIn(result["error"], self.tool(3, "merge", "1.json", "2.json").stderr)

    def test_a_function_with_no_output_fails_beside_a_sound_one(self):
        done = self.tool(3, "audit", "plumbline", "--op", "quat_multiply", *FEW,
                         *self.bound("quat_multiply", "lambda a, b: {}"))
        self.assertIn("mine quat_multiply f64 gave no output", done.stderr)

    def test_a_status_with_no_numbers_fails(self):
        for op in ("quat_normalize", "quat_slerp", "skin_palette", "skin_vertex", "affine_decompose_3d"):
            result = self.audit(3, *FEW, "--regime", "random,unit", *self.bound(op, "lambda **_: {'kind': 'ok'}"))
            self.assertIn("gave a kind but never a number", result["error"])

    def test_a_kind_that_decides_something_is_an_answer(self):
        case = '{"op":"ray_sphere_3d","type":"f64","in":{"o":[0,0,0],"d":[1,0,0],"center":[5,0,0],"radius":1}}'
        self.audit(0, "--input", "-", *self.bound("ray_sphere_3d", "lambda **_: True"), stdin=case)

    def test_undefined_is_a_miss_unless_it_is_all_that_ever_comes(self):
        for op in ("segment_test_2d", "ray_sphere_3d", "quat_normalize"):
            notes = self.audit(1, *FEW, *self.in_javascript(op, "() => {}"))["notes"]
            self.assertIn("returned undefined for every case", notes[0])

        rays = "".join('{"op":"ray_sphere_3d","type":"f64","in":{"o":[0,0,0],"d":[%d,0,0],"center":[5,0,0],"radius":1}}'
                       % x for x in (1, -1))
        subject = self.in_javascript("ray_sphere_3d", "({d}) => d[0] > 0 ? true : undefined")
        self.assertNotIn("undefined", " ".join(self.audit(0, "--input", "-", *subject, stdin=rays)["notes"]))

    def test_a_stray_key_is_named_beside_the_output_that_never_came(self):
        case = '{"op":"quat_to_axis_angle","type":"f64","in":{"q":[0,0,1,0]}}'
        subject = self.bound("quat_to_axis_angle", "lambda q: {'axis': q[:3], 'radians': math.pi}")
        self.assertIn('angle, so that was not tested. It gave "radians"',
                      " ".join(self.audit(0, "--input", "-", *subject, stdin=case)["notes"]))

    def test_other_keys_beside_the_outputs_are_harmless(self):
        self.audit(0, *FEW, *self.bound("quat_multiply", PRODUCT.format("(lambda q: {'q': q, 'x': 0, 'y': 0})")))

    def test_a_determinant_that_is_nan_is_not_a_sign_of_zero(self):
        case = '{"op":"orient_2d","type":"f64","in":{"a":[0,0],"b":[1,1],"c":[2,2]}}'
        for subject in (self.bound("orient_2d", "lambda **_: math.nan"), self.in_javascript("orient_2d", "() => NaN")):
            finding, = self.audit(1, "--input", "-", *subject, stdin=case)["findings"]
            self.assertEqual((finding["class"], finding["got"]), ("non_finite", {"sign": "nan"}))
            self.assert_replays(finding)


class Gaps(ToolTest):
    def test_every_skipped_case_has_a_reason(self):
        reasons = set()
        for contract in ("stable", "exact"):
            for row in self.audit(1, "textbook", "--contract", contract, "--op", "quat_*,segment_*,transform_2d",
                                  "--cases", "200")["results"]:
                self.assertEqual(sum(row.get("skipped_for", {}).values()), row["skipped"], row["op"])
                reasons |= set(row.get("skipped_for", {}))
        self.assertGreaterEqual(reasons, {"declined", "degenerate", "overflow"})

    def test_a_grid_counts_each_reason_by_itself(self):
        def reasons(test):
            function = f"lambda a, b, c: None if {test} else (_ for _ in ()).throw(plumbline.Decline('no'))"
            done = self.tool(3, "equiv", "--grid", "2", "--type", "f64", "--json", "-", *self.bound("orient_2d", function))
            counts = json.loads(done.stdout)["results"][0]["skipped_for"]
            return counts["declined"], counts["unusable"]

        # The grid has as many inputs with c[1] == 0 as with a[0] == 0.
        self.assertEqual(reasons("c[1] == 0"), reasons("a[0] != 0")[::-1])

    def test_an_operation_that_was_named_and_never_ran(self):
        notes = self.audit(0, "--op", "quat_mul*", "--op", "fabrik", *FEW,
                           *self.bound("quat_multiply", PRODUCT.format("list")))["notes"]
        self.assertEqual([note for note in notes if "never ran" in note],
                         ['mine has no function for --op "fabrik" in the types chosen, so that never ran.'])

    def test_a_regime_that_is_wholly_excused(self):
        case = '{"op":"orient_2d","type":"f64","in":{"a":[0,0],"b":[0.1,0.1],"c":[0.3,0.3]}}'
        notes = self.audit(0, "--input", "-", *self.bound("orient_2d", "lambda **_: 1"), stdin=case)["notes"]
        self.assertIn("was wrong on every case of the regime", " ".join(notes))


class Degenerate(ToolTest):
    UNIT = "lambda q: [x / math.hypot(*q) if any(q) else {} for x in q]"

    def test_a_nan_is_found_only_when_asked_for(self):
        subject = self.bound("quat_normalize", self.UNIT.format("math.nan"))
        self.audit(0, *FEW, *subject)
        finding, = self.audit(1, "--degenerate", *FEW, *subject)["findings"]
        self.assertEqual((finding["class"], finding["case"]["in"]), ("non_finite", {"q": [0, 0, 0, 0]}))
        self.assert_replays(finding)

    def test_its_entry_in_a_baseline_is_not_fixed_by_leaving_the_option_out(self):
        run = [*FEW, "--baseline", "known.json", *self.bound("quat_normalize", self.UNIT.format("math.nan"))]
        self.audit(0, "--degenerate", "--update-baseline", *run)
        self.assertEqual(self.audit(0, "--update-baseline", *run)["fixed"], [])
        self.assertEqual(len(json.loads(self.read("known.json"))["findings"]), 1)

    def test_any_finite_reply_or_refusal_passes(self):
        for function in (self.UNIT.format("7"), "lambda q: [x / math.hypot(*q) for x in q] if any(q) else None"):
            row, = self.audit(0, "--degenerate", *FEW, *self.bound("quat_normalize", function))["results"]
            self.assertEqual(row["passed"], 60)


if __name__ == "__main__":
    unittest.main()
