"""--hosts against a real sshd on loopback, with keys and settings that the test makes."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import time
import unittest

from tool import BIN, ROOT, ToolTest

AUDIT = ["audit", "textbook", "--op", "segment_test_2d", "--type", "f32", "--cases", "300"]


class HostsTest(ToolTest):
    """`up` is a host that logs each command in commands.log, and `down` refuses connections."""

    def setUp(self):
        super().setUp()
        self.ssh = self.folder / "ssh"
        (self.ssh / "home").mkdir(parents=True)
        for key in ("host", "user"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.ssh / key], check=True)

        # A port that is bound, and not listened on, stays closed and stays ours.
        closed = socket.socket()
        self.addCleanup(closed.close)
        closed.bind(("127.0.0.1", 0))

        (self.ssh / "known_hosts").write_text("test " + self.read("ssh/host.pub"))
        (self.ssh / "config").write_text(f"""
            Host up
              Port {self.start_sshd()}
            Host down
              Port {closed.getsockname()[1]}
            Host *
              HostName 127.0.0.1
              HostKeyAlias test
              UserKnownHostsFile {self.ssh}/known_hosts
              IdentityFile {self.ssh}/user
              IdentitiesOnly yes
              IdentityAgent none
              KexAlgorithms curve25519-sha256
              BatchMode yes
            """)

    def start_sshd(self):
        if os.geteuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]

        home = self.ssh / "home"
        (self.ssh / "sshd_config").write_text(f"""
            ListenAddress 127.0.0.1:{port}
            HostKey {self.ssh}/host
            AuthorizedKeysFile {self.ssh}/user.pub
            AllowUsers {getpass.getuser()}
            AuthenticationMethods publickey
            StrictModes no
            PermitUserRC no
            PidFile none
            SetEnv HOME={home}
            ForceCommand cd && echo >> {self.folder}/commands.log && eval "$SSH_ORIGINAL_COMMAND"
            """)
        sshd = shutil.which("sshd", path=os.environ["PATH"] + ":/usr/sbin")
        server = subprocess.Popen([sshd, "-D", "-f", self.ssh / "sshd_config", "-E", self.ssh / "log"])
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        while not ((self.ssh / "log").exists() and "listening" in self.read("ssh/log")):
            self.assertIsNone(server.poll(), "sshd did not start")
            time.sleep(0.02)
        return port

    def on_hosts(self, status, hosts, command, *arguments):
        done = self.run_program(["plumbline", command, "--hosts", hosts, *arguments],
                                PARALLEL_SSH=f"ssh -F {self.ssh}/config", PARALLEL_HOME=str(self.ssh))
        self.assertEqual(done.returncode, status, done.stdout[-3000:] + done.stderr[-3000:])
        return done


class Audit(HostsTest):
    def test_this_machine_is_a_host_too(self):
        self.assertEqual(self.on_hosts(1, ":,up", *AUDIT).stdout, self.tool(1, *AUDIT).stdout)

    def test_the_shards_of_a_dead_host_run_on_another(self):
        whole = self.tool(1, *AUDIT, "--json", "whole.json")
        spread = self.on_hosts(1, "down,up", *AUDIT, "--json", "spread.json", "--junit", "spread.xml")
        self.assertEqual(self.read("spread.json"), self.read("whole.json"))
        self.assertEqual(spread.stdout, whole.stdout)
        self.assertIn("<failure", self.read("spread.xml"))
        self.assertEqual(spread.stderr, "plumbline: no shard ran on down; it may be down\n")
        self.assertGreaterEqual(len(self.read("commands.log")), 6)

    def test_no_host_is_no_clean_result(self):
        done = self.on_hosts(3, "down", *AUDIT, "--json", "result.json")
        self.assertIn("Connection refused", done.stderr)
        self.assertIn("3 of 3 shards failed", done.stderr)
        self.assertFalse((self.folder / "result.json").exists())

    def test_file_names_stay_names_and_the_baseline_applies(self):
        name = "it's {} {#} $(touch made) ::: a.jsonl"
        (self.folder / name).write_text(self.tool(0, "generate", *AUDIT[2:]).stdout)
        arguments = ["audit", "textbook", "--input", name, "--baseline", "known.json"]
        self.tool(0, *arguments, "--update-baseline")
        self.assertEqual(self.on_hosts(0, "up", *arguments, "--json", "-").stdout,
                         self.tool(0, *arguments, "--json", "-").stdout)
        self.assertFalse((self.folder / "made").exists())

    def test_a_subjects_own_operations_are_as_on_one_machine(self):
        audit = ["audit", "--op", "unit_normal", "--cases", "100", "--baseline", "known.json"]
        subject = ["--", sys.executable, "-S", str(ROOT / "tests/cli/subjects/defining.py")]
        self.tool(0, *audit, "--update-baseline", *subject)
        self.assertEqual(self.tool(0, *audit, "--hosts", ":", "--json", "-", *subject).stdout,
                         self.tool(0, *audit, "--json", "-", *subject).stdout)

    def test_mistakes_are_refused_before_any_host_is_asked(self):
        for hosts, more in [("up,", []), ("", []), ("up", ["--shard", "1/2"]), ("up", ["--op", "nothing"]),
                            ("up", ["--input", "-"]), ("up", ["--contract", "none"])]:
            self.on_hosts(2, hosts, "audit", *more)
        self.assertFalse((self.folder / "commands.log").exists())

    def test_a_list_of_hosts_is_no_command(self):
        for hosts in ("touch made", "up;touch${IFS}made", "up,`touch made`", "up\ntouch made"):
            self.assertIn("expected SSH logins", self.on_hosts(2, hosts, *AUDIT).stderr)

    def test_a_login_may_follow_its_own_ssh_command(self):
        done = self.on_hosts(1, f"ssh -F {self.ssh}/config -o 'Compression no' up", *AUDIT)
        self.assertEqual((done.stdout, done.stderr), (self.tool(1, *AUDIT).stdout, ""))

    def test_the_hosts_may_come_from_a_file_saved_on_windows(self):
        done = self.on_hosts(1, "\ufeffup \r\n\r\n:\r", *AUDIT)
        self.assertEqual((done.stdout, done.stderr), (self.tool(1, *AUDIT).stdout, ""))

    def test_it_says_when_parallel_is_missing(self):
        (self.ssh / "sh").symlink_to(shutil.which("sh"))
        done = self.run_program([BIN / "plumbline", *AUDIT, "--hosts", "up"], PATH=str(self.ssh))
        self.assertEqual(done.returncode, 3)
        self.assertIn("needs GNU parallel", done.stderr)


class Equiv(HostsTest):
    def test_grids_and_ranges_are_as_on_one_machine(self):
        for check in (["--grid", "3"], ["--find-range", "--cases", "100"]):
            run = ["equiv", "textbook", "--op", "orient_2d", "--type", "i32", *check, "--json", "-"]
            self.assertEqual(self.on_hosts(1, "up", *run).stdout, self.tool(1, *run).stdout)


if __name__ == "__main__":
    unittest.main()
