"""Completion, against what --help says and in each real shell."""

import re
import unittest

from tool import ROOT, ToolTest

SCRIPTS = ROOT / "src/install/completions"

# Types $LINE and a tab at a real prompt, and prints what the line has become.
TYPE_AND_TAB = r"""
zmodload zsh/zpty
zpty shell "$SHELL_COMMAND"
zpty -w shell "$SETUP"' ; echo READY$((1 + 1))'
zpty -r shell said '*READY2*'
zpty -w shell "$LINE"$'\t\x01''echo BEGIN$((1 + 1)) '$'\x05'' END$((1 + 1))'
zpty -r shell said '*END2*'
print -r -- "${${said##*BEGIN2 }%% END2*}"
zpty -d shell
"""

LINES = {
    "plumbline au": "plumbline audit",
    "plumbline audit textb": "plumbline audit textbook",
    "plumbline audit --update-b": "plumbline audit --update-baseline",
    "plumbline audit --op quat_sl": "plumbline audit --op quat_slerp",
    "plumbline audit --op=quat_sl": "plumbline audit --op=quat_slerp",
    "plumbline audit --op fabrik,quat_sl": "plumbline audit --op fabrik,quat_slerp",
    "plumbline audit --input kno": "plumbline audit --input known.json",
    "plumbline audit --input=kno": "plumbline audit --input=known.json",
    "plumbline audit --seed kno": "plumbline audit --seed kno",
}


class Completion(ToolTest):
    def offers(self, *words):
        kind, *lines = self.tool(0, "--complete", *words).stdout.splitlines()
        return kind, {line.split("\t")[0] for line in lines}

    def test_it_offers_the_commands_and_options_of_the_help(self):
        commands = re.findall(r"^  (\w+)  ", self.tool(0, "--help").stdout, re.MULTILINE)
        self.assertIn("audit", commands)
        self.assertEqual(self.offers(""), ("words", set(commands)))
        for command in commands:
            options = re.findall(r"^  (?:-h,)?(--[\w-]+)", self.tool(0, command, "--help").stdout, re.MULTILINE)
            self.assertEqual(self.offers(command, "-"), ("words", set(options)))

    def test_values(self):
        operations = re.findall(r"^(\w+):", self.tool(0, "ops").stdout, re.MULTILINE)
        self.assertEqual(self.offers("fuzz", "--op", ""), ("words", set(operations)))
        self.assertEqual(self.offers("audit", "--type", ""), ("words", {"f32", "f64", "i32", "i64"}))
        self.assertEqual(self.offers("audit", "--contract", ""), ("words", {"exact", "stable"}))
        self.assertEqual(self.offers("audit", "--world", ""), ("words", {"full"}))
        self.assertEqual(self.offers("audit", "--regime", "nud"), ("words", {"nudged"}))

    def test_positionals(self):
        self.assertEqual(self.offers("audit", "--verbose", "gl"), ("files", {"glm", "gl-matrix"}))
        self.assertEqual(self.offers("fuzz", "gl"), ("files", {"glm"}))
        self.assertEqual(self.offers("eval", "or"), ("files", {"oracle"}))
        self.assertEqual(self.offers("audit", "--", "node", "-"), ("files", set()))
        self.assertEqual(self.offers("merge", ""), ("files", set()))
        self.assertEqual(self.offers("nonsense", "--op", ""), ("words", set()))

    def check_at_a_prompt(self, command, setup):
        (self.folder / "known.json").touch()
        for line, completed in LINES.items():
            done = self.run_program(["timeout", "120", "zsh", "-fc", TYPE_AND_TAB], SHELL_COMMAND=command,
                                    SETUP=setup, LINE=line, SCRIPTS=str(SCRIPTS), HOME=str(self.folder),
                                    TERM="vt100")
            self.assertEqual(done.stdout.strip(), completed, done.stderr)

    def test_bash(self):
        self.check_at_a_prompt("bash --norc -i", 'source "$SCRIPTS/plumbline.bash"')

    def test_zsh(self):
        self.check_at_a_prompt("zsh -fi", 'bindkey -e; fpath=($SCRIPTS $fpath); autoload compinit; compinit -u')

    def test_fish(self):
        (self.folder / "known.json").touch()
        for line, completed in LINES.items():
            done = self.run_program(["fish", "-c", "source $SCRIPTS/plumbline.fish; complete -C $LINE"],
                                    LINE=line, SCRIPTS=str(SCRIPTS), HOME=str(self.folder))
            offers = [offer.split("\t")[0] for offer in done.stdout.splitlines()]
            self.assertEqual(offers, [] if line == completed else completed.split()[-1:], done.stderr)


if __name__ == "__main__":
    unittest.main()
