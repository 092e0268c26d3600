"""The hashed results are the oracle's, and the tool does not judge in a bad floating-point state."""

import collections
import ctypes
import hashlib
import json
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

BIN = pathlib.Path(os.environ["PLUMBLINE_BIN"])
HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def kind_names():
    header = (ROOT / "src/math/include/plumbline/types.hpp").read_text()
    return re.findall(r"^  (\w+),", header.split("enum class Kind")[1], re.MULTILINE)


def rounded_operations() -> set[str]:
    listing = subprocess.check_output([BIN / "plumbline", "ops"], text=True)
    return set(re.findall(r"(?m)^(\w+): .*\n  guarantee +rounded", listing))


def flat(value):
    """Exact numbers. -0 stays text, so that it differs from 0."""
    if isinstance(value, list):
        return [number for element in value for number in flat(element)]
    if not isinstance(value, str) or value.startswith("-0x0p"):
        return [value]
    return [float.fromhex(value) if "x" in value else int(value)]


class Hashed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.text = subprocess.check_output([BIN / "bits", "single"], text=True)
        printed = [json.loads(line) for line in cls.text.splitlines()]
        cls.transforms = [case for case in printed if case["op"].startswith("transform_")]
        cls.cases = [case for case in printed if not case["op"].startswith("transform_")]
        names = kind_names()
        for case in cls.cases:
            if "kind" in case["out"]:
                case["out"]["kind"] = names[case["out"]["kind"]]

    def test_this_is_the_hashed_text(self):
        self.assertEqual(hashlib.sha256(self.text.encode()).hexdigest(),
                         (HERE / "expected.sha256").read_text().strip())

    def test_every_rounded_operation_is_there(self):
        self.assertLessEqual(rounded_operations(), {case["op"] for case in self.cases})
        self.assertGreater(len(rounded_operations()), 15)

    def test_each_operation_has_results_with_numbers_and_without(self):
        has_numbers = collections.defaultdict(list)
        for case in self.cases:
            numbers = flat([value for field, value in case["out"].items() if field != "kind"])
            is_inside = case["out"].get("kind") == "inside"
            has_numbers[case["op"], case["type"]].append(any(numbers) or is_inside)
        for operation, found in has_numbers.items():
            self.assertGreater(found.count(True), 25, operation)
            if operation[0] != "convex_hull_2d":
                self.assertIn(False, found, operation)

    def test_the_oracle_gives_the_same(self):
        questions = "".join(json.dumps({key: case[key] for key in ("op", "type", "in")}) + "\n"
                            for case in self.cases)
        replies = subprocess.check_output([BIN / "plumbline", "eval", "oracle"], input=questions,
                                          text=True).splitlines()
        for case, reply in zip(self.cases, replies, strict=True):
            exact = json.loads(reply)["out"]
            self.assertLessEqual(exact.keys(), case["out"].keys(), case)
            for field, got in case["out"].items():
                if field == "kind":
                    self.assertEqual(got, exact[field], case)
                else:
                    # A field that the kind does not define is zero.
                    self.assertEqual(flat(got), flat(exact.get(field, [0] * len(flat(got)))), case)

    def test_transforms_are_the_unfused_sums(self):
        self.assertTrue(self.transforms)
        for case in self.transforms:
            rounded = float if case["type"] == "f64" else lambda x: ctypes.c_float(x).value
            v = [float.fromhex(x) for x in case["in"]["v"]]
            for row, got in zip(case["in"]["matrix"], case["out"]["v"], strict=True):
                a, b, *rest = (rounded(float.fromhex(m) * x) for m, x in zip(row, v, strict=True))
                last = rest[0] if len(rest) == 1 else rounded(rest[0] + rest[1])
                self.assertEqual(float.fromhex(got).hex(), rounded(rounded(a + b) + last).hex(), case)


class BadState(unittest.TestCase):
    def test_the_tool_refuses_to_judge(self):
        with tempfile.TemporaryDirectory() as folder:
            library = f"{folder}/upward.so"
            source = "#include <cfenv>\nint changed = std::fesetround(FE_UPWARD);\n"
            subprocess.run([os.environ["CXX"], "-shared", "-fPIC", "-xc++", "-", "-o", library],
                           input=source, text=True, check=True)
            done = subprocess.run([BIN / "plumbline", "audit", "--op", "orient_2d"], text=True,
                                  env={**os.environ, "LD_PRELOAD": library}, capture_output=True,
                                  check=False)
        self.assertEqual(done.returncode, 3)
        self.assertIn("does not round to nearest", done.stderr)


if __name__ == "__main__":
    unittest.main()
