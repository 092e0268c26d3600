"""A finding's replay command shows it again, in a shell that has none of the run's settings."""

import json
import runpy
import unittest

from tool import ROOT, ToolTest

SUBJECT = """#include <plumbline/sdk.hpp>
int sign();
PLUMBLINE_SUBJECT(mine) { mine.bind<plumbline::ops::Orient2d, float>([](auto) { return SIGN * sign(); }); }
"""


class Replays(ToolTest):
    def assert_all_replay(self, *arguments):
        findings = json.loads(self.tool(1, arguments[0], "--json", "-", *arguments[1:]).stdout)["findings"]

        # A fault of a rig's own data has no subject to ask again.
        findings = [finding for finding in findings if finding.get("subject") in ("textbook", "mine")]
        self.assertNotEqual(findings, [])
        for finding in findings:
            self.assert_replays(finding)
        return findings

    def test_the_options_of_the_contract(self):
        for options in (["--degenerate"], ["--contract", "exact", "--tolerance", "1e-3"], ["--world", "full"]):
            self.assert_all_replay("audit", "textbook", "--op", "quat_*", "--type", "f32", "--cases", "40", *options)

    def test_the_world(self):
        finding = self.assert_all_replay("audit", "textbook", "--op", "orient_2d", "--type", "f32", "--cases", "300",
                                         "--contract", "exact", "--world", "100:1e5")[0]
        again = json.loads(self.run_program(["sh", "-c", finding["replay"] + " --json -"]).stdout)
        self.assertEqual(again["results"][0]["world"], [100, 1e5])

    def test_degenerate_input_that_also_breaks_a_precondition(self):
        for op in ("quat_from_matrix", "quat_to_euler", "affine_compose_3d", "skin_vertex"):
            self.assert_all_replay("audit", "--degenerate", "--cases", "60", *self.bound(op, "lambda **_: 1 / 0"))

    def test_a_grid_and_a_range(self):
        self.assert_all_replay("equiv", "textbook", "--op", "orient_2d", "--grid", "3", "--against", "f32")
        self.assert_all_replay("equiv", "textbook", "--op", "orient_2d", "--find-range", "--cases", "100")

    def test_a_rig(self):
        (self.folder / "hero.glb").write_bytes(runpy.run_path(str(ROOT / "tests/docs/hero.py"))["glb"]())
        self.assert_all_replay("rig", "hero.glb", "textbook", "--contract", "exact", "--tolerance", "1e-30")

    def test_the_timeout(self):
        case = '{"op":"orient_2d","type":"f64","in":{"a":[0,0],"b":[0,0],"c":[0,0]}}'
        subject = self.bound("orient_2d", "lambda **_: __import__('time').sleep(1) or 0")
        self.assert_replays(self.audit(1, "--timeout", "0.1", "--input", "-", *subject, stdin=case)["findings"][0])

    def test_the_compiler_and_its_flags(self):
        (self.folder / "mine.cpp").write_text(SUBJECT)
        (self.folder / "the engine.cpp").write_text("int sign() { return ONE; }")
        done = self.run_program(["plumbline", "audit", "mine.cpp", "--cases", "20", "--json", "-"],
                                CXX="c++ -DONE=1", CXXFLAGS="-O0 -DSIGN=-1", LDFLAGS="'the engine.cpp'")
        result = json.loads(done.stdout)
        self.assertEqual(result["subjects"][0]["source"], "mine.cpp")
        self.assert_replays(result["findings"][0])

    def test_a_variable_among_a_programs_words_stays_there(self):
        _, *program = self.bound("orient_2d", "lambda **_: int(__import__('os').environ['CXXFLAGS'])")
        finding = self.assert_all_replay("audit", "--cases", "20", "--", "env", "CXXFLAGS=1", *program)[0]
        self.assertIn("| plumbline audit", finding["replay"])


if __name__ == "__main__":
    unittest.main()
