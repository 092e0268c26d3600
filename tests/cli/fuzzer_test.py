"""Judged by artifacts and replay, since libFuzzer's exit status can hide a failure."""

import re
import unittest

from tool import ROOT, ToolTest


class Fuzzer(ToolTest):
    def artifacts(self):
        return [path.name for path in self.folder.iterdir() if path.is_file()]

    def test_our_math_survives_the_corpus_and_a_short_search(self):
        seeded = self.run_program(["fuzz_seeds", "seeds", *sorted(ROOT.glob("corpus/*.jsonl"))])
        self.assertEqual(seeded.returncode, 0, seeded.stderr)

        log = self.run_program(["fuzz_operations", "-seed=1", "-runs=4000", "seeds"]).stderr
        self.assertEqual(self.artifacts(), [], log[-4000:])
        self.assertIn("Done 4000 runs", log)

    def test_the_batch_calls_survive_a_short_search(self):
        log = self.run_program(["fuzz_operations", "-seed=1", "-runs=1000"],
                               PLUMBLINE_FUZZ_SUBJECT="batch").stderr
        self.assertEqual(self.artifacts(), [], log[-4000:])
        self.assertIn("Done 1000 runs", log)

    def test_it_finds_a_textbook_fault_from_nothing(self):
        log = self.run_program(["fuzz_operations", "-seed=1", "-runs=20000"],
                               PLUMBLINE_FUZZ_SUBJECT="textbook").stderr
        self.assertEqual(len(self.artifacts()), 1, log[-4000:])

        case = re.search(r'^\{"op".*', log, re.MULTILINE).group()
        self.tool(1, "audit", "textbook", "--contract", "exact", "--input", "-", stdin=case)

    def test_the_model_reader_survives_a_short_search(self):
        log = self.run_program(["fuzz_gltf", "-seed=1", "-runs=2000"]).stderr
        self.assertEqual(self.artifacts(), [], log[-4000:])
        self.assertIn("Done 2000 runs", log)

    def test_the_case_reply_and_baseline_readers_survive_a_short_search(self):
        seeds = ROOT / "fuzz/targets/seeds"
        for reader, folder in [("cases", ROOT / "corpus"), ("replies", seeds / "replies"),
                               ("baseline", seeds / "baseline")]:
            # libFuzzer writes to the first folder only.
            (self.folder / reader).mkdir()
            log = self.run_program([f"fuzz_{reader}", "-seed=1", "-runs=2000", reader, folder]).stderr
            self.assertEqual(self.artifacts(), [], log[-4000:])
            self.assertIn("Done 2000 runs", log)


if __name__ == "__main__":
    unittest.main()
