"""The exact run follows ordinary code exactly, and stops with a reason at what it cannot follow."""

import json
import os
import re
import shlex
import unittest

from tool import ROOT, ToolTest

SUBJECTS = ROOT / "tests/exact_build/subjects"
SOURCE = SUBJECTS / "followed.cpp"


def stops():
    """For each function that must stop the exact run: the line, and words of the message."""
    found = {}
    for number, line in enumerate(SOURCE.read_text().splitlines(), 1):
        if start := re.match(r"FUNCTION\((\w+)\)", line):
            name = start[1]
        if mark := re.search(r"// stops( elsewhere)?: (.*)", line):
            found[name] = None if mark[1] else number, mark[2]
    return found


class ExactBuildTest(ToolTest):
    def use(self, source, flags="", link=""):
        self.source = source
        self.environment = {"CXXFLAGS": flags, "LDFLAGS": link}

    def use_followed(self, flags):
        library = str(self.folder / "compiled.o")
        built = self.run_program(["c++", "-O1", "-c", SUBJECTS / "compiled.cpp", "-o", library])
        self.assertEqual(built.returncode, 0, built.stderr)

        # Clang refuses the subject's -std=gnu++17 for a C file, so it gets that one as C++.
        language = ["-x", "c++", "-DAS_CPP"] if "clang" in os.environ.get("CXX", "") else ["-x", "c"]
        files = [library, str(SUBJECTS / "further.cpp"), *language, str(SUBJECTS / "further.c")]
        self.use(SOURCE, flags, shlex.join(files))

    def on_subject(self, command, *options, stdin=""):
        return self.run_program(["plumbline", command, self.source, *options], stdin, **self.environment)

    def lines_from(self, command, *options, stdin=""):
        done = self.on_subject(command, *options, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr[-3000:])
        return [json.loads(line) for line in done.stdout.splitlines()]

    def assert_exact(self, names, rounds=True):
        """Each function gives exactly 0 in its exact run, and not always in its ordinary build."""
        cases = self.lines_from("generate", "--op", ",".join(names), "--cases", "40")
        replies = self.lines_from("eval", stdin="".join(json.dumps(case) + "\n" for case in cases))
        for name in names:
            with self.subTest(name, **self.environment):
                own = [(case.get("out"), reply["out"]) for case, reply in zip(cases, replies) if case["op"] == name]
                self.assertEqual([exact for exact, _ in own], [{"result": 0}] * 40)
                self.assertTrue(not rounds or any(got["result"] != 0 for _, got in own))

    def offered(self):
        done = self.on_subject("ops")
        self.assertEqual(done.returncode, 0, done.stderr[-3000:])
        names = re.findall(r"FUNCTION\((\w+)\)", self.source.read_text())
        return [name for name in names if re.search(rf"\b{name}\b", done.stdout)]

    def assert_stops(self, names):
        done = self.on_subject("audit", "--op", ",".join(names), "--cases", "30", "--json", "-")
        self.assertEqual(done.returncode, 3, done.stdout[-3000:] + done.stderr[-3000:])
        result = json.loads(done.stdout)
        self.assertEqual([finding["op"] for finding in result["findings"]], [])
        for name in names:
            with self.subTest(name):
                line, words = stops()[name]
                said = [text for text in result["notes"] if text.startswith(f"Cannot run {name} ")]
                self.assertEqual(len(said), 1, said)
                self.assertIn(words, said[0])
                if line:
                    self.assertRegex(said[0], rf"followed\.cpp:{line}\b")


class Quick(ExactBuildTest):
    def test_what_it_follows_and_where_it_stops(self):
        self.use_followed("-O0")
        names = self.offered()
        self.assertGreater(len(names), 30)
        self.assert_exact([name for name in names if name not in stops()])
        self.assert_stops([name for name in names if name in stops()])


class Long(ExactBuildTest):
    def test_the_users_flags(self):
        for flags in ("-ffast-math", "-march=native", "-fno-exceptions -fno-rtti -fno-threadsafe-statics"):
            self.use_followed(flags)
            self.assert_exact([name for name in self.offered() if name not in stops()], rounds="fast" not in flags)

    def test_libraries(self):
        folders = self.run_program(["pkg-config", "--cflags", "eigen3", "Imath", "cglm"]).stdout
        for flags in ("", "-march=native"):
            self.use(SUBJECTS / "libraries.cpp", f"-O1 {flags} {folders}")
            names = self.offered()
            self.assertEqual(len(names), 7)
            self.assert_exact(names)


if __name__ == "__main__":
    unittest.main()
