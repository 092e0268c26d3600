"""With PLUMBLINE_PORTABLE, the library's own text is standard C++.

The arguments are the compiler and its flags.
"""

import pathlib
import re
import subprocess
import sys
import unittest

MATH = pathlib.Path(__file__).resolve().parents[2] / "src/math"
COMPILER = sys.argv[1:]

# A reserved name, such as __int128 or __builtin_trap; a compiler's attribute; or a pragma.
EXTENSION = re.compile(r"\b__\w+|\b(?:gnu|clang|msvc)::\w+|#pragma.*")


def own_lines(*flags):
    """What the preprocessor leaves of our files. Its marks say where each line comes from."""
    every_source = "".join(f'#include "{path}"\n' for path in sorted(MATH.rglob("*.cpp")))
    text = subprocess.check_output(
        [*COMPILER, *flags, "-std=c++20", "-E", "-w", f"-I{MATH.parent}", f"-I{MATH}/include", "-xc++", "-"],
        input=every_source, text=True)
    is_own = False
    for line in text.splitlines():
        if mark := re.fullmatch(r'# \d+ "(.*)"([ \d]*)', line):
            is_system_macro = "3" in mark[2]  # Such as DBL_MAX, expanded in a line of ours.
            is_own = mark[1].startswith(str(MATH)) and not is_system_macro
        elif is_own:
            yield line


def extensions(*flags):
    return {found for line in own_lines(*flags) for found in EXTENSION.findall(line)}


class Portable(unittest.TestCase):
    def test_no_extension_is_left_even_with_highway(self):
        self.assertEqual(extensions("-DPLUMBLINE_PORTABLE", "-DPLUMBLINE_HIGHWAY"), set())

    def test_the_search_finds_them_in_the_usual_build(self):
        self.assertLessEqual({"__int128", "__builtin_sub_overflow", "gnu::flatten"}, extensions())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
