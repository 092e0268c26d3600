"""NumPy's arrays and scalars as the results of a Python subject."""

import json
import os
import subprocess
import sys
import unittest

from tool import ToolTest

# A system's package serves only the system's interpreter.
PYTHONS = [python for python in (sys.executable, "/usr/bin/python3") if os.path.exists(python) and
           subprocess.run([python, "-c", "import numpy"], capture_output=True, check=False).returncode == 0]


@unittest.skipUnless(PYTHONS or os.environ.get("PLUMBLINE_STRICT") == "true", "NumPy is not installed")
class Results(ToolTest):
    def test_each_is_taken_as_its_plain_counterpart(self):
        for op, result, out in (
                ("quat_multiply", "np.array([0.1, -0.0, np.nan, -np.inf], np.float32)",
                 {"q": [0.10000000149011612, "-0", "nan", "-inf"]}),
                ("quat_multiply", "[np.float64(1), np.int8(2), np.longdouble(3), np.array(4.0)]", {"q": [1, 2, 3, 4]}),
                ("quat_to_matrix", "np.arange(9).reshape(3, 3).T", {"matrix": [[0, 3, 6], [1, 4, 7], [2, 5, 8]]}),
                ("orient_2d", "np.float32(-2)", {"sign": -1}),
                ("orient_2d", "np.float64('nan')", {"sign": "nan"}),
                ("orient_2d", "{'sign': np.sign(np.int64(5))}", {"sign": 1}),
                ("segment_test_2d", "np.bool_(True)", {"hit": True}),
                ("segment_test_2d", "{'hit': np.bool_(False)}", {"hit": False}),
                ("ray_sphere_3d", "np.bool_(False)", {"kind": "none"}),
                ("ray_sphere_3d", "np.bool_(True)", {"kind": "hit"}),
                ("ray_sphere_3d", "np.float32(0.5)", {"kind": "hit", "t": 0.5})):
            with self.subTest(result):
                case = self.tool(0, "generate", "--op", op, "--type", "f64", "--cases", "1").stdout
                _, _, *script = self.bound(op, f"lambda np=__import__('numpy'), **_: {result}")
                reply = self.tool(0, "eval", "--", PYTHONS[0], *script, stdin=case).stdout
                self.assertEqual(json.loads(reply), {"id": 1, "out": out})


if __name__ == "__main__":
    unittest.main()
