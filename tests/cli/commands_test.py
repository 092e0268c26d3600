"""audit, eval, generate and ops as a user runs them, with their help, their files and bad input."""

import json
import os
import pty
import re
import subprocess
import unittest

from tool import BIN, ToolTest

CROSSING = {"id": 7, "op": "segment_test_2d", "type": "f64",
            "in": {"p1": [0, 0], "p2": [1, 1], "q1": [0, 1], "q2": [1, 0]}}
OVERLAP = {**CROSSING, "in": {"p1": [0, 0], "p2": [2, 0], "q1": [1, 0], "q2": [3, 0]}}
SEGMENTS = ["--op", "segment_test_2d", "--type", "f64", "--cases", "600"]


class Audit(ToolTest):
    def test_counts_add_up_and_follow_the_selection(self):
        result = self.audit(0, "--op", "ORIENT_*", "--type", "f32", "--type", "i64",
                            "--regime", "grid", "--cases", "1e2", "--seed", "9")
        self.assertEqual((result["format"], result["seed"], result["findings"]), (1, 9, []))
        self.assertEqual([(row["op"], row["type"]) for row in result["results"]],
                         [(op, t) for op in ("orient_2d", "orient_3d") for t in ("f32", "i64")])
        for row in result["results"]:
            self.assertEqual((row["cases"], row["passed"], list(row["regimes"])), (100, 100, ["grid"]))

    def test_the_result_depends_on_the_seed_and_not_on_the_jobs(self):
        arguments = ["textbook", "--op", "segment_test_2d", "--type", "f32", "--cases", "2500"]
        one = self.audit(1, *arguments, "--jobs", "1")
        self.assertEqual(one, self.audit(1, *arguments, "--jobs", "4"))
        self.assertNotEqual(one["results"], self.audit(1, *arguments, "--seed", "2")["results"])

    def test_the_default_contract_depends_on_the_subject(self):
        rows = self.audit(1, "plumbline", "textbook", *SEGMENTS)["results"]
        self.assertEqual([(row["subject"], row["contract"]) for row in rows],
                         [("plumbline", "exact"), ("textbook", "stable")])
        self.assertGreater(rows[1]["excused"], 0)

    def test_each_finding_replays_by_its_case_and_by_its_command(self):
        for contract in ("exact", "stable"):
            for finding in self.audit(1, "textbook", *SEGMENTS, "--contract", contract)["findings"]:
                again = self.audit(1, "textbook", "--contract", contract, "--input", "-",
                                   stdin=json.dumps(finding["case"]))
                self.assertEqual([found["id"] for found in again["findings"]], [finding["id"]])
                self.assertIn(finding["id"], self.run_program(["sh", "-c", finding["replay"]]).stdout)

    def test_a_wrong_expected_answer_is_reported_as_such(self):
        case = json.dumps({**CROSSING, "out": {"hit": False}})
        result = self.audit(1, "--input", "-", stdin=case)
        self.assertEqual([finding["subject"] for finding in result["findings"]], ["expected"])
        self.assertEqual(result["results"][0]["passed"], 1)
        self.assertIn("The oracle disagrees", self.tool(1, "audit", "--input", "-", stdin=case).stdout)

    def test_a_run_that_checked_nothing_fails(self):
        self.tool(3, "audit", "--cases", "0")
        self.tool(3, "audit", "--input", "-", stdin="\n")
        self.tool(3, "audit", "textbook", "--op", "quat_slerp")
        self.tool(3, "audit", "--input", "-", stdin=json.dumps(
            {"op": "quat_to_matrix", "type": "f64", "in": {"q": [0, 0, 0, 2]}}))
        self.tool(3, "eval")

    def test_a_note_stays_text(self):
        output = self.tool(1, "audit", "textbook", "--input", "-",
                           stdin=json.dumps({**OVERLAP, "note": "\x1b[2J\x9b\nNo findings"})).stdout
        self.assertIn(r"\x1b[2J\u009b\x0aNo findings", output)

    def test_progress_shows_only_on_a_terminal(self):
        self.assertEqual(self.tool(0, "audit", *SEGMENTS).stderr, "")
        reader, terminal = pty.openpty()
        subprocess.run([BIN / "plumbline", "audit", *SEGMENTS], stdout=subprocess.DEVNULL,
                       stderr=terminal, check=True)
        self.assertIn(b"checking cases: 600 of 600", os.read(reader, 4096))
        os.close(reader)
        os.close(terminal)

    def test_a_baseline_accepts_findings(self):
        arguments = ["textbook", *SEGMENTS, "--baseline", "known.json"]
        self.tool(2, "audit", *arguments)
        self.tool(0, "audit", *arguments, "--update-baseline")
        self.assertIn("in the baseline", self.tool(0, "audit", *arguments, "--seed", "2").stdout)
        self.tool(1, "audit", *arguments, "--type", "f32")


