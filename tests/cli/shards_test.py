"""Shards and merge: the joined result is the unsharded one, and shards of other runs are refused."""

import json
import re
import unittest

from tool import ToolTest, program

SEGMENTS = ["textbook", "--op", "segment_test_2d", "--type", "f32", "--cases", "300"]


class ShardTest(ToolTest):
    def shards(self, count, *arguments, prefix="shard"):
        names = [f"{prefix}{i}.json" for i in range(1, count + 1)]
        for i, name in enumerate(names, 1):
            done = self.run_program(["plumbline", "audit", "--shard", f"{i}/{count}", "--json", name,
                                     *arguments])
            self.assertIn(done.returncode, (0, 1), done.stderr)
        return names

    def assert_same(self, status, names, arguments, merge_arguments=()):
        whole = self.tool(status, "audit", "--verbose", "--json", "whole.json", *arguments)
        merged = self.tool(status, "merge", *reversed(names), *merge_arguments, "--verbose",
                           "--json", "merged.json")
        self.assertEqual(self.read("merged.json"), self.read("whole.json"))
        self.assertEqual(merged.stdout, whole.stdout)
        return json.loads(self.read("merged.json"))

    def compare(self, status, count, *arguments):
        return self.assert_same(status, self.shards(count, *arguments), arguments)


class Exactness(ShardTest):
    def test_shards_divide_the_cases_evenly_and_merge_to_the_same_bytes(self):
        result = self.compare(1, 3, "plumbline", "textbook", "--op", "segment_test_2d", "--type", "f32",
                              "--cases", "2500", "--seed", "18446744073709551615")
        self.assertGreater(len(result["findings"]), 1)
        for i in (1, 2, 3):
            for row in json.loads(self.read(f"shard{i}.json"))["results"]:
                self.assertAlmostEqual(row["cases"], 2500 / 3, delta=2)

    def test_shards_without_a_case_are_harmless(self):
        self.compare(0, 4, "--op", "orient_2d", "--type", "f64", "--cases", "2")
        self.compare(3, 2, "--op", "orient_2d", "--type", "f64", "--cases", "0")

    def test_a_convention_is_still_one_finding(self):
        result = self.compare(1, 2, "--op", "orient_2d", "--type", "f64", "--cases", "200",
                              *program("mine", "clockwise"))
        self.assertEqual([finding["check"] for finding in result["findings"]], ["convention"])

    def test_own_cases_and_their_wrong_answers(self):
        lines = self.tool(0, "generate", "--op", "segment_test_2d", "--type", "f32").stdout
        (self.folder / "cases.jsonl").write_text(lines.replace('"hit":true', '"hit":false'))
        result = self.compare(1, 3, "textbook", "--input", "cases.jsonl")
        self.assertEqual({finding["subject"] for finding in result["findings"]}, {"textbook", "expected"})


class Baselines(ShardTest):
    def make_baseline(self, *arguments):
        """With one entry more, which is fixed."""
        self.tool(0, "audit", "--baseline", "known.json", "--update-baseline", *arguments)
        known = json.loads(self.read("known.json"))
        known["findings"].append({**known["findings"][0], "id": "000000000000"})
        (self.folder / "known.json").write_text(json.dumps(known))

    def test_merge_applies_one_to_a_built_in_subject(self):
        self.make_baseline(*SEGMENTS)
        baseline = ["--baseline", "known.json"]
        result = self.assert_same(0, self.shards(2, *SEGMENTS), SEGMENTS + baseline, baseline)
        self.assertEqual(len(result["fixed"]), 1)

    def test_merge_compares_a_built_in_subject_case_by_case(self):
        self.make_baseline(*SEGMENTS)
        known = json.loads(self.read("known.json"))
        del known["functions"][0]["failed"]
        (self.folder / "known.json").write_text(json.dumps(known))
        baseline = ["--baseline", "known.json"]
        result = self.assert_same(1, self.shards(2, *SEGMENTS), SEGMENTS + baseline, baseline)
        self.assertTrue(any("regression" in finding for finding in result["findings"]))

    def test_shards_hand_it_on_since_merge_starts_no_program(self):
        arguments = ["--op", "segment_test_2d", "--type", "f64", "--cases", "60", *program("mine")]
        self.make_baseline(*arguments)
        self.assertEqual(len(self.compare(0, 2, "--baseline", "known.json", *arguments)["fixed"]), 1)

        report = self.tool(0, "merge", *self.shards(2, *arguments), "--baseline", "known.json").stdout
        self.assertIn("were not replayed", report)
        self.assertNotIn("Fixed since", report)

    def test_the_notes_on_an_old_baseline_keep_their_order(self) -> None:
        (self.folder / "known.json").write_text('{"baseline":1,"findings":[]}')
        notes = self.compare(1, 2, "--baseline", "known.json", *SEGMENTS)["notes"]
        self.assertEqual(len([note for note in notes if note.startswith("The baseline")]), 2)

    def test_merge_applies_one_to_recorded_replies(self) -> None:
        lines = self.tool(0, "generate", "--op", "segment_test_2d", "--type", "f32").stdout
        (self.folder / "calls.jsonl").write_text(lines.replace('"hit":true', '"hit":false'))
        arguments = ["recorded", "--input", "calls.jsonl"]
        self.make_baseline(*arguments)
        shards = self.shards(2, *arguments)
        self.tool(1, "merge", *shards)
        self.assertIn("were not replayed", self.tool(0, "merge", *shards, "--baseline", "known.json").stdout)


