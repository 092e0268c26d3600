"""Runs the built programs as a user would."""

import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

BIN = pathlib.Path(os.environ["PLUMBLINE_BIN"])
ROOT = pathlib.Path(__file__).resolve().parents[2]


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def run_program(self, command, stdin="", **environment):
        environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", **environment}
        return subprocess.run(command, input=stdin, cwd=self.folder, env=environment,
                              capture_output=True, text=True, errors="replace", check=False)

    def tool(self, status, *arguments, stdin=""):
        done = self.run_program(["plumbline", *arguments], stdin)
        self.assertEqual(done.returncode, status, done.stdout[-3000:] + done.stderr[-3000:])
        return done

    def audit(self, status, *arguments, stdin=""):
        return json.loads(self.tool(status, "audit", "--json", "-", *arguments, stdin=stdin).stdout)

    def bound(self, op, function, types='["f64"]', assumes_unit=False):
        """The words that choose a Python subject with this one function, given as its source."""
        script = (f"import math, sys; sys.path.insert(0, {str(ROOT / 'src/sdk/python')!r}); import plumbline; "
                  f"from types import SimpleNamespace; subject = plumbline.Subject('mine', {assumes_unit}); "
                  f"subject.bind({op!r}, {function}, {types}); subject.serve()")
        return ["--", sys.executable, "-B", "-c", script]

    def assert_replays(self, finding):
        done = self.run_program(["sh", "-c", finding["replay"]])
        self.assertEqual(done.returncode, 1, finding["replay"] + done.stdout + done.stderr)
        self.assertIn(finding["id"], done.stdout)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")


def program(name, *faults):
    """The words that choose subjects/faulty.py."""
    return ["--", sys.executable, str(ROOT / "tests/cli/subjects/faulty.py"), name, *faults]
