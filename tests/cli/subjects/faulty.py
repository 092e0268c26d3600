"""A subject for the tests, with the faults that its arguments name: faulty.py NAME FAULT..."""

import os
import pathlib
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[3] / "src/sdk/python"))
import plumbline  # noqa: E402

NAME, *FAULTS = sys.argv[1:]


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def orient(a, b, c):
    if "crash" in FAULTS and a == b:
        print(NAME, file=sys.stderr, flush=True)
        os._exit(7)
    return -turn(a, b, c) if "clockwise" in FAULTS else turn(a, b, c)


def crosses(p1, p2, q1, q2):
    return turn(p1, p2, q1) * turn(p1, p2, q2) < 0 and turn(q1, q2, p1) * turn(q1, q2, p2) < 0


subject = plumbline.Subject(NAME)
subject.bind("orient_2d", orient)
subject.bind("segment_test_2d", crosses)
subject.serve()
