"""Runs every example of the manual and of the help.

- A block with a file's name after its language is written to that file. C++ must compile and run.
- A line of an `sh` block that calls the tool is run on less work, and must end with status 0 or 1.
- A `console` block's command is run as it stands, and the lines under it must be in its output, in
  a row. `...` stands for any text.
- The tutorial is followed from top to bottom, in a folder of its own. A `diff` block edits a file.
- In judging.md, each reply in a table must get the verdict beside it.
- tests/install/routes.py runs the blocks of install.md and generators.md, and workflows_test.py the
  recipes of ci.md.
"""

import json
import os
import re
import shutil
import unittest

import hero
from manual import ENGINE, PAGES, TUTORIAL, blocks, helps, named, patched, sessions
from tool import BIN, ROOT, ToolTest

# As in the libraries' tests, whose programs are then in the cache.
if os.environ.get("PLUMBLINE_STRICT") == "true":
    os.environ["CXXFLAGS"] = "-Wall -Wextra -Wshadow -Werror"

CALL = re.compile(r"""^(?:\w+=(?:'[^']*'|\S+) )*(?:plumbline|scripts/run) ([a-z]+)""")

# The options in $LESS go last, so that they win, but before a program.
SHELL = """
plumbline() {
  local ours=()
  while (($#)) && [[ $1 != -- ]]; do ours+=("$1"); shift; done
  command plumbline "${ours[@]}" $LESS "$@"
}
scripts/run() { plumbline "$@"; }
"""

# The user's own code, which the manual takes for granted.
ENGINES = {
    "engine.py": "def crosses(p1, p2, q1, q2):\n    return p1 == q1\n",
    "engine.mjs": "export const crosses = (p1, p2, q1, q2) => p1[0] === q1[0];\n",
}


def less_work(line):
    command = CALL.match(line)[1]
    one_function = "" if "--op" in line else " --op segment_test_2d --type f32"
    if command in ("audit", "scan") and "--input" not in line:
        return "--cases 20"
    if command == "fuzz" and "--help" not in line:
        return "--time 0.1" + one_function
    if command == "equiv":
        return "--cases 100" if "--find-range" in line or "--prove" in line else "--grid 2"
    return ""


def calls_in(text):
    """Not a synopsis, which has [brackets] or a FILE."""
    lines = (line.strip() for line in text.replace("\\\n", " ").splitlines())
    return [line for line in lines if CALL.match(line) and not re.search(r"\[|\b[A-Z]{4,}\b(?!=)", line.split("#")[0])]


