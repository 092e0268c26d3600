"""What the tests of the HTML report share: cases, a small model, and reading pictures out of a page."""

import base64
import json
import math
import re
import struct
from xml.etree import ElementTree

from tool import ToolTest

SEGMENTS = ["textbook", "--op", "segment_test_2d", "--type", "f32", "--cases", "100"]
PLANES = ["textbook", "--op", "plane_point", "--type", "f32", "--cases", "40"]


def case(op, inputs, out):
    return json.dumps({"op": op, "type": "f64", "in": inputs, "out": out}) + "\n"


def skewed(value):
    if isinstance(value, list):
        return [skewed(item) for item in value]
    return value * 1.001 if isinstance(value, float) else value


def tube(rings, around, name="Arm"):
    """Along y, on two joints. The weights of its top ring sum to 0.9."""
    positions, weights, indices = [], [], []
    for ring in range(rings):
        height = ring / (rings - 1)
        for i in range(around):
            angle = 2 * math.pi * i / around
            positions += [0.3 * math.cos(angle), 2 * height, 0.2 * math.sin(angle)]
            weights += [1 - height, 0.9 if height == 1 else height, 0, 0]
            a, b = ring * around + i, ring * around + (i + 1) % around
            indices += [a, b, a + around, b, b + around, a + around] if height < 1 else []

    count = rings * around
    parts = [(struct.pack(f"{3 * count}f", *positions), "VEC3", 5126, count),
             (bytes([0, 1, 0, 0] * count), "VEC4", 5121, count),
             (struct.pack(f"{4 * count}f", *weights), "VEC4", 5126, count),
             (struct.pack(f"{len(indices)}I", *indices), "SCALAR", 5125, len(indices))]
    return json.dumps({
        "asset": {"version": "2.0"},
        "nodes": [{"children": [1]}, {"name": name}, {"mesh": 0, "skin": 0}],
        "skins": [{"joints": [0, 1]}],
        "meshes": [{"name": name, "primitives": [
            {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "indices": 3}]}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()} for data, *_ in parts],
        "bufferViews": [{"buffer": i, "byteLength": len(part[0])} for i, part in enumerate(parts)],
        "accessors": [{"bufferView": i, "type": kind, "componentType": component, "count": n}
                      for i, (_, kind, component, n) in enumerate(parts)]})


class PictureTest(ToolTest):
    def page(self, status, command, *arguments, stdin=""):
        self.tool(status, command, "--json", "r.json", "--html", "r.html", *arguments, stdin=stdin)
        self.result = json.loads(self.read("r.json"))
        return self.read("r.html")

    def wrong_answers_to_every_operation(self):
        lines = []
        for line in self.tool(0, "generate", "--type", "f64", "--cases", "1").stdout.splitlines():
            each = json.loads(line)
            out = {key: skewed(value) for key, value in each.get("out", {}).items()}
            for key, wrong in [("hit", not out.get("hit")), ("sign", 0), ("kind", "invalid"), ("triangles", [])]:
                out = {key: wrong} if key in out and out == each["out"] else out
            lines.append(case(each["op"], each["in"], out))
        return "".join(lines)


def panels(page, kind):
    """Those of the first picture of this kind."""
    figure = re.search(f'(?s)<figure class="{kind}">.*?</figure>', page).group()
    return [ElementTree.fromstring(svg) for svg in re.findall(r"(?s)<svg.*?</svg>", figure)]


def points(panel, style):
    data = "".join(path.get("d") for path in panel.findall(f"path[@class='{style}']"))
    return [(float(x), -float(y)) for x, y in re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", data)]
