"""`plumbline fuzz` and --sanitize on an operation that a C++ subject defines."""

import json
import unittest

from tool import ROOT, ToolTest

SUBJECT = [str(ROOT / "tests/fuzz/own_operation.cpp"), "--op", "cornerat"]


class Defined(ToolTest):
    def fuzz(self, status, *arguments):
        return json.loads(self.tool(status, "fuzz", *SUBJECT, "--json", "-", "--jobs", "1", *arguments).stdout)

    def test_a_search_finds_stores_and_replays_what_only_a_sanitizer_sees(self):
        [finding] = self.fuzz(1, "--time", "0.01")["findings"]
        self.assertEqual((finding["op"], finding["class"]), ("CornerAt", "crash"))
        self.assertEqual((len(finding["case"]["in"]["outline"]), finding["case"]["in"]["per_mille"]), (3, 1000))
        self.assertIn("--sanitize", finding["replay"])
        self.assert_replays(finding)

        [stored] = (self.folder / "fuzz-corpus").rglob("finding-*")
        for source in [[], ["--corpus", "other", "--input", str(stored)]]:
            self.assertEqual([f["id"] for f in self.fuzz(1, "--time", "0", *source)["findings"]], [finding["id"]])
        self.assertIn("is a subject's own operation", self.tool(2, "fuzz", "--promote", finding["id"]).stderr)


if __name__ == "__main__":
    unittest.main()
