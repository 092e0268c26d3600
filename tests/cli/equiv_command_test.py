"""plumbline equiv, as a user runs it."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import unittest

from tool import BIN, ROOT, ToolTest

TURNS = ["--op", "orient_2d", "--type", "i32"]
SEGMENTS = ["--op", "segment_test_2d", "--type", "i32"]


def limited(fault, limit):
    return ["--", sys.executable, "-S", str(ROOT / "tests/cli/subjects/limited.py"), fault, str(limit)]


def size_of(finding):
    return max(abs(int(x)) for point in finding["case"]["in"].values() for x in point)


class EquivTest(ToolTest):
    def equiv(self, status, *arguments):
        return json.loads(self.tool(status, "equiv", "--json", "-", *arguments).stdout)

    def replay(self, finding):
        return self.run_program(["sh", "-c", finding["replay"]])


class Grids(EquivTest):
    def test_the_output_states_each_set(self):
        output = self.tool(0, "equiv", *TURNS, "--grid", "6").stdout
        for line in ["grid, -3 to 2: all 46656 inputs",
                     "moved_up, 2147483642 to 2147483647: all 46656 inputs",
                     "moved_down, -2147483648 to -2147483643: all 46656 inputs",
                     "scaled, -2147483648 to 2147483647 in steps of 858993459: all 46656 inputs",
                     "extremes, -2147483648, -2147483647, -1, 0, 1, 2147483646, 2147483647: all 117649 inputs",
                     "No findings in 304273 checked cases."]:
            self.assertIn(line, output)

    def test_findings_replay(self):
        for finding in self.equiv(1, "textbook", *SEGMENTS)["findings"]:
            self.assertIn(finding["id"], self.replay(finding).stdout)

    def test_jobs_and_shards_do_not_change_the_result(self):
        for run in (["--op", "segment_intersect_2d", "--type", "i32", "--grid", "3"],
                    ["--op", "orient_2d", "--grid", "5", "--against", "f32", "--fraction-bits", "4"],
                    ["--op", "orient_2d", "--find-range", "--cases", "1000", "--fraction-bits", "4"]):
            run = ["equiv", "textbook", *run]
            whole = self.tool(1, *run, "--jobs", "1", "--json", "whole.json")
            for i in "123":
                done = self.run_program(["plumbline", *run, "--shard", i + "/3", "--json", i + ".json"])
                self.assertIn(done.returncode, (0, 1), done.stderr)
            merged = self.tool(1, "merge", "3.json", "1.json", "2.json", "--json", "merged.json")
            self.assertEqual(self.read("merged.json"), self.read("whole.json"))
            self.assertEqual(merged.stdout, whole.stdout)
            self.assertEqual(self.tool(1, "report", "whole.json").stdout, whole.stdout)
            self.tool(3, "merge", "1.json", "2.json")

    def test_a_shard_does_not_claim_the_whole_grid(self):
        output = self.tool(0, "equiv", *SEGMENTS, "--shard", "1/2", "--json", "1.json").stdout
        self.assertIn("grid, -2 to 1: only 32768 of 65536 inputs", output)
        self.tool(0, "equiv", *SEGMENTS, "--grid", "3", "--shard", "2/2", "--json", "2.json")
        self.assertIn("--grid", self.tool(2, "merge", "1.json", "2.json").stderr)

    def test_a_program_is_checked_through_the_line_protocol(self):
        row, = self.equiv(1, "--grid", "2", *limited("wrong", 1000))["results"]
        self.assertEqual([(s["checked"], s["wrong"] > 0) for s in row["sets"]],
                         [(64, False), (64, True), (64, True), (64, True), (7**6, True)])

    def test_a_long_run_shows_the_time_left_and_can_be_interrupted(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([BIN / "plumbline", "equiv", *SEGMENTS, "--grid", "40", "--jobs", "1"],
                              stdout=subprocess.PIPE, stderr=theirs, text=True) as child:
            os.close(theirs)
            shown = b""
            while b" left" not in shown:
                shown += os.read(ours, 1000)
            child.send_signal(signal.SIGINT)
            output = child.stdout.read()
        self.assertEqual(child.returncode, 3)
        self.assertRegex(output, r"grid, -20 to 19: only \d+ of 6553600000000 inputs")

    def test_mistakes_are_refused(self):
        for arguments, words in [(["--grid", "100"], "--grid 100 is too large to count"),
                                 (["--grid", "1e15"], "too large to count"),
                                 (["--grid", "20", "--op", "orient_3d"], "largest grid is 18"),
                                 (["--grid", "1"], "--grid"),
                                 (["--grid", "4", "--find-range"], "one after the other"),
                                 (["--cases", "5"], "--find-range"),
                                 (["--op", "fabrik"], "orient_2d"),
                                 (["--against", "i64"], "f32 or f64"),
                                 (["--against", "f32", "--type", "f64"], "i32 or i64"),
                                 (["--fraction-bits", "64"], "--fraction-bits"),
                                 (["--fraction-bits", "1", "--step", "0.3"], "multiple of 0.5"),
                                 (["--step", "1e9"], "does not fit i32"),
                                 (["--step", "1e10", "--find-range"], "does not fit i32"),
                                 (["textbook", "--ubsan"], "C++ file")]:
            self.assertIn(words, self.tool(2, "equiv", *arguments).stderr)
        self.assertIn("has no orient_2d f32", self.tool(3, "equiv", "--against", "f32", *limited("wrong", 1)).stdout)


class Ranges(EquivTest):
    def test_the_textbook_segment_test(self):
        result = self.equiv(1, "textbook", "--op", "segment_test_2d", "--find-range")
        self.assertEqual([row["safe_range"] for row in result["results"]], [16383, 1073741823])
        self.assertEqual([size_of(finding) for finding in result["findings"]], [16384, 1073741824])
        self.assertTrue(all(row["skipped"] > 0 for row in result["results"]))
        self.assertIn("a search", result["notes"][-1])

    def test_through_the_line_protocol(self):
        for fault, limit in (("wrong", 2**60 + 12345), ("crash", 300)):
            result = self.equiv(1, "--find-range", "--cases", "1000", *limited(fault, limit))
            self.assertEqual(int(result["results"][0]["safe_range"]), limit)
            self.assertEqual(size_of(result["findings"][0]), limit + 1)
            self.assertEqual(self.replay(result["findings"][0]).returncode, 1)

    def test_declined_sizes_are_named(self):
        output = self.tool(0, "equiv", "--find-range", "--cases", "1000", *limited("decline", 1023)).stdout
        self.assertIn("It declined every input that went beyond 1023.", output)


class FixedPoint(EquivTest):
    Q16 = ["q 16.cpp", "--fraction-bits", "16", "--op", "orient_2d"]

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "src/sdk/examples/fixed_point.cpp", self.folder / self.Q16[0])

    def run_program(self, command, stdin="", **environment):
        return super().run_program(command, stdin, XDG_CACHE_HOME=str(self.folder), CXXFLAGS="-O0", **environment)

    def test_the_example_truncates_when_small_and_overflows_when_large(self):
        small = self.equiv(1, *self.Q16, "--grid", "3")
        self.assertGreater(small["results"][0]["sets"][0]["wrong"], 0)
        first = small["findings"][0]
        self.assertEqual(first["world"], {k: [x / 65536 for x in v] for k, v in first["case"]["in"].items()})

        # Products of whole units lose no bits, and 4 M^2 < 2^15.
        large = self.equiv(1, *self.Q16, "--find-range", "--step", "1", "--cases", "2000")
        row, = large["results"]
        self.assertEqual((row["safe_range"], row["safe_range_world"]), (90 << 16, 90))
        self.assertIn("It fails at 91 (the integer 5963776)", "\n".join(large["notes"]))

    def test_ubsan_shows_the_line(self):
        result = self.equiv(1, *self.Q16, "--grid", "3", "--ubsan")
        source = self.read(self.Q16[0]).splitlines()
        line = next(i for i, text in enumerate(source) if "const Fixed area" in text)
        self.assertIn(f"UBSan stopped at q 16.cpp:{line + 1}: {source[line].strip()}", result["notes"])
        crash = next(finding for finding in result["findings"] if finding["class"] == "crash")
        self.assertIn("signed integer overflow", self.replay(crash).stdout)

        # It is given up on, and the result says what that left out.
        extremes = result["results"][0]["sets"][-1]
        self.assertLess(extremes["checked"], extremes["inputs"])


if __name__ == "__main__":
    unittest.main()
