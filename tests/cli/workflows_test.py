"""The commands of the CI recipes must work here too."""

import json
import re
import unittest

from tool import ROOT, ToolTest

LESS_WORK = {"audit": " --op segment_test_2d --cases 40", "fuzz": " --op orient_2d --time 0.2", "merge": ""}


def commands_in(name):
    """Each `scripts/run` of a YAML step, with its folded lines."""
    steps = re.findall(r"(?:run|script): (?:>-\s+)?scripts/run (.*(?:\n +--.*)*)", (ROOT / name).read_text())
    return [" ".join(step.split()) for step in steps]


class Recipes(ToolTest):
    def run_step(self, command, **variables):
        line = "plumbline " + command + LESS_WORK[command.split()[0]]
        done = self.run_program(["sh", "-uc", line], **variables)
        self.assertEqual(done.returncode, 0, line + "\n" + done.stdout + done.stderr)

    def test_the_pull_request(self):
        audit, = commands_in(".github/workflows/pull-request.yml")
        self.run_step(audit)
        self.assertIn("No findings", self.read("audit.md"))

    def test_the_night(self):
        *searches, merge, fuzz_batch, audit_batch = commands_in(".github/workflows/nightly.yml")
        for index in "12":
            for search in searches:
                self.run_step(search, SEED="7", INDEX=index, SHARD=f"{index}/2")
        (self.folder / "shards").symlink_to(".")
        for command in ("audit", "fuzz"):
            self.run_step(merge, COMMAND=command)
            result = json.loads(self.read("result.json"))
            self.assertEqual((result["seed"], len(result["results"])), (7, 4))

        # Compiling the vector code for the fuzzer takes minutes, so the nightly install test does that.
        self.run_step(fuzz_batch.replace(" batch ", " plumbline "), SEED="7")
        self.run_step(audit_batch, SEED="7")

    def test_gitlab(self):
        audit, fuzz = commands_in("docs/ci.md")
        for command in (audit, fuzz):
            self.run_step(command, CI_PIPELINE_IID="7", CI_NODE_INDEX="2", CI_NODE_TOTAL="4")
            self.assertIn('failures="0"', self.read("result.xml"))

    def test_every_script_that_a_workflow_names_exists(self):
        for workflow in (ROOT / ".github/workflows").iterdir():
            for script in re.findall(r"(?:scripts|\.ci)/[\w-]+", workflow.read_text()):
                self.assertTrue((ROOT / script).is_file(), script)


if __name__ == "__main__":
    unittest.main()
