"""Makes Python code a subject of `plumbline audit -- python3 mine.py`.

    subject = plumbline.Subject("mine")
    subject.bind("segment_test_2d", lambda p1, p2, q1, q2: crosses(p1, p2, q1, q2))
    subject.serve()
"""

from __future__ import annotations

import json
import math
import os
import sys
from typing import Any, Callable, Sequence

__all__ = ["Decline", "Subject"]

# From the import on, what the program prints goes to standard error, away from the replies.
_replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)

# The output that a bare result stands for, where it is not `point`. The first prefix counts.
_MAIN_OUTPUTS = {
    "orient_": "sign",
    "segment_test_": "hit",
    "quat_rotate": "v",
    "transform_": "v",
    "quat_to_matrix": "matrix",
    "affine_compose_": "matrix",
    "matrix_": "matrix",
    "quat_to_euler": "angles",
    "quat_": "q",
    "ray_triangle_": "t",
    "ray_box_": "t_enter",
    "ray_sphere_": "t",
    "polytope_corners": "corners",
    "kdop_corners": "corners",
}
_INTEGER_INPUTS = ("k", "iterations", "parents")


class Decline(Exception):
    """Raise it, with the reason, to skip a case."""


class Subject:
    """`assumes_unit` asks for directions and normals of unit length. `version` is for the report."""

    def __init__(self, name: str, assumes_unit: bool = False, version: str = "") -> None:
        self._ops: dict[str, list[str]] = {}
        self._functions: dict[tuple[str, str], Callable[..., Any]] = {}
        self._greeting = {
            "plumbline": 1, "name": name, "version": version, "assumes_unit": assumes_unit}

    def bind(self, op: str, function: Callable[..., Any], types: Sequence[str] = ("f64",)) -> None:
        """`function` takes the inputs as keywords, named as `plumbline ops` lists them.

        It returns a dict of outputs, only the main output, or None for no result.
        Write `op` as "operation/name" to bind several functions to one operation.
        """
        self._ops.setdefault(op, []).extend(types)
        self._functions.update({(op, scalar): function for scalar in types})

    def serve(self) -> None:
        """Answers cases until standard input ends."""
        _send({**self._greeting, "ops": self._ops})
        for line in sys.stdin:
            case = json.loads(line)
            _send({"id": case["id"], **self._reply(case)})

    def _reply(self, case: dict[str, Any]) -> dict[str, Any]:
        op = case["op"] + ("/" + case["function"] if "function" in case else "")
        try:
            result = self._functions[op, case["type"]](**_arguments(case))
            return {"out": _encoded(_outputs(case["op"], result))}
        except Decline as reason:
            return {"skip": str(reason)}
        except Exception as error:
            return {"crash": f"threw {type(error).__name__}: {error}"}


def _send(message: dict[str, Any]) -> None:
    print(json.dumps(message), file=_replies, flush=True)


def _arguments(case: dict[str, Any]) -> dict[str, Any]:
    integers = case["type"].startswith("i")
    indices = _INTEGER_INPUTS + (("joints",) if case["op"] == "skin_vertex" else ())
    return {
        name: _decoded(value, int if integers or name in indices else float)
        for name, value in case["in"].items()
    }


def _decoded(value: Any, number: Callable[[Any], Any]) -> Any:
    if isinstance(value, list):
        return [_decoded(part, number) for part in value]
    return value if isinstance(value, bool) else number(value)


def _outputs(op: str, result: Any) -> dict[str, Any]:
    if isinstance(result, dict):
        return result

    main = next((name for start, name in _MAIN_OUTPUTS.items() if op.startswith(start)), "point")
    if main == "sign":
        return {"sign": int(result > 0) - int(result < 0)}
    if main == "hit":
        return {"hit": bool(result)}
    result = _encoded(result)
    if result is None or result is False:
        return {"kind": "none"}
    if main in ("t", "t_enter"):
        kind = "point" if op == "ray_triangle_3d" else "hit"
        return {"kind": kind} if result is True else {"kind": kind, main: result}
    return {"kind": "point", "point": result} if main == "point" else {main: result}


def _encoded(value: Any) -> Any:
    if hasattr(value, "tolist"):  # A NumPy array or scalar.
        value = value.tolist()
    if isinstance(value, dict):
        return {name: _encoded(part) for name, part in value.items() if part is not None}
    if isinstance(value, (list, tuple)):
        return [_encoded(part) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value
