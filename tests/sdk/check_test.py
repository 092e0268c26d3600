"""What `check` puts in the greeting and in its records, and what the compiler says of a mistake."""

import json
import re
import shutil
import struct
import subprocess
import unittest

from tool import BIN, ROOT, ToolTest

FUNCTION, REFERENCE, ASSUME, ENSURE = range(4)
OK, NONE = 2, 3
ANY_LENGTH = [0, 100000]


def flat(value):
    return [number for item in value for number in flat(item)] if isinstance(value, list) else [value]


def record(*fields, real="f"):
    """A float is a number of the case's type, an int an integer, and bytes are copied."""
    shapes = numbers = b""
    for field in fields:
        sizes, level = [], field
        while isinstance(level, list) and level:
            sizes, level = sizes + [len(level)], level[0]
        shapes += struct.pack("<4I", len(flat(field)), *(sizes + [0, 0, 0])[:3])
        for x in flat(field):
            numbers += x if isinstance(x, bytes) else struct.pack("<i" if isinstance(x, int) else "<" + real, x)
    return struct.pack("<I", 2 ** len(fields) - 1) + shapes + numbers


def serve(requests=b""):
    done = subprocess.run([BIN / "own_subject"], input=requests, capture_output=True, check=True)
    greeting, _, frames = done.stdout.partition(b"\n")
    return json.loads(greeting), frames


def brief(fields):
    return [tuple(field.values()) for field in fields]


