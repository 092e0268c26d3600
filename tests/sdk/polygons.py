"""The functions of polygons.cpp."""

import pathlib
import sys

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[2] / "src/sdk/python"))
import plumbline  # noqa: E402


def contains(rings, p):
    inside = False
    for ring in rings:
        for a, b in zip(ring, ring[1:] + ring[:1]):
            left, right = (a[0] - p[0]) * (b[1] - p[1]), (a[1] - p[1]) * (b[0] - p[0])
            inside ^= (a[1] > p[1]) != (b[1] > p[1]) and (left > right if b[1] > a[1] else left < right)
    return inside


subject = plumbline.Subject("mine")
subject.bind("point_in_polygon_2d/right", lambda polygon, p, holes=(): contains([polygon, *holes], p))
subject.bind("point_in_polygon_2d/one_hole", lambda polygon, p, holes=(): contains([polygon, *holes[:1]], p))
subject.bind("polygon_boolean_2d", lambda a, b, operation: [a, [], b] if operation else [])
subject.serve()
