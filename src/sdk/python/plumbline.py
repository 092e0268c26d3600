"""Makes Python code a subject of `plumbline audit -- python3 mine.py`.

    subject = plumbline.Subject("mine")
    subject.bind("segment_test_2d", lambda p1, p2, q1, q2: crosses(p1, p2, q1, q2))
    subject.serve()
"""

from __future__ import annotations

import inspect
import itertools
import json
import math
import numbers
import os
import sys
from typing import IO, Any, Callable, Iterator, Sequence

__all__ = ["Decline", "Subject"]

# From the import on, what the program prints goes to standard error, away from the replies.
_replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)

_COMPONENTS = ("x", "y", "z", "w")


class Decline(Exception):
    """Raise it, with the reason, to skip a case."""


class _Unusable(Exception):
    """A result that stands for none of the outputs."""


class _BadFile(Exception):
    """A file of cases or of answers that cannot be used."""


class Subject:
    """`assumes_unit` asks for directions and normals of unit length. `version` is for the report."""

    def __init__(self, name: str, assumes_unit: bool = False, version: str = "") -> None:
        self._ops: dict[str, list[str]] = {}
        self._functions: dict[tuple[str, str], Callable[..., Any]] = {}
        self._signatures: dict[str, dict[str, Any]] = {}
        self._conventions: dict[str, list[str]] = {}
        self._greeting = {"plumbline": 1, "name": name, "version": version, "assumes_unit": assumes_unit,
                          "wants_signatures": True, "conventions": self._conventions}

    def bind(self, op: str, function: Callable[..., Any], types: Sequence[str] = ("f64",)) -> None:
        """`function` takes the inputs as keywords, named as `plumbline ops` lists them.

        It returns a dict of outputs, only the main output, or None for no result. A vector may be a list,
        a NumPy array, or an object with x, y, z and w. If the function has no parameter for an optional
        input, such as `holes`, the cases that have that input are declined.
        Write `op` as "operation/name" to bind several functions to one operation.
        """
        self._ops.setdefault(op, []).extend(types)
        self._functions.update({(op, scalar): function for scalar in types})

    def convention(self, op: str, convention: str) -> None:
        """Declares that the function bound as `op` follows another convention, such as "one_sided"."""
        self._conventions.setdefault(op, []).append(convention)

    def serve(self) -> None:
        """Answers cases until standard input ends, or those of `--plumbline-answer CASES ANSWERS`."""
        for at, option in enumerate(sys.argv):
            if option in ("--plumbline-answer", "--plumbline-resume"):
                try:
                    return self._answer_file(option, sys.argv[at + 1:at + 3])
                except (_BadFile, OSError) as error:
                    print(error, file=sys.stderr)
                    sys.exit(2)

        _send({**self._greeting, "ops": self._ops})
        for line in sys.stdin:
            message = json.loads(line)
            if "signatures" in message:
                self._signatures = message["signatures"]
            else:
                _send({"id": message["id"], **self._reply(message)})

    def _answer_file(self, option: str, paths: list[str]) -> None:
        if len(paths) != 2:
            raise _BadFile(f"expected {option} CASES ANSWERS")
        cases = _cases_in(paths[0])
        first = next(cases, None)
        if first is None:
            raise _BadFile(f"{paths[0]} has no cases")

        with _open_answers(paths[1], resume=option == "--plumbline-resume") as answers:
            _add_line(answers, json.dumps({**self._greeting, "ops": self._ops}))
            unbound = sum(not self._answer_case(case, answers) and "plumbline_neighbour" not in case
                          for case in itertools.chain([first], cases))
            _add_line(answers, json.dumps({"end": True, "unbound": unbound}))

    def _answer_case(self, case: dict[str, Any], answers: IO[bytes]) -> bool:
        """False if no function is bound for it."""
        self._signatures[case["op"]] = case["offline"]["signature"]
        inputs = case["offline"].get("unit_in", case["in"]) if self._greeting["assumes_unit"] else case["in"]

        bound = False
        for key, scalar in self._functions:
            op, _, name = key.partition("/")
            if (op, scalar) == (case["op"], case["type"]) and (not name or case.get("function", name) == name):
                # Only these are copied, so that an `out` of the case cannot pass for an answer.
                call = {m: case[m] for m in ("id", "note", "plumbline_neighbour", "op", "type") if m in case}
                call.update({"function": name, "in": inputs} if name else {"in": inputs})
                _add_line(answers, json.dumps(call)[:-1] + ", ", lambda: json.dumps(self._reply(call))[1:])
                bound = True
        return bound

    def _reply(self, case: dict[str, Any]) -> dict[str, Any]:
        op = case["op"] + ("/" + case["function"] if "function" in case else "")
        signature = self._signatures[case["op"]]
        try:
            function = self._functions[op, case["type"]]
            for name in signature.get("optional", ()):
                if name in case["in"] and not _takes(function, name):
                    raise Decline(f"the function takes no {name}")
            result = function(**_arguments(case, signature))
            return {"out": _outputs(result, signature)}
        except Decline as reason:
            return {"skip": str(reason)}
        except _Unusable as what:
            return {"unusable": str(what)}
        except Exception as error:
            return {"crash": f"threw {type(error).__name__}: {error}"}


