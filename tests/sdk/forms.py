"""A function of every form that the module takes. forms.mjs gives the same answers."""

from __future__ import annotations

import plumbline


def curve(p0: list[float], p3: list[float], t: float, **_: object) -> dict[str, list[float]]:
    print("a stray line", flush=True)
    if t > 1:
        raise plumbline.Decline("past the end")
    if t < 0:
        raise ValueError("before the start")
    return {"point": p0, "derivative": p3}


subject = plumbline.Subject("forms", assumes_unit=True)
subject.bind("segment_test_2d", lambda p1, **_: p1[0] == 2**63 - 2, ["i64"])
subject.bind("line_intersect_2d/first", lambda o1, **_: o1)
subject.bind("line_intersect_2d/never", lambda **_: None)
subject.bind("quat_multiply", lambda a, b: tuple(b), ["f32"])
subject.bind("ray_triangle_3d", lambda o, **_: o[0] > 0)
subject.bind("ray_box_3d", lambda o, **_: None if o[0] < 0 else o[0])
subject.bind("bezier_cubic", curve)
subject.serve()
