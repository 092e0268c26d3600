"""One case can be hours of work. The tool refuses it, or can be stopped in the middle of it."""

import json
import math
import signal
import subprocess
import unittest

from tool import BIN, ToolTest

STILL = [[float(i == j) for j in range(4)] for i in range(4)]


def chain(joints, angle=0.1):
    bone = [[math.cos(angle), -math.sin(angle), 0, 1], [math.sin(angle), math.cos(angle), 0, 0], *STILL[2:]]
    return json.dumps({"op": "skin_palette", "type": "f64", "in": {
        "locals": [bone] * joints, "parents": list(range(-1, joints - 1)), "inverse_binds": [STILL] * joints}}) + "\n"


class LargeCases(ToolTest):
    def test_a_long_chain_is_still_judged_to_its_last_digit(self):
        line = json.loads(chain(300))
        line["out"] = json.loads(self.tool(0, "eval", stdin=chain(300)).stdout)["out"]
        self.assertEqual(self.audit(0, "--input", "-", stdin=json.dumps(line))["results"][0]["passed"], 1)

        # Python rounds a quotient of integers correctly.
        line = json.loads(chain(300))
        line["in"]["locals"] = [[[1.1, 0, 0, 0], *STILL[1:]]] * 300
        palette = json.loads(self.tool(0, "eval", "oracle", stdin=json.dumps(line)).stdout)["out"]["palette"]
        numerator, denominator = (1.1).as_integer_ratio()
        self.assertEqual([matrix[0][0] for matrix in palette], [numerator**n / denominator**n for n in range(1, 301)])

    def test_a_signal_ends_a_long_case_and_keeps_the_result_so_far(self):
        # The subject says when the long case has reached it. Judging its wrong answer takes hours.
        function = ("lambda locals, **_: (len(locals) > 1 and print(file=open('reached', 'w'), flush=True))"
                    f" or [{STILL}] * len(locals)")
        (self.folder / "cases").write_text(chain(1) + chain(5000))
        subprocess.run(["mkfifo", self.folder / "reached"], check=True)
        with subprocess.Popen([BIN / "plumbline", "audit", "--input", "cases", "--timeout", "60", "--json", "-",
                               *self.bound("skin_palette", function)],
                              cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as tool:
            try:
                self.read("reached")
                with self.assertRaises(subprocess.TimeoutExpired):
                    tool.wait(0.3)
                tool.send_signal(signal.SIGTERM)
                result = json.loads(tool.communicate(timeout=60)[0])
            finally:
                tool.kill()
        self.assertEqual((tool.returncode, result["error"]), (3, "interrupted"))
        self.assertEqual((result["results"][0]["failed"], len(result["findings"])), (1, 1))

    def test_fabrik_has_a_limit_on_its_work(self):
        def case(iterations):
            return json.dumps({"op": "fabrik", "type": "f64", "in": {
                "root": [0, 0], "lengths": [1, 1, 1], "target": [1, 1], "iterations": iterations, "tolerance": 1e-3}})

        self.tool(0, "eval", stdin=case(2_500_000))
        for iterations in (2_500_001, 2**31 - 1):
            self.assertRegex(self.tool(2, "audit", "--input", "-", stdin=case(iterations)).stderr,
                             "in.iterations: .* limit of 10,000,000")


if __name__ == "__main__":
    unittest.main()
