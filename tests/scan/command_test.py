"""The scan command: flags, source files, --only, --write, and what it shares with audit."""

import json
import shutil
import unittest

from tool import ROOT, ToolTest

C_HEADER = """#include "engine/real.h"
real gap(const real *restrict a, real b);
real unfinished(real x);
"""
C_SOURCE = """#include "engine/lib.h"
#include <math.h>
real missing(real);
real gap(const real *restrict a, real b) { return sqrtf(*a * *a + b * b) - fabsf(*a); }
real unfinished(real x) { return missing(x) * x; }
"""


class ScanTest(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "src/sdk/examples/engine.hpp", self.folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def scan(self, status, *arguments):
        return json.loads(self.tool(status, "scan", "--json", "-", *arguments).stdout)


class Quick(ScanTest):
    def test_a_c_library_with_a_compilation_database(self):
        self.write("my code/include/engine/real.h", "typedef REAL real;\n")
        self.write("my code/include/engine/lib.h", C_HEADER)
        self.write("my code/src/lib.c", C_SOURCE)
        self.write("my code/build/compile_commands.json", json.dumps([{
            "directory": str(self.folder / "my code/build"), "file": "../src/lib.c",
            "command": "cc -std=c11 -DREAL=float -I../include -c ../src/lib.c -o lib.o"}]))

        result = self.scan(1, "my code/include/engine/lib.h")
        gap, unfinished = result["scanned"]
        self.assertEqual((gap["function"], gap["line"]), ("gap", 2))
        self.assertEqual(unfinished["left_out"], "it needs a source file in $LDFLAGS: missing")
        line = result["findings"][0]["cause"]["lines"][0]
        self.assertEqual((line["file"], line["line"]), ("my code/src/lib.c", 4))
        self.assert_replays(result["findings"][0])

    def test_a_c_source_may_be_named_with_a_joined_option(self):
        self.write("half.h", "float half(float x);\n")
        self.write("other.c", "float half(float x) { return x / 2; }\n")
        done = self.run_program(["plumbline", "scan", "half.h", "--cases", "100", "--json", "-"], LDFLAGS="-xc other.c")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual([entry.get("op") for entry in json.loads(done.stdout)["scanned"]], ["half"])

    def test_a_function_that_a_macro_writes_keeps_its_parameters(self):
        self.write("macro.h", "#define DEFINE(n) \\\n"
                              "inline float scale##n(float x, float const s) { float r = x * s; return r; } \\\n"
                              "inline float shift##n(float x, float by, const char* why = nullptr) { return x + by; }\n"
                              "DEFINE(2)\n"
                              "template <class T, int N = 2, class U = T> T times(T x) { return U(x) * N; }\n")
        result = self.scan(0, "macro.h", "--cases", "100")
        self.assertEqual([entry.get("op") for entry in result["scanned"]], ["scale2", "shift2", "times"])

    def test_a_float_may_be_read_as_a_wider_integer(self):
        self.write("wide.h", "inline float halved(float x) {\n"
                             "  long i = *(long*)&x;\n"
                             "  i &= 0x7FFFFFFF;\n"
                             "  return *(float*)&i * 0.5F;\n"
                             "}\n"
                             "inline float root(float x) {\n"
                             "  float y = x * x + 0.1F;\n"
                             "  long i = 0x1FC00000 + ((*(long*)&y & 0xFFFFFFFF) >> 1);\n"
                             "  return *(float*)&i;\n"
                             "}\n")
        done = self.run_program(["plumbline", "scan", "wide.h", "--cases", "200", "--json", "-"],
                                CXXFLAGS="-fno-strict-aliasing")
        result = json.loads(done.stdout)
        self.assertEqual(result["findings"], [])
        self.assertEqual(result["results"][0]["passed"], 200)
        self.assertRegex(" ".join(result["notes"]), r"wide.h:8.*bits of a float")

    def test_a_gross_error_counts_where_nearby_input_cannot_be_run(self):
        self.write("bits.h", "#include <cstring>\n"
                             "inline float root(float x) {\n"
                             "  unsigned i;\n"
                             "  std::memcpy(&i, &x, 4);\n"
                             "  i = 0x1FC00000 + ((i & 0x7FFFFFFF) >> 1);\n"
                             "  std::memcpy(&x, &i, 4);\n"
                             "#ifndef PLUMBLINE_EXACT_BUILD\n"
                             "  x = -x;\n"
                             "#endif\n"
                             "  return x * 1.5F;\n"
                             "}\n")
        row, = self.scan(1, "bits.h", "--cases", "100")["results"]
        self.assertGreater(row["failed"], 50)

    def test_it_says_why_a_call_does_not_compile_and_why_a_finding_has_no_line(self):
        self.write("odd.h", "inline float twice(float x) { return x * 2.5F; }\n"
                            "inline float twice(float x, const char* why = nullptr) { return x * 3.5F; }\n"
                            "inline float shifted(float x) {\n"
                            "#ifndef PLUMBLINE_EXACT_BUILD\n"
                            "  x += 1;\n"
                            "#endif\n"
                            "  return x * 1.5F;\n"
                            "}\n")
        shown = self.tool(1, "scan", "odd.h", "--cases", "100").stdout
        self.assertRegex(shown, r"does not compile: twice \(call .* is ambiguous\)")
        self.assertRegex(shown, r"cause +not found: .* an unset variable")

    def test_a_corrected_binding_is_never_replaced(self):
        self.write("engine.cpp", "int main() {}\n")
        arguments = ["scan", "engine.hpp", "--only", "meets_*", "--write", "checks.cpp"]
        self.tool(1, *arguments)
        self.assertNotIn("crosses", self.read("checks.cpp"))
        self.tool(1, *arguments)

        corrected = self.read("checks.cpp").replace('pl::unit("direction")', 'pl::direction("direction")')
        self.write("checks.cpp", corrected)
        self.assertIn("is not as a scan left it", self.tool(2, *arguments).stderr)
        self.assertEqual(self.read("checks.cpp"), corrected)

    def test_mistakes_are_named(self):
        self.write("umbrella.h", '#include "engine.hpp"\n')
        self.write("loud.h", '#include <cstdio>\nstatic int n = std::puts("hi");\ninline float f(float x) { return x * x; }\n')
        self.write("broken.h", "inline float f(Vec v) { return v.x; }\n")
        for arguments, message in [
                (["nowhere.h"], "nowhere.h"), (["umbrella.h"], "declare no function"),
                (["broken.h"], r"broken.h:1: error: unknown type name 'Vec'.*\$CXXFLAGS"),
                (["loud.h"], "global variable does I/O, with puts"),
                (["engine.hpp", "--only", "croses"], "the nearest is crosses"),
                (["engine.hpp", "--write", "engine.hpp"], "ends in .cpp"),
                (["engine.hpp", "--json", "engine.hpp"], "is also read"),
                (["engine.hpp", "--cases", "many"], "--cases")]:
            with self.subTest(arguments):
                self.assertRegex(self.tool(2, "scan", *arguments).stderr, message)

    def test_a_header_with_nothing_to_try_is_not_clean(self):
        self.write("counts.h", "inline int twice(int n) { return 2 * n; }\n")
        done = self.tool(3, "scan", "counts.h")
        self.assertIn("it takes no floating-point number: twice", done.stdout)
        self.assertIn("nothing was checked", done.stderr)


class Long(ScanTest):
    def test_a_baseline(self):
        self.tool(0, "scan", "engine.hpp", "--baseline", "known.json", "--update-baseline")
        self.tool(0, "scan", "engine.hpp", "--baseline", "known.json", "--write", "checks.cpp")
        self.tool(0, "audit", "checks.cpp", "--baseline", "known.json", "--cases", "5000")

        self.write("engine.hpp", self.read("engine.hpp").replace("a.x * b.x + a.y * b.y", "(a.x * b.x + 1e3f) - 1e3f + a.y * b.y"))
        result = self.scan(1, "engine.hpp", "--baseline", "known.json")
        self.assertIn("dot", {f["function"] for f in result["findings"] if f["standing"] == "new"})

    def test_shards_merge_to_the_whole(self):
        whole = self.tool(1, "scan", "engine.hpp").stdout
        for index in "12":
            self.run_program(["plumbline", "scan", "engine.hpp", "--shard", f"{index}/2", "--json", f"{index}.json"])
        self.assertEqual(self.tool(1, "merge", "1.json", "2.json").stdout, whole)
        self.assertEqual(self.tool(1, "scan", "engine.hpp", "--hosts", ":").stdout, whole)

    def test_the_binding_can_be_fuzzed(self):
        self.tool(1, "scan", "engine.hpp", "--write", "checks.cpp")
        result = json.loads(self.tool(1, "fuzz", "checks.cpp", "--time", "10", "--json", "-").stdout)
        self.assertIn("segment_test_2d", {finding["op"] for finding in result["findings"]})

    def test_templates_in_double(self):
        self.write("any.h", "#include <cmath>\ntemplate <class T> T step(T x) { return std::sqrt(x * x + 1) - x; }\n")
        result = self.scan(1, "any.h", "--type", "f64")
        self.assertEqual([row["type"] for row in result["results"]], ["f64"])

    def test_a_hang_does_not_stop_the_rest(self):
        self.write("loop.h", "inline float spin(float x) { for (volatile int i = 0; i == 0;) {} return x * x; }\n"
                             "inline float twice(float x) { return x + x; }\n")
        spin, twice = self.scan(0, "loop.h")["scanned"]
        self.assertEqual(spin["left_out"], "it hangs on easy input")
        self.assertNotIn("left_out", twice)


if __name__ == "__main__":
    unittest.main()
