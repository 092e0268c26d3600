"""A subject with one ray test: rays.py FUNCTION [CONVENTION...]. All but the plain one are exact."""

import math
import pathlib
import sys
from fractions import Fraction

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[2] / "src/sdk/python"))
import plumbline


def minus(a, b):
    return [x - y for x, y in zip(a, b)]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def exactly(*vectors):
    return [[Fraction(x) for x in vector] for vector in vectors]


def plain_triangle(o, d, a, b, c):
    ab, ac, start = minus(b, a), minus(c, a), minus(o, a)
    determinant = dot(ab, cross(d, ac))
    if determinant == 0:
        return None
    u = dot(start, cross(d, ac)) / determinant
    v = dot(d, cross(start, ab)) / determinant
    t = dot(ac, cross(start, ab)) / determinant
    return t if u >= 0 and v >= 0 and u + v <= 1 and t >= 0 else None


def triangle(side=0, owns=lambda edge: True):
    """`owns` says whether an edge belongs to the triangle, given its direction as the ray sees it."""
    def hit(o, d, a, b, c):
        o, d, a, b, c = exactly(o, d, a, b, c)
        normal = cross(minus(b, a), minus(c, a))
        slope = dot(normal, d)
        if slope == 0 or slope * side > 0:
            return None
        for p, q in ((a, b), (b, c), (c, a)):
            weight = dot(d, cross(minus(p, o), minus(q, o))) / slope
            if weight < 0 or (weight == 0 and not owns([x / slope for x in cross(d, minus(q, p))])):
                return None
        t = dot(normal, minus(a, o)) / slope
        return float(t) if t >= 0 else None
    return hit


def solid(span, inside, touches=True):
    """`span` gives where the ray's line enters and leaves, and `inside` the t from within."""
    def hit(**shape):
        ends = span(**shape)
        if ends is None or ends[1] < 0 or (not touches and ends[2]):
            return None
        t = ends[0] if ends[0] >= 0 else inside(*ends[:2])
        return None if t is None else float(t)
    return hit


def sphere(o, d, center, radius, least=0):
    o, d, center = exactly(o, d, center)
    start = minus(o, center)
    a, b, c = dot(d, d), dot(d, start), dot(start, start) - Fraction(radius) ** 2
    if b * b < a * c or radius < least:
        return None
    far = -b - math.copysign(math.sqrt(b * b - a * c), b)
    return (*sorted([far / a, c / far if far else 0]), b * b == a * c)


def box(**shape):
    o, d, low, high = exactly(*(shape[name] for name in ("o", "d", "min", "max")))
    if any(d[i] == 0 and not low[i] <= o[i] <= high[i] for i in range(3)):
        return None
    slabs = [sorted([(low[i] - o[i]) / d[i], (high[i] - o[i]) / d[i]]) for i in range(3) if d[i]]
    enter, leave = max(slab[0] for slab in slabs), min(slab[1] for slab in slabs)
    in_a_face = any(d[i] == 0 and o[i] in (low[i], high[i]) for i in range(3))
    return (enter, leave, in_a_face or max(enter, 0) == leave) if enter <= leave else None


FUNCTIONS = {
    "plain_triangle": plain_triangle,
    "front_triangle": triangle(side=1),
    "back_triangle": triangle(side=-1),
    "open_triangle": triangle(owns=lambda edge: False),
    "half_open_triangle": triangle(owns=lambda edge: edge > [0, 0, 0]),
    "blind_triangle": lambda **shape: None,
    "sphere_zero": solid(sphere, lambda enter, leave: 0),
    "sphere_zero_with_epsilon": solid(lambda **shape: sphere(**shape, least=1e-3), lambda enter, leave: 0),
    "sphere_negative": solid(sphere, lambda enter, leave: enter),
    "sphere_outside": solid(sphere, lambda enter, leave: None),
    "sphere_open": solid(sphere, lambda enter, leave: leave, touches=False),
    "box_exit": solid(box, lambda enter, leave: leave),
    "box_negative": solid(box, lambda enter, leave: enter),
    "box_outside": solid(box, lambda enter, leave: None),
    "box_open": solid(box, lambda enter, leave: 0, touches=False),
}

name, *conventions = sys.argv[1:]
op = next(f"ray_{shape}_3d" for shape in ("triangle", "sphere", "box") if shape in name)
subject = plumbline.Subject("rays")
subject.bind(op, FUNCTIONS[name])
for convention in conventions:
    subject.convention(op, convention)
subject.serve()
