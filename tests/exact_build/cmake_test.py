"""plumbline_add_audit makes the exact build with each target's own flags, and keeps it fresh."""

import json
import os
import unittest

from tool import BIN, ROOT, ToolTest

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)
enable_testing()
@FIND@
plumbline_add_audit(game_audit SOURCES mine.cpp LIBRARIES game::engine OPTIONS --cases 200 @OPTIONS@)
target_compile_options(game_audit PRIVATE -Wall -Werror $<$<CXX_COMPILER_ID:GNU>:-fipa-pta -Wlogical-op>)
add_subdirectory("the engine")
"""

# Each library has its own DIVISOR. The linker takes nothing from unused.cpp.
ENGINE = """add_library(low STATIC low.c unused.cpp)
target_compile_definitions(low PRIVATE DIVISOR=7)
set_target_properties(low PROPERTIES POSITION_INDEPENDENT_CODE ON C_STANDARD 99)
add_library(engine @KIND@ engine.cpp gnu_only.cpp)
add_library(game::engine ALIAS engine)
target_compile_definitions(engine PRIVATE DIVISOR=3 PUBLIC "NAME=\\"a name\\"")
target_compile_features(engine PUBLIC cxx_std_20)
target_include_directories(engine PUBLIC include)
target_precompile_headers(engine PRIVATE <numbers>)
target_link_libraries(engine PRIVATE $<$<BOOL:1>:low>)
"""

FILES = {
    "the engine/include/engine.hpp": "#define FACTOR 21\nfloat part(float x);\nint one();\n",
    "the engine/engine.cpp": '#include "engine.hpp"\nextern "C" float low(float);\n'
                             "static_assert(std::numbers::pi > 3);\nfloat part(float x) { return low(x) / DIVISOR * one(); }\n",
    "the engine/gnu_only.cpp": "#ifdef __clang__\n#ifdef PLUMBLINE_EXACT_BUILD\n#error not for clang\n#endif\n#endif\nint one() { return 1; }\n",
    "the engine/low.c": "float low(float x) { float new = x / DIVISOR; return new; }\n",
    "the engine/unused.cpp": "void nowhere();\nint unused = (nowhere(), 1);\n",
    "mine.cpp": """#include <plumbline/sdk.hpp>
#include "engine.hpp"
static_assert(sizeof NAME == 7 && FROM_THE_CONFIGURATION);
PLUMBLINE_SUBJECT(mine) {
#ifndef BUILT_IN_ONLY
  mine.check("whole", [](float x) { return double{part(x)} * FACTOR; }, plumbline::roles::number("x", 1, 2));
#else
  mine.bind<plumbline::ops::Orient2d, float>([](auto) { return one(); });
#endif
}
""",
}


class Project(ToolTest):
    def setUp(self):
        super().setUp()
        self.folder /= "my game"
        for name, text in FILES.items():
            self.write(name, text)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def succeeds(self, *command, **environment):
        done = self.run_program(command, **environment)
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        return done.stdout + done.stderr

    def configure(self, generator, kind, *settings, find=None, options="", flags=""):
        find = find or f'set(PLUMBLINE_PROGRAM "{BIN}/plumbline")\ninclude("{ROOT}/src/sdk/PlumblineAudit.cmake")'
        self.write("CMakeLists.txt", PROJECT.replace("@FIND@", find).replace("@OPTIONS@", options))
        self.write("the engine/CMakeLists.txt", ENGINE.replace("@KIND@", kind))
        self.succeeds("cmake", "-B", "out", "-G", generator, "-DCMAKE_BUILD_TYPE=Mine",
                      f"-DCMAKE_CXX_FLAGS_MINE=-DFROM_THE_CONFIGURATION=1 {flags}", *settings)

    def build(self, *options, **environment):
        return self.succeeds("cmake", "--build", "out", *options, **environment)

    def assert_multiplies_by(self, factor, tool="plumbline", program="out/game_audit"):
        """The doubles are right to their last bit only if both libraries' code ran exactly."""
        cases = [json.loads(line) for line in self.succeeds(tool, "generate", "--cases", "30", "--", program).splitlines()]
        self.assertEqual(len(cases), 30)
        for case in cases:
            self.assertEqual(case["out"]["result"], factor * case["in"]["x"])

    def assert_refused(self, words):
        done = self.run_program(["plumbline", "audit", "--", "out/game_audit"])
        self.assertEqual(done.returncode, 2, done.stdout + done.stderr)
        self.assertIn(words, done.stderr)

    def without_clang(self):
        self.write("bin/clang++", "#!/bin/sh\nexit 127\n")
        (self.folder / "bin/clang++").chmod(0o755)
        return {"PATH": f"{self.folder}/bin:{os.environ['PATH']}", "CXX": ""}


class Quick(Project):
    def test_it_follows_the_projects_libraries(self):
        self.configure("Ninja", "SHARED")
        self.assertIn("gnu_only.cpp, so the exact run cannot follow it", self.build())
        self.assert_multiplies_by(1)
        self.assertIn("no work to do", self.build())

        with open(self.folder / "out/the engine/libengine.so", "ab") as library:
            library.write(b"\0")
        self.assert_refused("libengine.so. Build the program's target again")
        with open(self.folder / "out/game_audit", "ab") as program:
            program.write(b"\0")
        self.assert_refused("was not built from this out/game_audit")


class Long(Project):
    def assert_stays_fresh(self, *options, program="out/game_audit"):
        self.build(*options)
        self.assert_multiplies_by(1, program=program)
        for name, old, new, factor in (("include/engine.hpp", "21", "42", 2), ("low.c", "x /", "2 * x /", 4)):
            self.write(f"the engine/{name}", FILES[f"the engine/{name}"].replace(old, new))
            self.build("--target", "game_audit", *options)
            self.assert_multiplies_by(factor, program=program)

    def test_make_with_static_libraries(self):
        self.configure("Unix Makefiles", "STATIC", flags="-O2 -flto=auto -ffat-lto-objects -ffast-math")
        self.assert_stays_fresh()

    def test_clang_with_several_configurations(self):
        self.configure("Ninja Multi-Config", "SHARED", "-DCMAKE_CONFIGURATION_TYPES=Debug;Mine",
                       "-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_C_COMPILER=clang")
        self.assert_stays_fresh("--config", "Mine", program="out/Mine/game_audit")

    def test_an_installed_prefix(self):
        prefix = self.folder / "a prefix"
        self.succeeds("cmake", "--install", BIN.parent, "--prefix", prefix)
        self.configure("Ninja", "OBJECT", f"-DCMAKE_PREFIX_PATH={prefix}", find="find_package(plumbline REQUIRED)")
        self.build()
        self.assert_multiplies_by(1, tool=prefix / "bin/plumbline")
        self.succeeds("ctest", "--test-dir", "out", "--output-on-failure", "--no-tests=error")

    def test_own_operations_say_what_to_install(self):
        self.configure("Unix Makefiles", "STATIC")
        done = self.run_program(["cmake", "--build", "out"], **self.without_clang())
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("apt-get install clang llvm-dev", done.stdout + done.stderr)
        self.build()
        self.assert_multiplies_by(1)

    def test_built_in_operations_need_clang_only_to_be_explained(self):
        self.configure("Ninja", "STATIC", flags="-DBUILT_IN_ONLY")
        self.build(**self.without_clang())
        self.assertFalse((self.folder / "out/game_audit.exact").exists())
        self.configure("Ninja", "STATIC", flags="-DBUILT_IN_ONLY", options="--explain")
        self.build()
        self.assertTrue((self.folder / "out/game_audit.exact").exists())


if __name__ == "__main__":
    unittest.main()
