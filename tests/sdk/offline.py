"""A subject with each way in which a call can end. offline.cpp and offline.mjs do the same."""

import math
import os
import pathlib
import sys

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[2] / "src/sdk/python"))
import plumbline  # noqa: E402


def turn(a, b, c):
    (ax, ay), (bx, by), (cx, cy) = (map(float, point) for point in (a, b, c))
    return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)


def rotation(axis, angle):
    """It is right only for an axis of unit length."""
    return [x * math.sin(angle / 2) for x in axis] + [math.cos(angle / 2)]


def shoot(o, d, a, b, c):
    """The side of each edge is rounded in its own way, so it leaks."""
    def side(p, q):
        return sum(d[i] * ((p[j] - o[j]) * (q[k] - p[k]) - (p[k] - o[k]) * (q[j] - p[j]))
                   for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1)))

    sides = [side(a, b), side(b, c), side(c, a)]
    return {"kind": "point" if min(sides) >= 0 or max(sides) <= 0 else "none"}


def curve(p0, t, **_):
    if t == 2:
        raise plumbline.Decline('past the "end"\n')
    if t == 3:
        raise ValueError("no curve \xe9")
    if t == 4:
        os._exit(7)
    return [0] * 4 if t == 5 else p0


subject = plumbline.Subject("mine", assumes_unit=True, version="1.4")
subject.bind("orient_2d", turn, ["f64", "i64"])
subject.bind("orient_2d/fast", lambda **points: 1 if turn(**points) > 0 else -1)
subject.bind("quat_from_axis_angle", rotation)
subject.bind("bezier_cubic", curve, ["f32"])
subject.bind("ray_triangle_3d", shoot)
subject.bind("ray_triangle_3d/again", shoot)
subject.serve()
