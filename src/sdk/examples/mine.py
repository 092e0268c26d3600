"""PYTHONPATH=src/sdk/python plumbline audit -- python3 src/sdk/examples/mine.py"""

from __future__ import annotations

import plumbline


def turn(a: list[float], b: list[float], c: list[float]) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def crosses(a: list[float], b: list[float], c: list[float], d: list[float]) -> bool:
    """The usual test, with the usual fault: segments that only touch do not count."""
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


subject = plumbline.Subject("mine")
subject.bind("orient_2d", turn)
subject.bind("segment_test_2d", lambda p1, p2, q1, q2: crosses(p1, p2, q1, q2))
subject.serve()
