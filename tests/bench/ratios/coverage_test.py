"""Every operation that the library's headers declare has a benchmark. It builds and times nothing."""

import pathlib
import re
import unittest

BENCH = pathlib.Path(__file__).resolve().parent
HEADERS = BENCH.parents[2] / "src/math/include/plumbline"


def code_of(path):
    return re.sub(r"//.*", "", path.read_text())


def operations(header):
    """An operation is a function of the namespace, and so starts its line, with a result."""
    names = re.findall(r"^(?:requires.*\n\s*)?\[\[nodiscard\]\][^(]*?(\w+)\(", code_of(header), re.M)
    return {"batch::" + name if header.name == "batch.hpp" else name for name in names}


def untimed(names, code):
    """Those that `code` neither uses nor, as for one that has an operator, names a benchmark after."""
    code = re.sub(r"BATCH\((\w+)\)", r"batch::\1", code)
    return {name for name in names if not re.search(rf'(?<![\w:"]){name}\b|"{name}/', code)}


class Benchmarks(unittest.TestCase):
    def test_every_operation_has_one(self):
        headers = [path for path in HEADERS.glob("*.hpp")
                   if path.stem not in ("operators", "float_state", "user_types")]
        names = set().union(*map(operations, headers))
        self.assertLessEqual({"orient_2d", "matrix_inverse", "batch::three_planes"}, names)

        sources = re.search(r"add_executable\(ratios_bench([^)]*)", (BENCH / "CMakeLists.txt").read_text())
        assert sources
        files = [BENCH / name for name in sources[1].split()] + list(BENCH.glob("*.hpp"))
        self.assertEqual(untimed(names, "".join(map(code_of, files))), set())

    def test_a_batch_call_or_a_longer_name_does_not_count(self):
        code = "batch::three_planes(a); BATCH(three_planes); three_planes_points(b); plane_point<T>(c);"
        self.assertEqual(untimed({"three_planes", "plane_point"}, code), {"three_planes"})


if __name__ == "__main__":
    unittest.main()
