"""`plumbline fuzz` on the built-in subjects. Our math takes clang over a minute to compile."""

import json
import unittest

from tool import ToolTest


class Textbook(ToolTest):
    def test_it_is_instrumented_and_its_fault_is_found(self):
        result = json.loads(self.tool(1, "fuzz", "textbook", "--op", "segment_test_2d", "--type", "f64",
                                      "--time", "0.01", "--json", "-").stdout)
        self.assertGreater(result["results"][0]["edges"], 4)
        self.assertIn("boundary", [finding["class"] for finding in result["findings"]])


class OurMath(ToolTest):
    def test_every_operation_and_type_is_searched_and_survives(self):
        result = json.loads(self.tool(0, "fuzz", "--time", "0.01", "--json", "-").stdout)
        audited = self.audit(0, "--cases", "1")["results"]
        self.assertEqual([(row["op"], row["type"]) for row in result["results"]],
                         [(row["op"], row["type"]) for row in audited])
        for row in result["results"]:
            self.assertGreater(min(row["passed"], row["executions"], row["edges"], row["corpus"]), 4, row)

        # Relations are checked too, as they are for no subject in another process.
        self.assertGreater(result["results"][0]["relations_applied"]["permuted"], 10)


if __name__ == "__main__":
    unittest.main()
