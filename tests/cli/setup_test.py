"""What scripts/run says and does before it builds. scripts/setups tries whole systems each night."""

import json
import os
import shutil
import unittest

from tool import ROOT, ToolTest

SHELL_TOOLS = ["bash", "dirname", "env", "getconf", "grep", "mkdir", "sort", "tail", "tee"]
BUILD_TOOLS = ["as", "c++", "cmake", "ld", "ninja", "uname"]


class Setup(ToolTest):
    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")
        for name in ("CMakeLists.txt", "CMakePresets.json", "environment.yml", "src", "properties", "fuzz"):
            (self.folder / name).symlink_to(ROOT / name)

    def with_only(self, programs, command, **environment):
        """As on a system that has these programs and no others."""
        for program in programs:
            (self.folder / "bin" / program).symlink_to(shutil.which(program))
        return self.run_program(command, PATH=str(self.folder / "bin"), **environment)

    def stand_in(self, program, script):
        (self.folder / "bin" / program).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "bin" / program).chmod(0o755)

    def test_without_apt_it_names_every_missing_program(self):
        done = self.with_only(SHELL_TOOLS, ["scripts/run", "audit"])
        self.assertEqual(done.returncode, 3)
        for words in ("CMake", "Ninja", "C++20 compiler", "libmpfr-dev", "scripts/conda-run"):
            self.assertIn(words, done.stderr)

    def test_only_a_shader_needs_vulkan(self):
        self.assertNotIn("vulkan", self.with_only(SHELL_TOOLS, ["scripts/run", "audit"]).stderr)
        done = self.with_only([], ["scripts/run", "rig", "hero.glb", "Skin.HLSL"])
        self.assertIn("glslang-tools libvulkan-dev mesa-vulkan-drivers", done.stderr)

    def test_without_apt_it_names_every_missing_library_and_compiles_nothing(self):
        (self.folder / "hide.cmake").write_text(
            "set(CMAKE_DISABLE_FIND_PACKAGE_fmt ON)\nset(CMAKE_DISABLE_FIND_PACKAGE_TBB ON)\n")
        done = self.with_only(SHELL_TOOLS + BUILD_TOOLS, ["scripts/run", "audit"],
                              CMAKE_TOOLCHAIN_FILE=str(self.folder / "hide.cmake"))
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, r"not found:\s+fmt 8 or later.*\s+TBB 2021 or later.*\n\n")
        self.assertEqual(list(self.folder.glob("build/**/*.cpp.o")), [])

    def test_without_conda_it_says_so(self):
        done = self.with_only([*SHELL_TOOLS, "rm"], ["scripts/conda-run", "audit"])
        self.assertEqual(done.returncode, 3)
        self.assertIn("needs micromamba, mamba or conda", done.stderr)

    def test_conda_installs_what_a_shader_needs(self):
        self.stand_in("micromamba", '[ $1 = env ] && exec mkdir -p "$4"; echo "$@ $XDG_DATA_DIRS"; exit 1')
        done = self.with_only(sorted({*SHELL_TOOLS, "rm", "cp", "mkdir"}), ["scripts/conda-run", "audit", "mine.glsl"])
        self.assertRegex(done.stderr, "conda-forge glslang libvulkan-headers libvulkan-loader mesa-lavapipe .*environment/share:")

    def test_a_failure_shows_its_end_and_keeps_its_log(self):
        self.stand_in("ninja", "")
        self.stand_in("c++", "")
        self.stand_in("cmake", 'i=0; while [ $((i += 1)) -le 500 ]; do echo "line $i"; done; [ $1 != --build ]')
        done = self.with_only(SHELL_TOOLS, ["scripts/run", "audit"])
        self.assertEqual((done.returncode, done.stdout), (3, ""))
        self.assertLess(len(done.stderr.splitlines()), 70)
        self.assertIn("line 500\nBuilding failed", done.stderr)
        self.assertEqual(len(self.read("build/setup.log").splitlines()), 500)

    def test_only_our_own_ci_makes_warnings_errors(self):
        for strict in ("", "true"):
            done = self.run_program(["cmake", "--preset", "default"], CI="true", PLUMBLINE_STRICT=strict)
            self.assertEqual(done.returncode, 0, done.stderr)
            commands = json.loads(self.read("build/compile_commands.json"))
            self.assertEqual({"-Werror" in entry["command"] for entry in commands}, {bool(strict)})


class Lint(ToolTest):
    def setUp(self):
        super().setUp()
        (self.folder / "src").mkdir()
        (self.folder / "build-lint").mkdir()
        shutil.copy(ROOT / ".clang-tidy", self.folder)
        files = {"inner.hpp": "", "outer.hpp": '#include "inner.hpp"\n', "bad.cpp": '#include "outer.hpp"\nint BadName;\n',
                 "good.cpp": "int good_name;\n"}
        for name, text in files.items():
            (self.folder / "src" / name).write_text(text)
        (self.folder / "build-lint/compile_commands.json").write_text(json.dumps(
            [{"directory": str(self.folder), "file": str(self.folder / "src" / name), "command": f"c++ -c src/{name}"}
             for name in ("bad.cpp", "good.cpp")]))
        self.run_program(["sh", "-c", "git init; git add .; git -c user.name=a -c user.email=a@a commit -m first"])

    def fails_after_changing(self, name):
        with open(self.folder / name, "a", encoding="utf-8") as file:
            file.write("\n")
        done = self.run_program(["python3", "-B", ROOT / "scripts/tidy.py", "HEAD"])
        self.assertEqual(done.stderr, "")
        self.run_program(["git", "checkout", "."])
        return done.returncode != 0 and "BadName" in done.stdout

    @unittest.skipUnless(shutil.which("clang-tidy") or os.environ.get("PLUMBLINE_STRICT"), "no clang-tidy")
    def test_it_reads_what_a_change_can_affect(self):
        self.assertFalse(self.fails_after_changing("src/good.cpp"))
        for name in ("src/bad.cpp", "src/inner.hpp", ".clang-tidy", "src/CMakeLists.txt"):
            self.assertTrue(self.fails_after_changing(name), name)


if __name__ == "__main__":
    unittest.main()