def _send(message: dict[str, Any]) -> None:
    print(json.dumps(message), file=_replies, flush=True)


def _cases_in(path: str) -> Iterator[dict[str, Any]]:
    with open(path, encoding="utf-8", errors="replace") as file:
        for number, text in enumerate(file, 1):
            line = text.strip("\ufeff \t\n")
            if not line:
                continue
            try:
                case = json.loads(line)
                prepared = "signature" in case["offline"] and {"op", "type", "in"} <= case.keys()
            except (ValueError, KeyError, TypeError):
                prepared = False
            if not prepared:
                raise _BadFile(f"{path}:{number}: expected a case as `plumbline generate --offline` writes it, "
                               f"found {json.dumps(line[:60])}")
            yield case


def _open_answers(path: str, resume: bool) -> IO[bytes]:
    # No file of cases starts so. This protects the cases under any other name, too.
    greeting = b'{"plumbline":'
    if os.path.exists(path):
        with open(path, "rb") as old:
            if old.read(len(greeting)) not in (b"", greeting):
                raise _BadFile(f"{path} is not a file of answers, so it is left alone; choose another name")
    return open(path, "r+b" if resume else "w+b")


def _add_line(answers: IO[bytes], head: str, call: Callable[[], str] | None = None) -> None:
    """Unless the run that is being resumed wrote it. It ends with what `call` returns.

    While `call` runs, the line says that it crashed, so the file is true however the program ends.
    """
    old = answers.readline()
    if old and not (old.startswith(head.encode()) and old.endswith(b"\n")):
        raise _BadFile(f"{answers.name} is cut short, or is of other cases or another program; "
                       "use --plumbline-answer")
    if old:
        return

    crash = '"crash": "the program ended or was stopped during this case"}' if call else ""
    answers.write(f"{head}{crash}\n".encode())
    answers.flush()
    if call:
        ending = call().ljust(len(crash))
        answers.seek(-len(crash) - 1, os.SEEK_CUR)
        answers.write(f"{ending}\n".encode())
        answers.flush()


def _takes(function: Callable[..., Any], keyword: str) -> bool:
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:  # A compiled function may not say.
        return True
    return keyword in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values())


def _arguments(case: dict[str, Any], signature: dict[str, Any]) -> dict[str, Any]:
    integers = case["type"].startswith("i")
    return {
        name: _decoded(value, int if integers or name in signature["integers"] else float)
        for name, value in case["in"].items()
    }


def _decoded(value: Any, number: Callable[[Any], Any]) -> Any:
    if isinstance(value, list):
        return [_decoded(part, number) for part in value]
    return value if isinstance(value, bool) else number(value)


def _is_outputs(result: Any, signature: dict[str, Any]) -> bool:
    """A dict is, unless it is one vector with its components by name."""
    if not isinstance(result, dict):
        return False
    return signature.get("form") != "array" or "x" not in result or not result.keys().isdisjoint(signature["outputs"])


def _outputs(result: Any, signature: dict[str, Any]) -> Any:
    main, form, kind = signature.get("main"), signature.get("form"), signature.get("kind")
    if _is_outputs(result, signature):
        return _encoded(result)
    if form == "flag":
        return {main: bool(result)}
    if form == "sign" and result is not None:
        return {main: "nan" if result != result else int(result > 0) - int(result < 0)}

    result = _encoded(result)
    if "if_true" in signature:
        return {"kind": _kind_of(result, signature)}
    if (result is None or result is False) and "kind" in signature["outputs"]:
        return {"kind": "none"}
    if result is True and form == "number" and kind:
        return {"kind": kind}
    if result is None or isinstance(result, bool) or not main:
        raise _Unusable(repr(result))
    return {"kind": kind, main: result} if kind else {main: result}


def _kind_of(result: Any, signature: dict[str, Any]) -> Any:
    """For an operation whose kind is its whole answer. Libraries differ in what a number means."""
    if result is None or isinstance(result, bool):
        return signature["if_true" if result else "if_false"]
    if not isinstance(result, str):
        raise _Unusable(repr(result))
    return result


def _encoded(value: Any) -> Any:
    """As JSON can hold it."""
    if hasattr(value, "tolist"):  # A NumPy array or scalar.
        value = value.tolist()
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, dict):
        return {name: _encoded(part) for name, part in value.items() if part is not None}
    if isinstance(value, (list, tuple)):
        return [_encoded(part) for part in value]
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else str(float(value))
    if hasattr(value, "x"):
        return {name: _encoded(getattr(value, name)) for name in _COMPONENTS if hasattr(value, name)}
    raise _Unusable(repr(value))
