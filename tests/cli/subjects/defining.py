"""A subject that defines operations, in the plain protocol: defining.py [DEFINITIONS as JSON]"""

import json
import math
import os
import sys

DEFINITIONS = [
    {"name": "unit_normal", "summary": "The normal of a triangle.",
     "in": [{"name": name, "role": "point", "shape": [3]} for name in "abc"],
     "out": [{"name": "normal", "role": "axis", "shape": [3]}]},
    {"name": "pick_point", "summary": "The point that is a share of the way through a list.",
     "in": [{"name": "points", "role": "point", "shape": [[1, 100], 2]},
            {"name": "share", "role": "parameter", "range": [0, 1]}],
     "out": [{"name": "point", "role": "point", "shape": [2]}]},
]
CENTER = {"name": "CenterOf",
          "in": [{"name": "outline", "role": "point", "shape": [[3, 100], 2], "polygon": True}],
          "out": [{"name": "center", "role": "numbers", "shape": [2]},
                  {"name": "left", "role": "flag", "shape": [[0, 100]]},
                  {"name": "area", "role": "parameter"}]}


def unit_normal(a, b, c):
    u, v = ([q - p for p, q in zip(a, end)] for end in (b, c))
    normal = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
    length = math.hypot(*normal)
    return {"normal": [x / length if length else "nan" for x in normal]}


def pick_point(points, share):
    if int(share * len(points)) == len(points):
        os._exit(9)
    return {"point": points[int(share * len(points))]}


def center_of(outline):
    center = [sum(axis) / len(outline) for axis in zip(*outline)]
    return {"center": center, "left": [x < center[0] for x, _ in outline], "area": "nan" if len(outline) > 5 else 1}


def decoded(value):
    return [decoded(part) for part in value] if isinstance(value, list) else float(value)


def serve(definitions):
    functions = {"unit_normal": unit_normal, "pick_point": pick_point, "CenterOf": center_of,
                 "orient_2d": lambda **_: {"sign": 1}}
    ops = {name: ["f64"] for name in functions if name == "orient_2d" or any(d["name"] == name for d in definitions)}
    print(json.dumps({"plumbline": 1, "name": "mine", "defines": definitions, "ops": ops}), flush=True)
    for line in sys.stdin:
        case = json.loads(line)
        out = functions[case["op"]](**{name: decoded(value) for name, value in case["in"].items()})
        print(json.dumps({"id": case["id"], "out": out}), flush=True)


if __name__ == "__main__":
    serve(json.loads(sys.argv[1]) if sys.argv[1:] else DEFINITIONS)