class ShellTest(ToolTest):
    def shell(self, line, less=""):
        # The only host that a test may use is this machine.
        line = re.sub(r"--hosts[ =]\S+", "--hosts :", line)
        done = self.run_program(["bash", "-c", SHELL + line], LESS=less)
        self.assertIn(done.returncode, (0, 1), f"{line}\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        self.assertTrue(done.returncode == 0 or done.stdout, f"{line}\n{done.stderr[-2000:]}")
        return done.stdout

    def assert_shown(self, block):
        for command, pattern in sessions(block):
            with self.subTest(command):
                self.assertRegex(self.shell(command), pattern)


class Tutorial(ShellTest):
    def start(self):
        """Runs the first block in a checkout whose scripts/run is the tool, and moves to its folder."""
        self.folder /= "checkout"
        for folder in ("docs", "scripts"):
            (self.folder / folder).mkdir(parents=True)
        shutil.copy(ENGINE, self.folder / "docs")
        (self.folder / "scripts/run").symlink_to(BIN / "plumbline")
        script = f"shopt -s expand_aliases\n{named(TUTORIAL, 'start')}plumbline --version\npwd"
        done = self.run_program(["/bin/bash", "-ec", script], PATH="/usr/bin:/bin")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.folder /= done.stdout.splitlines()[-1]
        (self.folder / "plumbline").symlink_to("../checkout")

    def test_from_the_scan_to_the_gate(self):
        self.start()
        edits = []
        for block in blocks(TUTORIAL):
            if block.language == "diff":
                edits.append(self.read(block.name))
                (self.folder / block.name).write_text(patched(edits[-1], block))
            elif block.language == "console":
                self.assert_shown(block)

        gate, = re.findall(r"- run: (.*)", named(TUTORIAL, "gate.yml"))
        self.assertEqual(self.run_program(["sh", "-c", gate]).returncode, 1)
        (self.folder / ENGINE.name).write_text(edits[-1])
        self.assertEqual(self.run_program(["sh", "-c", gate]).returncode, 0)


class Judging(ToolTest):
    def test_each_reply_gets_the_verdict_beside_it(self):
        verdicts = set()
        for part in (ROOT / "docs/judging.md").read_text().split("```json\n")[1:]:
            case = json.loads(part.splitlines()[0])
            rows = re.findall(r"^\| `(\{.*\})` \| (\w+) \|", part, re.MULTILINE)
            self.assertTrue(rows, case)
            for reply, verdict in rows:
                with self.subTest(case=case, reply=reply):
                    result = self.audit(int(verdict == "failed"), "recorded", "--input", "-",
                                        stdin=json.dumps({**case, "out": json.loads(reply)}))
                    self.assertEqual(result["results"][0][verdict], 1)
                verdicts.add(verdict)
        self.assertEqual(verdicts, {"passed", "excused", "failed"})


class Examples(ShellTest):
    def setUp(self):
        super().setUp()
        self.blocks = [block for page in PAGES if page != TUTORIAL for block in blocks(page)]
        self.files = {block.name: block.text for block in self.blocks if "." in block.name}
        for name, text in {**self.files, **ENGINES}.items():
            (self.folder / name).write_text(text)
        (self.folder / "hero.glb").write_bytes(hero.glb())
        (self.folder / "src").symlink_to(ROOT / "src")
        shutil.copytree(ROOT / "docs", self.folder / "docs")
        for file in ("examples/engine.hpp", "python/plumbline.py", "javascript/plumbline.mjs"):
            shutil.copy(ROOT / "src/sdk" / file, self.folder)

    def run_calls(self, calls):
        self.shell("plumbline audit textbook --op orient_2d --json result.json", "--cases 20")
        self.shell("plumbline audit mine.cpp --baseline known.json --update-baseline", "--cases 20")
        self.shell("plumbline generate --op orient_2d >calls.jsonl")
        for line in calls:
            with self.subTest(line):
                self.shell(line, less_work(line))

    def test_the_commands_of_the_manual(self):
        calls = calls_in("".join(block.text for block in self.blocks if block.language == "sh"))
        self.assertGreater(len(calls), 20)
        self.run_calls(dict.fromkeys(calls))

    def test_the_commands_of_the_help(self):
        for index in "12":
            self.shell(f"plumbline audit --op orient_2d --shard {index}/2 --json shard-{index}.json", "--cases 20")
        examples = [calls_in(text.partition("Examples:")[2])
                    for text in [self.tool(0, "--version").stderr, *helps(self)]]
        self.assertNotIn([], examples)
        self.run_calls(dict.fromkeys(sum(examples, [])))

    def test_the_output_that_it_shows(self):
        shown = [block for block in self.blocks if block.language == "console"]
        self.assertGreater(len(shown), 9)
        for block in shown:
            self.assert_shown(block)

    def test_the_programs_that_use_the_library(self):
        programs = [name for name, text in self.files.items() if name.endswith(".cpp") and "sdk.hpp" not in text]
        self.assertIn("app.cpp", programs)
        includes = [f"-I{ROOT}/src/{folder}/include" for folder in ("math", "ops", "sdk", "generators")]
        for name in programs:
            link = [os.environ["PLUMBLINE_MATH"], "-o", "program"]
            runs = "int main" in self.files[name]
            built = self.run_program(["c++", "-std=c++20", "-Wall", "-Werror", *includes, name,
                                      *(link if runs else ["-fsyntax-only"])])
            self.assertEqual(built.returncode, 0, built.stderr[:3000])
            if runs:
                self.assertEqual(self.run_program(["./program"]).returncode, 0, name)

    def test_the_cmake_function(self):
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game LANGUAGES CXX)\nenable_testing()\n"
            "add_library(engine INTERFACE)\ninclude(src/sdk/PlumblineAudit.cmake)\n" + self.files["engine.cmake"])
        self.shell("plumbline audit mine.cpp --baseline known.json --update-baseline")
        done = self.run_program(["sh", "-c", f"cmake -B out -G Ninja -DPLUMBLINE_PROGRAM='{BIN}/plumbline' && "
                                 "cmake --build out && ctest --test-dir out --output-on-failure --no-tests=error"])
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_cmake_function_takes_a_target_named_plumbline(self):
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game LANGUAGES CXX)\nenable_testing()\n"
            "add_executable(plumbline IMPORTED)\n"
            "set_target_properties(plumbline PROPERTIES IMPORTED_LOCATION /their/plumbline)\n"
            "add_library(engine INTERFACE)\ninclude(src/sdk/PlumblineAudit.cmake)\n" + self.files["engine.cmake"])
        done = self.run_program(["cmake", "-B", "out", "-G", "Ninja"])
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("/their/plumbline", self.read("out/CTestTestfile.cmake"))


if __name__ == "__main__":
    unittest.main()
