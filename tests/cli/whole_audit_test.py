"""Audits at full size."""

import os
import subprocess
import unittest

from tool import BIN, ToolTest


def peak_memory(cases):
    child = subprocess.Popen([BIN / "plumbline", "audit", "textbook", "--contract", "exact", "--op",
                              "orient_2d", "--cases", str(cases)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 1
    return usage.ru_maxrss


class WholeAudit(ToolTest):
    def test_the_default_audit_is_clean(self):
        for row in self.audit(0)["results"]:
            self.assertEqual(row["undecided"], 0)
            self.assertGreater(row["passed"], 0.8 * row["cases"], row["op"])


class LongAudit(ToolTest):
    def test_memory_does_not_grow_with_the_cases(self):
        self.assertLess(peak_memory(1_000_000), 1.25 * peak_memory(20_000))

    def test_a_baseline_of_many_faults_survives_other_seeds(self):
        arguments = ["audit", "textbook", "--op", "fabrik", "--op", "polytope_corners", "--op", "segment_*",
                     "--type", "f64", "--cases", "600", "--baseline", "known.json"]
        self.tool(0, *arguments, "--update-baseline")
        for seed in "234":
            self.tool(0, *arguments, "--seed", seed)


if __name__ == "__main__":
    unittest.main()