class Refusals(ShardTest):
    CLEAN = ["--op", "orient_2d", "--type", "f64", "--cases", "10"]

    def refuses(self, status, words, *arguments):
        self.assertIn(words, self.tool(status, "merge", *arguments, "--json", "merged.json").stderr)
        self.assertFalse((self.folder / "merged.json").exists())

    def edited(self, name, edit):
        result = json.loads(self.read(name))
        edit(result["shard"])
        (self.folder / "edited.json").write_text(json.dumps(result))
        return "edited.json"

    def test_missing_repeated_and_unfinished_shards(self):
        one, two, three = self.shards(3, *self.CLEAN)
        self.refuses(3, "shard 2/3 is missing", one, three)
        self.refuses(2, "shard 2/3 is given twice", one, two, two)
        self.refuses(2, "shard 2/3 is given twice", one, two, two, three)
        self.refuses(3, "shard 3/3 was interrupted", one, two,
                     self.edited(three, lambda shard: shard["state"].update(interrupted=True)))

    def test_shards_of_other_runs(self):
        one, two = self.shards(2, *self.CLEAN)
        for words, other in [("--seed", ["--seed", "2"]), ("--cases", ["--cases", "11"]),
                             ("--type", ["--type", "f32"]), ("--world", ["--world", "1:9"]),
                             ("subjects", ["oracle"]), ("--tolerance", ["--tolerance", "1"])]:
            self.refuses(2, words, one, self.shards(2, *self.CLEAN, *other, prefix="other")[1])
        self.refuses(2, "number of shards", one, self.shards(3, *self.CLEAN, prefix="other")[1])
        self.refuses(2, "version", one, self.edited(two, lambda shard: shard["run"].update(version="0")))

    def test_batch_shards_from_another_processor(self):
        one, two = self.shards(2, "batch", "--op", "three_planes", "--cases", "10")
        (self.folder / "other.json").write_text(
            re.sub(r"(version\W+)(none|avx2|avx512|neon)", r"\1another", self.read(two)))
        self.refuses(2, "builds", one, "other.json")

    def test_how_a_run_was_typed_does_not_matter(self):
        other = self.shards(2, "--cases", "1e1", "--type", "F64", "--op", "orient_2d", "--seed", "1",
                            "--jobs", "1", prefix="other")
        self.tool(0, "merge", self.shards(2, *self.CLEAN)[0], other[1])

    def test_an_input_that_changed_between_shards(self):
        names = []
        for seed in "12":
            cases = self.tool(0, "generate", *self.CLEAN, "--seed", seed).stdout
            (self.folder / "cases.jsonl").write_text(cases)
            names.append(self.shards(2, "--input", "cases.jsonl", prefix=seed))
        self.refuses(2, "--input", names[0][0], names[1][1])

    def test_files_that_are_no_shards(self):
        one, two = self.shards(2, *self.CLEAN)
        self.tool(0, "audit", *self.CLEAN, "--json", "whole.json")
        (self.folder / "short.json").write_text(self.read(two)[:-20])
        self.refuses(2, "whole.json is no shard", "whole.json")
        self.refuses(2, "short.json: ", one, "short.json")
        self.refuses(2, "counts: missing", one,
                     self.edited(two, lambda shard: shard["state"]["rows"][0].pop("counts")))
        self.assertIn("also read", self.tool(2, "merge", one, two, "--json", one).stderr)

    def test_bad_slices(self):
        for text in ("0/2", "3/2", "2", "1/0", "a/b", "1/2/3", "-1/2"):
            self.assertIn("expected I/N", self.tool(2, "audit", f"--shard={text}").stderr)
        self.tool(2, "audit", "--shard", "1/2", "--baseline", "known.json", "--update-baseline")


if __name__ == "__main__":
    unittest.main()
