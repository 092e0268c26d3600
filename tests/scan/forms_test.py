"""One scan of forms.hpp: what is reached, what is left out, the roles, and what is blamed."""

import json
import re
import shutil
import unittest

from tool import ROOT, ToolTest

HEADER = ROOT / "tests/scan/forms.hpp"


class Forms(ToolTest):
    def test_a_header_of_every_form(self):
        shutil.copy(HEADER, self.folder)
        done = self.run_program(["plumbline", "scan", "forms.hpp", "--write", "checks.cpp", "--json", "result.json"],
                                CXXFLAGS="-Wall -Wextra -Wshadow -Werror")
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        self.summary = done.stdout
        self.result = json.loads(self.read("result.json"))
        self.scanned = {entry["function"]: entry for entry in self.result["scanned"]}
        for check in (self.check_left_out, self.check_recognised, self.check_roles, self.check_blame,
                      self.check_summary, self.check_audit_agrees):
            with self.subTest(check.__name__):
                check()

    def check_left_out(self):
        reasons = {name: entry["left_out"] for name, entry in self.scanned.items() if "left_out" in entry}
        wanted = {"same": "tolerance", "x_of": "only moves", "named": "std::string", "noisy": "random",
                  "counted": "different answers", "crashing": "crashes", "never_valid": "assertion",
                  "elsewhere": r"\$LDFLAGS: game::elsewhere", "traced": "does I/O", "hooked": "I/O",
                  "strided": "unknown length", "hidden": "does I/O", "set_units": "global variable"}
        self.assertEqual(set(reasons), set(wanted))
        for name, reason in wanted.items():
            self.assertRegex(reasons[name], reason)
        self.assertFalse((self.folder / "scan_did_io").exists())

        rows = {row["function"]: row for row in self.result["results"]}
        self.assertEqual(set(rows), set(self.scanned) - set(wanted))
        for name, row in rows.items():
            self.assertGreater(row["passed"] + row["failed"], row["cases"] / 3, name)
        self.assertEqual(rows["in_double"]["type"], "f64")
        for name in ("checked_root", "strict_root"):
            self.assertGreater(rows[name]["skipped"], 0)

    def check_recognised(self):
        known = {name: entry["op"] for name, entry in self.scanned.items() if "label" in entry}
        self.assertEqual(known, {"turn_of": "quat_from_axis_angle", "quat_multiply": "quat_multiply",
                                 "pick": "ray_sphere_3d", "Vector::normalized": "normalize_3d",
                                 "angle_between": "angle_between_3d", "sound_angle": "angle_between_3d",
                                 "any_perpendicular": "basis_3d", "closest_on_segment": "closest_point_segment_3d"})

    def check_roles(self):
        def roles(op):
            check = re.search(rf'check\("{op}",.*?\n      }},\n(.*?);\n', self.read("checks.cpp"), re.DOTALL)[1]
            return re.findall(r'pl::(\w+)\("', check)

        self.assertEqual(roles("mirrored"), ["offset", "unit"])
        self.assertEqual(roles("shrunk"), ["point", "point", "length", "parameter"])
        self.assertEqual(roles("sound_sine"), ["direction", "direction"])
        self.assertEqual(roles("perimeter"), ["point"] * 4)
        self.assertEqual(roles("height_of"), ["point"])
        self.assertEqual(roles("add_arrays"), ["offset", "offset"])
        self.assertIn("pl::Vec3<float> a, pl::Vec3<float> b", self.read("checks.cpp").split('"coincide"')[1][:80])
        self.assertEqual(roles("halve"), ["offset"])

    def check_blame(self):
        lines = HEADER.read_text().splitlines()
        marked = ["angle_between", "double_angle", "closest_on_segment", "pick", "shoelace", "from_rotation_vector"]
        blamed = {}
        for finding in self.result["findings"]:
            places = finding.get("cause", {}).get("lines", [])
            blamed.setdefault(finding["function"], []).extend(lines[place["line"] - 1] for place in places[:1])
        self.assertEqual(set(blamed), {"any_perpendicular", "quat_multiply", *marked})
        for name in marked:
            self.assertTrue(any("// fault" in line for line in blamed[name]), blamed[name])
        self.assert_replays(self.result["findings"][0])

    def check_summary(self):
        self.assertLessEqual(len(self.summary.splitlines()), 50)
        self.assertIn(f"Tried {len(self.result['results'])} of {len(self.result['scanned'])} functions", self.summary)
        self.assertRegex(self.summary, r" 1\. quat_multiply ")
        self.assertIn("8 functions are fragile", self.summary)
        self.assertEqual(self.tool(1, "report", "result.json").stdout, self.summary)

    def check_audit_agrees(self):
        done = self.run_program(["plumbline", "audit", "checks.cpp", "--cases", "5000", "--json", "-"],
                                CXXFLAGS="-Wall -Wextra -Wshadow -Werror")
        self.assertEqual([finding["id"] for finding in json.loads(done.stdout)["findings"]],
                         [finding["id"] for finding in self.result["findings"]])


if __name__ == "__main__":
    unittest.main()
