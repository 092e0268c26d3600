"""scripts/tidy.py BUILD [FILE...]: clang-tidy on these files, or on all that BUILD compiles."""

import concurrent.futures
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys

# It does not search the system's headers, which makes it three times as fast as version 14.
FAST = "clang-tidy-22"
PLAIN = "clang-tidy"

# Newer versions give the first two for Google Benchmark and libstdc++ 12. The builds check both.
SILENCED = ["c2y-extensions", "deprecated-declarations", "unknown-warning-option"]

# Newer versions extend this check from constructors to `T member{};`. Without those braces g++
# warns of every aggregate that leaves the member out.
REDUNDANT_INIT = re.compile(r"\[readability-redundant-member-init\]\n(?!.*\{\};( *//.*)?\n)")


def run(program: str, build: str, file: str) -> subprocess.CompletedProcess[str]:
    flags = [f"--extra-arg=-Wno-{warning}" for warning in SILENCED]
    return subprocess.run([program, "-quiet", "-p", build, *flags, file], check=False, text=True,
                          errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def complaints(build: str, file: str) -> str:
    done = run(FAST, build, file) if shutil.which(FAST) else None

    # It cannot compile parts of Boost 1.74.
    if done is None or "[clang-diagnostic-error]" in done.stdout:
        done = run(PLAIN, build, file)
    if done.returncode == 0 and not REDUNDANT_INIT.search(done.stdout):
        return ""

    messages = re.split(r"(?m)^(?=\S+: (?:warning|error): )", done.stdout)
    return f"{file} failed:\n" + "".join(
        message for message in messages
        if "[readability-redundant-member-init]" not in message or REDUNDANT_INIT.search(message))


def main(build: str, *files: str) -> int:
    if not files:
        commands = json.loads((pathlib.Path(build) / "compile_commands.json").read_text())
        files = tuple(sorted({command["file"] for command in commands}))

    failed = False
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for text in pool.map(lambda file: complaints(build, file), files):
            print(text, end="", flush=True)
            failed = failed or bool(text)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
