"""exact_run.py TOOL: how fast the exact run judges, its memory, and the time to a first finding.

A rate is of cases that got a verdict, over the processor time of the tool, the subject and its exact build
together. The time of a run with one case, which is that of starting, is left out.
"""

import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time

FOLDER = pathlib.Path(__file__).resolve().parent
SUBJECT = FOLDER / "own_subject.cpp"
EXAMPLE = FOLDER.parents[1] / "src/sdk/examples/any_function.cpp"

TARGET_RATE = 50_000
TARGET_SECONDS = 15


def peak_of(pid: int) -> int:
    """The peak KiB of a process and of all that it has running, summed. 0 once one has gone."""
    try:
        status = pathlib.Path(f"/proc/{pid}/status").read_text()
        children = [int(child) for file in pathlib.Path(f"/proc/{pid}/task").glob("*/children")
                    for child in file.read_text().split()]
    except OSError:
        return 0
    peak = re.search(r"VmHWM:\s+(\d+)", status)
    return int(peak[1]) + sum(map(peak_of, children)) if peak else 0


def audit(tool: str, *arguments: str) -> tuple[int, float, int]:
    """The cases judged, the processor's seconds, and the peak KiB near the end, with no compiler."""
    with tempfile.NamedTemporaryFile() as file:
        pid = os.spawnv(os.P_NOWAIT, "/bin/sh", ["sh", "-c", 'exec "$@" >/dev/null', "sh", tool, "audit",
                                                 "--json", file.name, *arguments])
        peaks = []
        while (ended := os.wait4(pid, os.WNOHANG))[0] == 0:
            peaks.append(peak_of(pid))
            time.sleep(0.05)
        result = json.loads(pathlib.Path(file.name).read_text())
    judged = sum(row["passed"] + row["excused"] + row["failed"] for row in result["results"])
    return judged, ended[2].ru_utime + ended[2].ru_stime, max(peaks[-8:])


def print_rates(tool: str) -> None:
    audit(tool, str(SUBJECT), "--cases", "1")
    print(f"{'function':10}{'cases/s':>10}{'of target':>11}{'MiB at 2e5':>12}{'at 1e6':>8}")
    for op in ("curve", "swing", "push"):
        start, short, long = (audit(tool, str(SUBJECT), "--op", op, "--jobs", "1", "--cases", cases)
                              for cases in ("1", "2e5", "1e6"))
        rate = long[0] / (long[1] - start[1])
        print(f"{op:10}{rate:10.0f}{rate / TARGET_RATE:11.2f}{short[2] / 1024:12.0f}{long[2] / 1024:8.0f}")


def print_first_finding(tool: str) -> None:
    with tempfile.TemporaryDirectory() as cache:
        start = time.monotonic()
        done = subprocess.run([tool, "audit", str(EXAMPLE)], capture_output=True, check=False,
                              env={**os.environ, "XDG_CACHE_HOME": cache})
        seconds = time.monotonic() - start
    assert done.returncode == 1, done.stderr
    print(f"The README's check, from an empty cache: {seconds:.1f} s (target {TARGET_SECONDS})")


if __name__ == "__main__":
    print_rates(sys.argv[1])
    print_first_finding(sys.argv[1])
