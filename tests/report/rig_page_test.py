"""The page of a rig: the tables of what each fault affects, and the pictures of its damage."""

import base64
import json
import math
import re
import struct
import unittest
from xml.etree import ElementTree

from pages import PictureTest, panels, points, tube


def with_top_weight(model, weight):
    """The tube's top ring has 0.9 until then."""
    buffer = model["buffers"][2]
    head, data = buffer["uri"].split(",")
    data = base64.b64decode(data).replace(struct.pack("f", 0.9), struct.pack("f", weight))
    buffer["uri"] = f"{head},{base64.b64encode(data).decode()}"
    return model


def tables(page):
    return [[[cell.text or "" for cell in row] for row in ElementTree.fromstring(table).iter("tr")]
            for table in re.findall(r'(?s)<div class="affected">.*?(<table>.*?</table>)', page)]


def height(panel, style):
    return max(y for _, y in points(panel, style)) - min(y for _, y in points(panel, "surface"))


class RigPage(PictureTest):
    def rig(self, model):
        (self.folder / "arm.gltf").write_text(json.dumps(model))
        return self.page(1, "rig", "arm.gltf", "--cases", "2")

    def test_every_bad_vertex_of_every_primitive_has_a_row(self):
        model = json.loads(tube(5, 8, "<i>"))
        model["meshes"][0]["primitives"] *= 2
        first, second = tables(self.rig(model))
        self.assertEqual(first, second)

        rows = [dict(zip(first[0], row)) for row in first[1:]]
        self.assertEqual(sorted(int(row["vertex"]) for row in rows), list(range(32, 40)))
        self.assertEqual({(row["sum"], row["weights"], row["node with most weight"]) for row in rows},
                         {("0.9", "0 0.9 0 0", "1 <i>")})
        self.assertEqual(rows[0]["distance moved (units)"], f"{0.1 * math.hypot(0.3, 2):.3f}")

    def test_a_table_says_what_it_leaves_out(self):
        page = self.rig(json.loads(tube(2, 1100)))
        self.assertEqual(len(tables(page)[0]), 1 + 1000)
        self.assertIn("1000 of 1100 vertices", page)
        self.assertIn("100 affected places are counted but not listed", page)

        self.result["findings"] *= 30
        page = self.page(1, "report", "-", stdin=json.dumps(self.result))
        self.assertIn("The page has no room for more. The JSON result lists 1000.", page)
        self.assertEqual(page.count("no room for more rows or tables"), 1)
        self.assertLess(len(page), 3_000_000)

    def test_light_vertices_are_drawn_where_their_weights_put_them(self):
        stored, repaired, _ = panels(self.rig(json.loads(tube(5, 8))), "mesh")
        self.assertAlmostEqual(height(stored, "vertex") / height(repaired, "vertex sound"), 0.9, 2)
        self.assertEqual(len(points(stored, "surface harmed")), 3 * 16)
        self.assertEqual(points(repaired, "surface harmed"), [])

    def test_slight_damage_is_magnified_and_says_so(self):
        page = self.rig(with_top_weight(json.loads(tube(5, 8)), 0.995))
        stored, repaired, _ = panels(page, "mesh")
        self.assertAlmostEqual(height(stored, "vertex") / height(repaired, "vertex sound"), 0.95, 2)
        self.assertIn("drawn 10 times as large", page)

    def test_triangles_with_a_nan_corner_vanish(self):
        stored, repaired, _ = panels(self.rig(with_top_weight(json.loads(tube(5, 8)), math.nan)), "mesh")
        self.assertEqual([len(points(panel, "surface")) for panel in (stored, repaired)], [3 * 48, 3 * 64])

    def test_a_result_without_lists_or_damage_is_still_drawn(self):
        self.rig(json.loads(tube(5, 8)))
        finding, = self.result["findings"]
        for key in ("affected", "units", "counts", "summary", "fix", "problem"):
            del finding[key]
        del finding["mesh"]["damage"]
        page = self.page(1, "report", "-", stdin=json.dumps(self.result))
        self.assertEqual((tables(page), len(panels(page, "mesh"))), ([], 2))


if __name__ == "__main__":
    unittest.main()
