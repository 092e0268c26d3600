"""`plumbline fuzz` on subject.cpp. A search runs some inputs however short its time, and the faults
lie among those, so nothing here depends on the machine's speed."""

import json
import os
import signal
import struct
import subprocess
import time
import unittest

from hosts_test import HostsTest
from tool import BIN, ROOT, ToolTest

SUBJECT = str(ROOT / "tests/fuzz/subject.cpp")
SOUND = ["--op", "quat_multiply", "--type", "f64"]
WRONG = ["--op", "orient_2d", "--type", "f32"]
BRIEF = ["--time", "0.01"]


def ids(result):
    return sorted(finding["id"] for finding in result["findings"])


class CampaignTest(ToolTest):
    def fuzz(self, status, *arguments):
        return json.loads(self.tool(status, "fuzz", SUBJECT, "--json", "-", *BRIEF, *arguments).stdout)

    def files(self, pattern):
        return sorted((self.folder / "fuzz-corpus").rglob(pattern))

    def replay(self, finding):
        done = self.run_program(["sh", "-c", finding["replay"]])
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(finding["id"], done.stdout)


class Findings(CampaignTest):
    def test_sound_code_is_clean_and_leaves_a_corpus_of_cases(self):
        [row] = self.fuzz(0, *SOUND, "--jobs", "1")["results"]
        self.assertGreaterEqual(row["executions"], 128)
        self.assertGreater(row["edges"], 0)
        self.assertGreater(row["worst_ulps"], 0)

        [corpus] = self.files("*.jsonl")
        [again] = self.audit(0, SUBJECT, "--input", corpus)["results"]
        self.assertEqual(again["passed"], row["corpus"])
        self.assertLess(row["corpus"], row["executions"])

    def test_the_path_of_the_program_may_have_an_equals_sign(self):
        os.makedirs(os.environ["XDG_CACHE_HOME"], exist_ok=True)
        (self.folder / "a=b").symlink_to(os.environ["XDG_CACHE_HOME"])
        done = self.run_program(["plumbline", "fuzz", SUBJECT, *BRIEF, *SOUND], XDG_CACHE_HOME=str(self.folder / "a=b"))
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_wrong_answer_is_one_small_finding_that_the_audit_knows(self):
        result = self.fuzz(1, *WRONG)
        self.assertLessEqual(set(ids(result)), set(ids(self.audit(1, SUBJECT, *WRONG))))
        self.assertEqual(len(self.files("finding-*")), len(set(ids(result))))
        self.assertEqual(sum(f["count"] for f in result["findings"]), result["results"][0]["failed"])
        for finding in result["findings"]:
            self.assertLess(len(json.dumps(finding["case"]["in"])), 60)
            self.assertNotIn("--sanitize", finding["replay"])
            self.replay(finding)

    def test_the_page_draws_a_finding_and_claims_no_rate(self):
        self.fuzz(1, *WRONG, "--html", "page.html")
        self.assertIn('<figure class="ulps">', self.read("page.html"))
        self.assertRegex(self.read("page.html"), r"<small>\d+ times?\b")
        self.assertNotRegex(self.read("page.html"), r"fails \d+ of \d+ cases")

    def test_only_the_sanitizers_see_a_read_past_the_end(self):
        choice = ["--op", "quat_multiply", "--type", "f32"]
        self.audit(0, SUBJECT, *choice)
        finding = self.fuzz(1, *choice)["findings"][0]
        self.assertEqual(finding["class"], "crash")
        self.assertRegex(finding["got"]["crash"], r"heap-buffer-overflow \S*subject.cpp:\d+")
        self.replay(finding)

    def test_a_signed_overflow_is_named(self):
        findings = self.fuzz(1, "--op", "orient_2d", "--type", "i32")["findings"]
        self.assertTrue(any("signed-integer-overflow" in f["got"].get("crash", "") for f in findings))

    def test_it_goes_on_after_a_crash(self):
        search = self.start("--op", "orient_2d", "--type", "f64", "--json", "result.json")
        self.wait_until(search, lambda: len(self.files("artifact-crash*")) >= 2 and self.files("suspects-*l"))

        # Ctrl-C still confirms and reports what was found.
        search.send_signal(signal.SIGINT)
        self.assertEqual(search.wait(), 3)
        classes = {finding["class"] for finding in json.loads(self.read("result.json"))["findings"]}
        self.assertLess({"crash"}, classes)
        self.assertEqual(self.files("artifact-*") + self.files("suspects-*l"), [])

    def test_a_full_disk_is_named_and_loses_no_finding(self):
        def on_full_disk(*choice):
            limited = 'trap "" XFSZ; ulimit -f 8; exec "$@"'
            done = self.run_program(["sh", "-c", limited, "sh", "plumbline", "fuzz", SUBJECT, "--json", "-", *BRIEF,
                                     "--input", "cases", *choice])
            result = json.loads(done.stdout)
            self.assertIn("The disk that holds the corpus is full", " ".join(result["notes"]))
            self.assertNotIn("no case to blame", done.stdout)
            return done.returncode, ids(result)

        # The program is compiled while there is room.
        self.fuzz(0, *SOUND, "--time", "0", "--corpus", "other")
        for cases in ("1", "300"):
            (self.folder / "cases").write_text(self.tool(0, "generate", *SOUND, "--cases", cases).stdout)
            self.assertEqual(on_full_disk(*SOUND), (3, []))

        (self.folder / "cases").write_text(self.tool(0, "generate", *WRONG, "--cases", "300").stdout)
        self.assertEqual(on_full_disk(*WRONG)[0], 1)

    def test_a_hang_is_a_finding(self):
        findings = self.fuzz(1, "--op", "quat_rotate", "--timeout", "0.3")["findings"]
        self.assertEqual({finding["class"] for finding in findings}, {"hang"})

    def test_a_kill_loses_no_finding(self):
        search = self.start(*WRONG)
        self.wait_until(search, lambda: self.files("suspects-*l") and self.files("inputs-*l"))
        search.kill()
        search.wait()

        self.assertEqual(self.files("finding-*"), [])
        found = ids(self.fuzz(1, *WRONG, "--time", "0"))
        self.assertEqual(ids(self.fuzz(1, *WRONG, "--time", "0")), found)
        for corpus in self.files("inputs-*l"):
            self.tool(0, "eval", "--input", corpus)

    def start(self, *arguments):
        search = subprocess.Popen([BIN / "plumbline", "fuzz", SUBJECT, "--time", "1000", *arguments],
                                  cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(search.wait)
        self.addCleanup(search.kill)
        return search

    def wait_until(self, search, condition):
        while not condition():
            self.assertIsNone(search.poll(), "the campaign ended first")
            time.sleep(0.02)


class FailedRuns(CampaignTest):
    def test_a_function_that_checked_nothing_fails_the_run(self):
        result = self.fuzz(3, "--op", "orient_3d", "--op", "quat_multiply", "--type", "f64", "--type", "f32",
                           "--baseline", "known.json", "--update-baseline")
        self.assertIn("The search of mixed orient_3d f32 checked no case.", result["notes"])

    def test_an_exit_with_status_0_is_no_success(self):
        notes = " ".join(self.fuzz(3, "--op", "orient_3d", *SOUND)["notes"])
        self.assertIn("left no case to blame. It exited with status 0", notes)

    def test_a_failure_that_does_not_replay_is_no_finding_and_no_success(self):
        result = self.fuzz(3, "--op", "transform_2d")
        self.assertEqual(result["findings"], [])
        self.assertIn("may keep state between calls", result["error"])
        self.assertEqual(len(self.files("unconfirmed.jsonl")), 1)

    def test_it_says_when_clang_is_missing(self):
        done = self.run_program([BIN / "plumbline", "fuzz"], PATH="/bin/none", CXX="")
        self.assertEqual(done.returncode, 3)
        self.assertIn("need clang", done.stderr)

    def test_mistakes_are_refused(self):
        (self.folder / "file").touch()
        for arguments, cause in [(["--time", "-1"], "--time"), (["--time", "nan"], "--time"),
                                 (["--time", "1e300"], "--time"), (["--corpus", "file"], "cannot write"),
                                 (["--corpus", ""], "--corpus"), (["oracle"], "C++ source"),
                                 (["three"], "JavaScript"),
                                 (["--", "true"], "C++ source"), (["--promote", "0123"], "no finding")]:
            self.assertIn(cause, self.tool(2, "fuzz", *arguments).stderr)


class State(CampaignTest):
    def test_earlier_findings_replay_until_they_are_mended(self):
        found = ids(self.fuzz(1, *WRONG))
        self.assertEqual(ids(self.fuzz(1, *WRONG, "--time", "0")), found)
        mended = self.run_program(["plumbline", "fuzz", SUBJECT, *WRONG, "--time", "0"], MENDED="1")
        self.assertEqual(mended.returncode, 0, mended.stdout)

    def test_the_corpus_is_resumed_and_stays_one_file(self):
        rows = [self.fuzz(0, *SOUND, "--seed", str(seed), "--jobs", "1")["results"][0] for seed in range(4)]
        self.assertGreater(rows[-1]["corpus"], rows[0]["corpus"])
        self.assertEqual(len(self.files("*.jsonl")), 1)

    def test_a_damaged_corpus_is_mended_and_a_damaged_finding_is_not_overlooked(self):
        self.fuzz(0, *SOUND, "--jobs", "1")
        [corpus] = self.files("inputs-*")
        corpus.write_bytes(corpus.read_bytes()[:-40])
        self.assertIn("damaged corpus", " ".join(self.fuzz(0, *SOUND)["notes"]))
        self.assertNotIn("damaged corpus", " ".join(self.fuzz(0, *SOUND)["notes"]))

        (corpus.parent / "finding-0.jsonl").write_text('{"op":')
        self.assertIn("finding-0.jsonl", self.fuzz(3, *SOUND)["error"])

    def test_inputs_of_fuzz_operations_are_replayed_and_left_alone(self):
        (self.folder / "fuzz-corpus").mkdir()
        raw = self.folder / "fuzz-corpus/0a1b"
        raw.write_bytes(bytes.fromhex("c7bd647b00") + struct.pack("<6f", 0, 0, 1, 1, 2, 2))
        [finding] = self.fuzz(1, *WRONG, "--time", "0")["findings"]
        self.assertEqual(finding["origin"], "fuzz-corpus/0a1b")
        self.assertTrue(raw.exists())

    def test_a_promoted_finding_is_replayed_without_the_corpus(self):
        name = ids(self.fuzz(1, *WRONG))[0]
        (self.folder / "corpus").mkdir()
        kept = b'\xef\xbb\xbf{"op":"orient_2d","type":"f32","in":{"a":[0,0],"b":[1,0],"c":[0,1]}}\r\n'
        (self.folder / "corpus/orient_2d.jsonl").write_bytes(kept)
        self.assertIn("Added", self.tool(0, "fuzz", "--promote", name).stdout)
        self.assertIn("already", self.tool(0, "fuzz", "--promote", name).stdout)

        added = (self.folder / "corpus/orient_2d.jsonl").read_bytes().removeprefix(kept)
        self.assertEqual(json.loads(added)["out"], {"sign": 0})
        self.assertTrue(added.endswith(b"\r\n"))
        self.assertEqual(ids(self.fuzz(1, *WRONG, "--time", "0", "--corpus", "new")), [name])

    def test_known_findings_pass(self):
        self.fuzz(0, *WRONG, "--baseline", "known.json", "--update-baseline")
        result = self.fuzz(0, *WRONG, "--baseline", "known.json", "--time", "0")
        self.assertEqual({finding["standing"] for finding in result["findings"]}, {"known"})


class Libraries(ToolTest):
    def test_a_library_is_fuzzed_in_each_of_its_builds(self):
        done = self.tool(1, "fuzz", "bullet", "--op", "quat_between", *BRIEF, "--json", "-")
        rows = json.loads(done.stdout)["results"]
        self.assertEqual({row["type"] for row in rows}, {"f32", "f64"})
        self.assertGreater(min(row["edges"] for row in rows), 0)


class Benchmark(CampaignTest):
    def measure(self, *arguments):
        program = self.run_program(["fuzz_benchmark", "build", SUBJECT]).stdout.strip()
        return json.loads(self.run_program(["fuzz_benchmark", "run", program, *arguments, "1", "2000"]).stdout)

    def test_the_mutator_finds_what_raw_bytes_do_not(self):
        self.assertTrue(self.measure("orient_2d", "i64", "exact", "guided")["found"])
        self.assertFalse(self.measure("orient_2d", "i64", "exact", "raw")["found"])

    def test_a_crash_is_counted_at_its_execution(self):
        measured = self.measure("quat_multiply", "f32", "stable", "guided")
        self.assertTrue(measured["found"])
        self.assertIn(measured["executions"], range(2, 128))


class Shards(CampaignTest):
    def merged(self, count, *choice):
        names = [f"{index}.json" for index in range(1, count + 1)]
        for index, name in enumerate(names, 1):
            self.run_program(["plumbline", "fuzz", SUBJECT, *BRIEF, *choice, "--shard", f"{index}/{count}",
                              "--corpus", f"corpus-{index}", "--json", name])
        shards = [json.loads(self.read(name)) for name in names]
        return shards, json.loads(self.run_program(["plumbline", "merge", *names, "--json", "-"]).stdout)

    def test_shards_take_different_functions(self):
        shards, whole = self.merged(2, "--op", "orient_2d", "--op", "quat_multiply", "--type", "f32")
        self.assertEqual([len(shard["results"]) for shard in shards], [1, 1])
        self.assertCountEqual(whole["results"], shards[0]["results"] + shards[1]["results"])
        self.assertEqual(ids(whole), sorted(ids(shards[0]) + ids(shards[1])))

    def test_shards_of_one_function_add_up(self):
        shards, whole = self.merged(2, *WRONG)
        for key in ("executions", "failed"):
            self.assertEqual(whole["results"][0][key], sum(shard["results"][0][key] for shard in shards))
        self.assertEqual(ids(whole), sorted(set(ids(shards[0]) + ids(shards[1]))))

        corpora = [{path.name for path in self.folder.glob(f"corpus-{i}/*/*/inputs-*")} for i in (1, 2)]
        self.assertNotEqual(*corpora)


class Hosts(HostsTest, CampaignTest):
    def test_findings_and_corpora_come_back_past_a_dead_host(self):
        (self.ssh / "home/.cache").symlink_to(os.environ["XDG_CACHE_HOME"])
        self.fuzz(0, *SOUND, "--jobs", "1")
        [sent] = self.files("inputs-*")

        done = self.on_hosts(1, "down,up", "fuzz", SUBJECT, *BRIEF, *SOUND, "--op", "orient_2d", "--json", "-")
        result = json.loads(done.stdout)
        self.assertEqual(len(result["results"]), 2)
        self.assertEqual([path.stem for path in self.files("finding-*")], ["finding-" + i for i in ids(result)])
        self.assertFalse(sent.exists())
        self.assertNotEqual(list(sent.parent.glob("inputs-*")), [])


if __name__ == "__main__":
    unittest.main()