class Parts(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.greeting = serve()[0]
        cls.defines = {definition["name"]: definition for definition in cls.greeting["defines"]}
        cls.places = [(op, type) for op, types in cls.greeting["ops"].items() for type in types]

    def ask(self, op, payload, part=FUNCTION, type="f32"):
        """The payload of the reply, or None if there is none."""
        frame = serve(struct.pack("<2I", self.places.index((op, type)) | part << 16, len(payload)) + payload)[1]
        return frame[8:] if frame else None

    def test_a_definition_in_full(self):
        definition = dict(self.defines["sphere"], summary="")
        self.assertEqual(definition, {
            "name": "sphere", "summary": "",
            "in": [{"name": "points", "role": "point", "shape": [[0, 100], 3]}],
            "out": [{"name": "center", "role": "point", "shape": [3]},
                    {"name": "radius", "role": "length", "shape": []}],
            "code": {"reference": False, "assume": True, "without": ["scaling"],
                     "ensure": [{"name": "radius", "bool": False}, {"name": '"z"', "bool": True}]}})
        self.assertTrue(self.defines["find"]["code"]["reference"])

    def test_inputs_follow_from_roles_and_types(self):
        for op, expected in {
            "second": [("a", "parameter", [], [-2, 0.5]), ("b", "angle", [])],
            "mixed": [("t", "parameter", [], [0, 1]), ("p", "point", [2])],
            "find": [("p", "point", [3]), ("d", "direction", [2])],
            "maybe": [("p", "axis", [3])],
            "wider": [("p", "vector", [3])],
            "fan": [("outline", "point", [[3, 100], 2], True)],
            "parts": [("center", "point", [3]), ("radius", "length", []), ("corners", "point", [3, 3])],
            "faces": [("faces", "integer", [[3, 12]], [0, 9]), ("x", "parameter", [])],
            "wall": [("p", "plane", [4])],
            "turn": [("q", "rotation", [4])],
            "matrices": [("m", "transform", [4, 4]), ("r", "rotation_matrix", [3, 3])],
        }.items():
            self.assertEqual(brief(self.defines[op]["in"]), expected)

    def test_outputs_follow_from_the_signature(self):
        for op, expected in {
            "second": [("result", "parameter", [])],
            "find": [("kind", "kind", []), ("result_1", "parameter", []), ("result_2", "numbers", [2])],
            "maybe": [("kind", "kind", []), ("result", "numbers", [3])],
            "fan": [("result", "integer", [ANY_LENGTH])],
            "parts": [("result", "numbers", [2, 3])],
            "hit": [("result_1", "parameter", []), ("result_2", "integer", []), ("result_3", "flag", []),
                    ("result_4", "integer", [ANY_LENGTH])],
            "flip": [("result", "plane", [4])],
            "turn": [("r", "rotation", [4])],
            "matrices": [("result", "matrix", [3, 3])],
        }.items():
            self.assertEqual(brief(self.defines[op]["out"]), expected)

    def test_the_type_is_the_narrowest_and_two_types_share_a_definition(self):
        self.assertEqual(self.greeting["ops"]["mixed"], ["f32"])
        self.assertEqual(self.greeting["ops"]["second"], ["f32", "f64"])
        self.assertEqual(len(self.greeting["defines"]), len(self.defines))
        self.assertEqual(self.ask("second", record(0., .1, real="d"), type="f64"), record(.1, real="d"))

    def test_every_number_goes_to_its_place(self):
        a, b, c, d = [1., 2., 3.], [4., 5., 6.], [7., 8., 9.], [10., 11., 12.]
        m = [[float(4 * row + column) for column in range(4)] for row in range(4)]
        for op, case, reply in (
            ("sphere", [[a, b]], [b, 2.]),
            ("sphere", [[]], [[0., 0., 0.], 0.]),
            ("find", [a, [4., 5.]], [OK, 3., [5., 4.]]),
            ("find", [[-1., 2., 3.], [4., 5.]], [NONE]),
            ("maybe", [a], [OK, a]),
            ("maybe", [[0., 1., 0.]], [NONE]),
            ("fan", [[[0., 0.]] * 4], [[0, 1, 2, 0, 2, 3]]),
            ("fan", [[]], [[]]),
            ("mixed", [.5, [1., 2.]], [.5, [1., 2.]]),
            ("parts", [a, 0., [b, c, d]], [[a, d]]),
            ("hit", [2., 1, 0], [2., 1, 0, [4, -1]]),
            ("flip", [m[1]], [m[1]]),
            ("faces", [[1, 2, 3, 4], 5.], [[1, 2, 3], 5.]),
            ("along", [a, 2], [3.]),
            ("swap", [[a, b]], [[4., 2., 3.]]),
            ("turn", [m[1]], [[7., 0., 0., 4.]]),
            ("wall", [m[1]], [[7., 0., 0., 6.]]),
            ("matrices", [m, [a, b, c]], [[[3., 4., 0.], [0.] * 3, [0.] * 3]]),
            ("quat_rotate", [m[1], a], [[3., 1., 7.]]),
        ):
            with self.subTest(op):
                self.assertEqual(self.ask(op, record(*case)), record(*reply))

    def test_a_signalling_nan_keeps_its_bits(self):
        x, y, z = (struct.pack("<I", 0xFF800001 + i) for i in range(3))
        self.assertEqual(self.ask("swap", record([[x, y, z], [x, x, x]])), record([x, y, z]))

    def test_an_integer_that_a_record_cannot_hold_skips_the_case(self):
        self.assertEqual(self.ask("big", record(-2. ** 31)), record(-2 ** 31))
        self.assertIn(b"more than 32 bits", self.ask("big", record(2. ** 31)))

    def test_a_reference_gives_the_same_outputs(self):
        self.assertEqual(self.ask("wider", record([1., 2., 3.]), REFERENCE), record([3., 2., 1.]))
        self.assertEqual(self.ask("find", record([0., 2., 3.], [4., 5.]), REFERENCE), record(OK, 2., [0., 0.]))

    def test_each_assumption_runs_only_if_the_earlier_ones_hold(self):
        for points, verdict in (([], 1.), ([[0., 1., 1.]], 1.), ([[1., 1., 1.]], 0.)):
            self.assertEqual(self.ask("sphere", record(points), ASSUME), record(verdict))

    def test_a_property_sees_the_reply_and_then_the_inputs(self):
        a = [1., 2., 3.]
        for op, part, case, reply, residual in (
            ("sphere", ENSURE, [[a]], [a, 10.], 8.),
            ("sphere", ENSURE + 1, [[a]], [a, 10.], 1.),
            ("sphere", ENSURE + 1, [[a]], [[0., 0., 7.], 10.], 0.),
            ("find", ENSURE, [a, [4., 5.]], [OK, 10., [20., 30.]], 40.),
            ("find", ENSURE, [a, [4., 5.]], [NONE], 7.),
            ("maybe", ENSURE, [a], [OK, [4., 5., 6.]], 5.),
            ("maybe", ENSURE, [a], [NONE], -1.),
            ("fan", ENSURE, [[]], [[1, 2, 3, 4, 5, 6]], 6.),
        ):
            with self.subTest(op):
                self.assertEqual(self.ask(op, record(*case) + record(*reply), part), record(residual))

    def test_no_code_runs_for_a_damaged_record_or_a_missing_part(self):
        case = record([[1., 2., 3.]])
        endless = struct.pack("<5I", 1, 3 << 30, 1 << 30, 3, 0)
        for op, payload, part in (
            ("sphere", case[:-1], FUNCTION), ("sphere", case + b"x", ASSUME), ("sphere", endless, FUNCTION),
            ("sphere", record([[1., 2.]]), FUNCTION), ("sphere", record(), FUNCTION), ("sphere", case, ENSURE),
            ("sphere", case, REFERENCE), ("sphere", case, ENSURE + 2),
            ("maybe", record([1., 2., 3.]) + record(OK), ENSURE),
        ):
            self.assertIsNone(self.ask(op, payload, part))

    def test_it_answers_offline(self):
        cases = (("hit", {"t": 0.5, "side": 1, "inside": 1}), ("find", {"p": [1, 2, 3], "d": [4, 5]}),
                 ("maybe", {"p": [0, 0, 1]}), ("sphere", {"points": []}))
        (self.folder / "cases").write_text(
            "".join(json.dumps({"op": op, "type": "f32", "offline": {}, "in": case}) + "\n" for op, case in cases))
        self.assertEqual(self.run_program(["own_subject", "--plumbline-answer", "cases", "answers"]).returncode, 0)

        greeting, *answers, _ = map(json.loads, self.read("answers").splitlines())
        self.assertEqual(greeting, self.greeting)
        self.assertEqual([answer["out"] for answer in answers], [
            {"result_1": 0.5, "result_2": 1, "result_3": True, "result_4": [4, -1]},
            {"kind": "ok", "result_1": 3, "result_2": [5, 4]}, {"kind": "none"}, {"center": [0, 0, 0], "radius": 0}])


PREAMBLE = """#include <plumbline/sdk.hpp>
using namespace plumbline::roles;
struct P { float x, y, z; }; struct Child : P { float w; }; class Secret { public: Secret(int); };
struct Aliased { union { float x; float r; }; float y; }; struct Nine { P a, b, c, d, e, f, g, h, i; };
float f(P, P); float twice(P); double twice(double); void c_style(const float* v, float* out);
PLUMBLINE_SUBJECT(s) {
"""

GOOD = 's.check("f", f, point("a"), point("b"))'

MISTAKES = (
    ('s.check("f", f, point("a"))', "one role for each input"),
    ('s.check("f", f, point("a"), point("b"), point("c")).assume(f).gives(point())', "one role for each input"),
    ('s.check("f", f, point("a"), "b")', "takes only roles"),
    ('s.check("f", f, point("a"), rotation("b"))', "does not fit"),
    ('s.check("f", [](std::vector<P> all) { return all[0]; }, point("all"))', "does not fit"),
    ('s.check("f", c_style, point("v"))', "does not fit"),
    ('s.check("f", [](Secret) { return 1.F; }, point("a"))', "an input has a type"),
    ('s.check("f", [](Child) { return 1.F; }, plane("a"))', "an input has a type"),
    ('s.check("f", [](Aliased) { return 1.F; }, point("a"))', "an input has a type"),
    ('s.check("f", [](const void*) { return 1.F; }, point("a"))', "an input has a type"),
    ('s.check("f", [](P, struct World*) { return 1.F; }, point("a"))', "the result or an out-parameter"),
    ('s.check("f", [](P) { return std::string(); }, point("a"))', "the result or an out-parameter"),
    ('s.check("f", [](P) { return std::vector<std::vector<P>>(); }, point("a"))', "the result or an out-parameter"),
    ('s.check("f", [](P) { return Nine(); }, point("a"))', "at most 8"),
    ('s.check("f", [](P) {}, point("a"))', "must return a value"),
    ('s.check("f", [](long double x) { return x; }, number("x"))', "a float or a double"),
    ('s.check("f", [](int r, float x) { return r * x; }, length("r"), number("x"))', "no input that is a float"),
    ('s.check("f", [](auto p) { return p; }, point("a"))', "no auto parameter"),
    ('s.check("f", twice, point("a"))', "no matching"),
    (GOOD + ".reference([](P) { return 1.F; })", "a reference must"),
    (GOOD + ".reference([](P a, P) { return a; })", "a reference must"),
    (GOOD + ".assume([](P, P) { return 1.F; })", "an assumption must"),
    (GOOD + '.ensure("e", [](P, P) { return 1.F; }).without("unit")', "a property must"),
    (GOOD + ".gives(point())", "gives needs"),
    (GOOD + ".gives(length(), length())", "gives needs"),
)


class Mistakes(ToolTest):
    def errors_of(self, compiler):
        (self.folder / "wrong.cpp").write_text(PREAMBLE + "".join(f"{call};\n" for call, _ in MISTAKES) + "}\n")
        includes = [f"-I{ROOT}/src/{part}/include" for part in ("sdk", "ops", "math")]
        unlimited = ["-ferror-limit=0"] if compiler == "clang++" else []
        done = self.run_program([compiler, "-std=c++17", "-fsyntax-only", *unlimited, *includes, "wrong.cpp"])
        return re.findall(r"^(.*?):(\d+):\d+: error: (.*)", done.stderr, re.MULTILINE)

    def test_each_gives_one_error_on_its_own_line(self):
        for compiler in filter(shutil.which, ("g++", "clang++")):
            with self.subTest(compiler):
                errors = self.errors_of(compiler)
                lines = [("wrong.cpp", str(PREAMBLE.count("\n") + 1 + i)) for i in range(len(MISTAKES))]
                self.assertEqual([error[:2] for error in errors], lines)
                for error, (_, message) in zip(errors, MISTAKES):
                    self.assertIn(message, error[2])


if __name__ == "__main__":
    unittest.main()
