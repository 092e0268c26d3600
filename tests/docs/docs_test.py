"""The manual and the help, held to the product.

- A block with a file's name after its language is written to that file. C++ must compile and run.
- A line of a code block that calls the tool is run on less work, and must end with status 0 or 1.
- A `console` block's command is run as it stands, and the lines under it must be in its output, in
  a row. `...` stands for any text.
- tests/install/routes.py runs the blocks of docs/install.md and docs/generators.md, and
  workflows_test.py the YAML.
"""

import os
import re
import shutil
import unittest

import hero
from manual import FENCE, PAGES, blocks
from tool import BIN, ROOT, ToolTest

# As in the libraries' tests, whose programs are then in the cache.
if os.environ.get("PLUMBLINE_STRICT") == "true":
    os.environ["CXXFLAGS"] = "-Wall -Wextra -Wshadow -Werror"

CALL = re.compile(r"""^(?:\w+=(?:'[^']*'|\S+) )*(?:plumbline|scripts/run) ([a-z]+)""")

# Eigen and CGAL, and our math under the fuzzer, take long to compile, so their examples run nightly.
SLOW = re.compile(r"\b(eigen|cgal)\b|fuzz --(?!help)")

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


def code_of(page):
    text = page.read_text()
    indented = re.findall(r"^    .*\n", FENCE.sub("", text), re.MULTILINE)
    return "".join([block.text for block in blocks(page) if block.language in ("sh", "")] + indented)


def calls_of_the_manual():
    return [line for page in PAGES for line in calls_in(code_of(page))]


def prose_of(page):
    return FENCE.sub("", page.read_text())


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


class ManualTest(ToolTest):
    def helps(self):
        top = self.tool(0, "--help").stdout
        commands = re.findall(r"^  (\w+)  ", top, re.MULTILINE)
        return [top] + [self.tool(0, command, "--help").stdout for command in commands]


class Pages(ManualTest):
    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name}) |", PAGES[0].read_text())

    def test_every_script_and_program_that_it_names_exists(self):
        compiled = (BIN.parent / "build.ninja").read_text()
        for page in PAGES:
            for script in re.findall(r"\bscripts/[\w.-]*\w", page.read_text()):
                self.assertTrue((ROOT / script).is_file(), f"{page.name}: {script}")
            for program in re.findall(r"\bbuild/bin/(\w+)", page.read_text()):
                self.assertTrue(f"\nbuild bin/{program}:" in compiled, f"{page.name}: {program}")

    def test_it_describes_every_option(self):
        described = set(re.findall(r"--[\w-]+", "".join(page.read_text() for page in PAGES)))
        offered = set(re.findall(r"^  (--[\w-]+)", "".join(self.helps()), re.MULTILINE))
        self.assertIn("--baseline", offered)
        self.assertEqual(offered - described, set())

    def test_the_guarantees_are_those_of_the_tool(self):
        listed = self.tool(0, "ops").stdout
        guarantees = dict(re.findall(r"^(\w+):.*\n  guarantee +(.*)", listed, re.MULTILINE))

        _, rounded, bounded = re.split(r"## (?:Rounded|Bounded) operations", prose_of(ROOT / "docs/operations.md"))
        row = re.compile(r"^\| (`.*?`) \| (.*?) \|", re.MULTILINE)
        stated = [(name, "rounded") for names, _ in row.findall(rounded) for name in re.findall(r"\w+", names)]
        stated += [(name.strip("`"), "bounded: within " + bound.replace("\\|", "|"))
                   for name, bound in row.findall(bounded.split("\n## ")[0])]
        checked = bounded.split("\n## ")[1]
        stated += [(name.strip("`"), "none: the library does not offer it") for name, _ in row.findall(checked)]
        self.assertEqual(sorted(stated), sorted(guarantees.items()))

        exact = list(guarantees.values()).count("rounded")
        offered = len(guarantees) - len(row.findall(checked))
        self.assertIn(f"library's {offered} [operations](docs/operations.md), {exact} are", PAGES[0].read_text())

    def test_the_symptoms_name_real_operations_regimes_and_checks(self):
        known = set(re.findall(r"\w+", self.tool(0, "ops").stdout)) | {"textbook", "rig"}
        self.assertEqual(set(re.findall(r"`(\w+)`", prose_of(ROOT / "docs/symptoms.md"))) - known, set())


class ExampleTest(ManualTest):
    def setUp(self):
        super().setUp()
        self.files = {block.name: block.text for page in PAGES for block in blocks(page) if "." in block.name}
        for name, text in {**self.files, **ENGINES}.items():
            (self.folder / name).write_text(text)
        (self.folder / "hero.glb").write_bytes(hero.glb())
        (self.folder / "src").symlink_to(ROOT / "src")
        for file in ("examples/engine.hpp", "python/plumbline.py", "javascript/plumbline.mjs"):
            shutil.copy(ROOT / "src/sdk" / file, self.folder)

    def shell(self, line, less=""):
        # The only host that a test may use is this machine.
        line = re.sub(r"--hosts[ =]\S+", "--hosts :", line)
        done = self.run_program(["bash", "-c", SHELL + line], LESS=less)
        self.assertIn(done.returncode, (0, 1), f"{line}\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        self.assertTrue(done.returncode == 0 or done.stdout, f"{line}\n{done.stderr[-2000:]}")
        return done.stdout

    def run_calls(self, calls):
        self.shell("plumbline audit textbook --op orient_2d --json result.json", "--cases 20")
        self.shell("plumbline audit mine.cpp --baseline known.json --update-baseline", "--cases 20")
        self.shell("plumbline generate --op orient_2d >calls.jsonl")
        for line in calls:
            with self.subTest(line):
                self.shell(line, less_work(line))


class SlowExamples(ExampleTest):
    def test_the_commands_of_the_manual(self):
        calls = [line for line in calls_of_the_manual() if SLOW.search(line)]
        self.assertGreater(len(calls), 1)
        self.run_calls(calls)


class Examples(ExampleTest):
    def test_the_commands_of_the_manual(self):
        calls = [line for line in calls_of_the_manual() if not SLOW.search(line)]
        self.assertGreater(len(calls), 20)
        self.run_calls(dict.fromkeys(calls))

    def test_the_commands_of_the_help(self):
        for index in "12":
            self.shell(f"plumbline audit --op orient_2d --shard {index}/2 --json shard-{index}.json", "--cases 20")
        examples = [calls_in(text.partition("Examples:")[2])
                    for text in [self.tool(0, "--version").stderr, *self.helps()]]
        self.assertNotIn([], examples)
        self.run_calls(dict.fromkeys(sum(examples, [])))

    def test_the_output_that_it_shows(self):
        sessions = [session for page in PAGES for block in blocks(page) if block.language == "console"
                    for session in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]]
        self.assertGreater(len(sessions), 10)
        for session in sessions:
            line, _, shown = session.strip().partition("\n")
            with self.subTest(line):
                pattern = "(?s:.*?)".join(re.escape(part) for part in re.split(r"\n?\.\.\.", shown))
                self.assertRegex(self.shell(line), f"(?m)^{pattern}$")

    def test_every_block_of_code_is_a_file(self):
        for page in PAGES:
            for block in blocks(page):
                if block.language in ("cpp", "python", "js", "cmake", "glsl"):
                    self.assertIn(".", block.name, f"{page.name}: name the file after the language")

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
