"""What each public function needs beside its declaration. The arguments are nm and the library."""

import pathlib
import re
import subprocess
import sys
import unittest

HEADERS = pathlib.Path(__file__).resolve().parents[2] / "src/math/include/plumbline"
NM, LIBRARY = sys.argv[1:]


def declared():
    """The functions of the operations, with `batch::` in front of a batch call."""
    names = set()
    for name in re.findall(r"#include <plumbline/(\w+)\.hpp>", (HEADERS / "math.hpp").read_text()):
        if name not in ("float_state", "operators"):
            found = re.findall(r"^\[\[nodiscard\]\][^(]*?(\w+)\(", (HEADERS / f"{name}.hpp").read_text(), re.M)
            names |= {f"batch::{function}" if name == "batch" else function for function in found}
    return names


def compiled_with(list_type):
    """The public functions in the library that take such a list, once for each overload and type."""
    symbols = subprocess.check_output([NM, "--defined-only", "--extern-only", "--demangle", LIBRARY], text=True)
    public = declared()
    found = [re.search(r" [TW] (?:[^(]* )?plumbline::([\w:]+)(?:<[^(]*>)?\((.*)\)$", line)
             for line in set(re.sub(r"(?m)^\w+", "", symbols).splitlines())]
    return sorted(match[1] for match in found if match and match[1] in public and list_type in match[2])


class Surface(unittest.TestCase):
    def test_every_function_with_a_list_has_a_form_for_cxx17(self):
        with_spans = compiled_with("::span<")
        self.assertIn("batch::skin_vertex", with_spans)
        self.assertIn("fabrik", with_spans)
        self.assertEqual(compiled_with("::View<"), with_spans, "add it to src/math/cxx17_overloads.cpp")

    def test_every_function_with_a_vector_takes_the_users_types(self):
        single, batch = (re.findall(r"^PLUMBLINE_ADAPT\w*\((?:\w+, )?(\w+)\)", part, re.M)
                         for part in (HEADERS / "user_types.hpp").read_text().split("namespace batch {"))
        self.assertEqual({*single, *(f"batch::{name}" for name in batch)}, declared() - {"quadratic_roots"},
                         "add it to user_types.hpp")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
