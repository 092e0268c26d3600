"""`plumbline fuzz` on our math, which takes clang about a minute to compile."""

import json
import unittest

from tool import ToolTest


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