class ResultFiles(ToolTest):
    RUN = ["audit", "--op", "orient_2d", "--cases", "10"]

    def test_a_stream_that_leads_to_a_log_is_added_to(self):
        expected = self.tool(0, *self.RUN, "--markdown", "-").stdout + self.tool(0, *self.RUN).stdout
        for stream in ("/dev/stdout", "/dev/fd/2"):
            script = f'(echo before; plumbline "$@" --markdown {stream}; echo after) >log 2>&1'
            self.run_program(["sh", "-c", script, "sh", *self.RUN])
            self.assertEqual(self.read("log"), f"before\n{expected}after\n")

    def test_a_link_and_the_permissions_survive(self):
        link, file = self.folder / "latest.json", self.folder / "result.json"
        link.symlink_to(file.name)
        self.tool(0, *self.RUN, "--json", link)
        file.chmod(0o600)
        self.tool(0, *self.RUN, "--json", link, "--seed", "2")
        self.assertTrue(link.is_symlink())
        self.assertEqual((json.loads(file.read_text())["seed"], file.stat().st_mode & 0o777), (2, 0o600))


class BadInput(ToolTest):
    def test_an_unknown_name_gets_the_nearest(self):
        for arguments, right in ((["audti"], "audit"), (["audit", "textbok"], "textbook"),
                                 (["audit", "--op", "fabric"], "fabrik"),
                                 (["audit", "--regime", "prsm"], "prism"),
                                 (["audit", "--case", "3"], "--cases"),
                                 (["audit", "--contract", "stabel"], "stable")):
            self.assertIn(right, self.tool(2, *arguments).stderr)

    def test_a_bad_value_names_its_option(self):
        for option, value in (("--cases", "-5"), ("--cases", "1.5"), ("--seed", "x"), ("--jobs", "0"),
                              ("--world", "5:1"), ("--tolerance", "nan")):
            self.assertIn(option, self.tool(2, "audit", f"{option}={value}").stderr)

    def test_a_field_in_another_style_is_ignored_with_one_warning(self):
        divide = {"op": "perspective_divide_2d", "type": "f32", "in": {"v": [1, 1, 1]}}
        for clean, extra, path, key, name in (
                (divide, {"in": {"v": [1, 1, 1], "minW": 2}}, "in: ", "minW", "min_w"),
                (CROSSING, {"out": {"Hit": False}}, "out: ", "Hit", "hit"),
                (CROSSING, {"Out": "the user's own"}, "", "Out", "out")):
            for command in ("audit", "eval"):
                plain, styled = (self.tool(0, command, "--input", "-", stdin=2 * (json.dumps(case) + "\n"))
                                 for case in (clean, {**clean, **extra}))
                self.assertEqual((styled.stdout, plain.stderr), (plain.stdout, ""))
                self.assertEqual(styled.stderr, f'plumbline: standard input:1: {path}"{key}" is ignored; '
                                                f'is it meant to be "{name}"?\n')

    def test_a_bad_file_loses_nothing(self):
        cases = json.dumps(CROSSING) + '\n{"op":"orient_2d","type":"f32","in":{}}\n'
        (self.folder / "cases.jsonl").write_text(cases)
        (self.folder / "result.json").write_text("earlier")

        done = self.tool(2, "audit", "--input", "cases.jsonl", "--json", "result.json")
        self.assertIn("cases.jsonl:2: in.a: missing", done.stderr)
        self.tool(2, "audit", "--input", "cases.jsonl", "--json", "./cases.jsonl")
        self.tool(2, "audit", *SEGMENTS, "--baseline", "cases.jsonl", "--update-baseline")
        self.tool(2, "audit", "--json", "no/such/folder.json")
        self.tool(2, "audit", "--input", ".")

        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir()},
                         {"cases.jsonl": cases, "result.json": "earlier"})


class OtherCommands(ToolTest):
    def test_eval_replies_to_each_case(self):
        cases = json.dumps(CROSSING) + "\n" + json.dumps({**OVERLAP, "id": "b"})
        for subject, overlap in (("plumbline", "true"), ("oracle", "true"), ("textbook", "false")):
            self.assertEqual(self.tool(0, "eval", subject, stdin=cases).stdout,
                             '{"id":7,"out":{"hit":true}}\n{"id":"b","out":{"hit":%s}}\n' % overlap)

    def test_generated_cases_have_answers_that_our_math_meets(self):
        cases = self.tool(0, "generate", "--cases", "20").stdout
        self.assertTrue(all(json.loads(line)["out"] for line in cases.splitlines()))
        rows = self.audit(0, "--input", "-", stdin=cases)["results"]
        self.assertEqual({row["passed"] for row in rows}, {20})

    def test_ops_lists_fields_regimes_and_guarantees(self):
        listing = self.tool(0, "ops", "--op", "three_planes").stdout
        for words in ("planes[3][4]", "rounded", "prism", "subnormal", "on_all"):
            self.assertIn(words, listing)

    def test_the_help_fits_in_100_columns(self) -> None:
        top = self.tool(0, "--help").stdout
        commands = re.findall(r"^  (\w+)  ", top, re.MULTILINE)
        self.assertIn("audit", commands)
        for text in [top] + [self.tool(0, command, "--help").stdout for command in commands]:
            self.assertEqual([line for line in text.splitlines() if len(line) > 100], [])


if __name__ == "__main__":
    unittest.main()
