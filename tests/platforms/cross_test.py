"""Bindings that are compiled for Windows, and run under Wine; and for macOS, which is not run."""

import json
import os
import shutil
import struct
import subprocess
import sys
import unittest

from tool import BIN, ROOT, ToolTest

FLAGS = ["-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow",
         *[f"-I{ROOT}/src/{name}/include" for name in ("sdk", "ops", "math")]]
STRICT = os.environ.get("PLUMBLINE_STRICT") == "true"
FAULTY, FORMS = ROOT / "tests/platforms/faulty.cpp", ROOT / "tests/sdk/forms.cpp"
MINGW = "x86_64-w64-mingw32-g++-posix"
WORK = BIN.parent / "platforms"


def require(*programs):
    for program in programs:
        if not shutil.which(program) and not STRICT:
            raise unittest.SkipTest(f"{program} is not installed")


def compiled(compiler, source, name):
    WORK.mkdir(exist_ok=True)
    subprocess.run([*compiler, *FLAGS, *["-Werror"] * STRICT, source, "-o", WORK / name], check=True)
    return str(WORK / name)


class Windows(ToolTest):
    @classmethod
    def setUpClass(cls):
        require(MINGW, "wine")
        cls.windows = ["wine", compiled([MINGW, "-static"], FAULTY, "faulty.exe")]
        cls.linux = [compiled(["g++"], FAULTY, "faulty")]

        # The overrides keep it from asking for Mono and Gecko.
        os.environ.update(WINEPREFIX=str(BIN.parent / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
        subprocess.run(["wineboot"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], check=False)

    def test_the_findings_are_those_of_linux(self):
        def verdict(program):
            result = self.audit(1, "--contract", "exact", "--cases", "2000", "--", *program)
            return result["results"], [{**finding, "replay": "", "test": ""} for finding in result["findings"]]

        rows, findings = verdict(self.windows)
        self.assertEqual(len({(finding["op"], finding["type"]) for finding in findings}), 5)
        self.assertEqual((rows, findings), verdict(self.linux))

    def test_a_file_of_cases_is_answered_and_resumed_as_on_linux(self):
        cases = self.tool(0, "generate", "--offline", "--contract", "exact", "--op", "orient_2d,quat_normalize,bezier_cubic",
                          "--cases", "60").stdout
        (self.folder / "cases").write_text(cases)

        def answers(program):
            self.run_program([*program, "--plumbline-answer", "cases", "answers"], MODE="faults")
            self.assertIn('"crash"', self.read("answers").splitlines()[-1])
            self.assertEqual(self.run_program([*program, "--plumbline-resume", "cases", "answers"]).returncode, 0)
            return [json.loads(line) for line in self.read("answers").splitlines()[1:]]

        self.assertEqual(answers(self.windows), answers(self.linux))

    def test_a_crash_or_a_hang_is_a_finding(self):
        case = '{"op":"orient_2d","type":"f32","in":{"a":[0,0],"b":[0,0],"c":[0,0]}}'
        for mode, loss, words in (("faults", "crash", "an access violation"), ("asserts", "crash", "asserts"),
                                   ("throws", "crash", "no direction"), ("hangs", "hang", "said nothing")):
            with self.subTest(mode):
                finding, = self.audit(1, "--input", "-", "--", "env", f"MODE={mode}", *self.windows,
                                      stdin=case)["findings"]
                self.assertEqual(finding["class"], loss)
                self.assertIn(words, json.dumps(finding))

    def test_the_frames_where_long_double_is_double(self):
        forms = compiled([MINGW, "-static", "-mlong-double-64"], FORMS, "forms.exe")
        done = self.run_program([sys.executable, ROOT / "tests/platforms/frames_test.py", "wine", forms])
        self.assertEqual(done.returncode, 0, done.stderr)


class Macos(unittest.TestCase):
    def test_a_binding_compiles_and_links_for_apple_silicon(self):
        require("zig")
        for source in (FAULTY, FORMS):
            program = compiled(["zig", "c++", "-target", "aarch64-macos"], source, source.stem + "-macos")
            with open(program, "rb") as file:
                mach_o_64, arm64 = 0xFEEDFACF, 0x0100000C
                self.assertEqual(struct.unpack("<II", file.read(8)), (mach_o_64, arm64))


if __name__ == "__main__":
    unittest.main()
