import os
import re
import subprocess
import unittest

from tool import BIN, ROOT, ToolTest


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

    def test_memory_does_not_grow_with_the_cases(self):
        self.assertLess(peak_memory(1_000_000), 1.25 * peak_memory(20_000))

    def test_the_manual_names_every_operation(self):
        manual = (ROOT / "docs/operations.md").read_text()
        for name in re.findall(r"^(\w+):", self.tool(0, "ops").stdout, re.MULTILINE):
            self.assertIn(f"`{name}`", manual)


if __name__ == "__main__":
    unittest.main()
