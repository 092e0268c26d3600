"""The lines that the pairs' sources mark as at fault, and how the tool's findings compare."""

import dataclasses
import pathlib
import platform
import re
import shlex
from typing import Any

FOLDER = pathlib.Path(__file__).resolve().parent
SUBJECT = FOLDER / "pairs.cpp"
C_SOURCE = FOLDER / "drag.c"

# With these, the tool compiles the subject and its exact build.
ENVIRONMENT = {"LDFLAGS": "-x c " + shlex.quote(str(C_SOURCE))}

MARK = re.compile(r"// blame (\w+): (rounding|threshold|formula)$")

Json = dict[str, Any]


@dataclasses.dataclass
class Pair:
    name: str
    kind: str
    lines: set[tuple[str, int]] = dataclasses.field(default_factory=set)

    @property
    def fragile(self) -> str:
        return f"{self.name}_fragile"

    @property
    def sound(self) -> str:
        return f"{self.name}_sound"

    def is_marked(self, file: str, line: int) -> bool:
        return (pathlib.PurePath(file).name, line) in self.lines


def read_pairs() -> list[Pair]:
    """Those that this processor has."""
    pairs: dict[str, Pair] = {}
    for file in [*sorted(FOLDER.glob("*.hpp")), C_SOURCE]:
        if file.name == "sse.hpp" and platform.machine() != "x86_64":
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if mark := MARK.search(line):
                pairs.setdefault(mark[1], Pair(mark[1], mark[2])).lines.add((file.name, number))
    return list(pairs.values())


def findings_of(result: Json, op: str) -> list[Json]:
    return [finding for finding in result["findings"] if finding["op"] == op]


def first_cause(result: Json, pair: Pair) -> Json:
    """That of the fragile function's first finding. Empty if there is none."""
    findings = findings_of(result, pair.fragile)
    cause: Json = findings[0].get("cause", {}) if findings else {}
    return cause


def has_right_line(result: Json, pair: Pair) -> bool:
    lines = first_cause(result, pair).get("lines")
    return bool(lines and pair.is_marked(lines[0]["file"], lines[0]["line"]))
