"""Runs clang-tidy. scripts/lint calls it, from the root of the checkout.

  scripts/tidy.py --each     on every file, one at a time
  scripts/tidy.py [COMMIT]   on what a change since COMMIT can affect; without one, on everything
"""

import concurrent.futures
import functools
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

# Reading the headers again for each file takes most of the time. So past this many files, a
# folder's files are read together, as the build compiles them. That hides what is only
# reported for the main file, such as an unused constant or using-declaration. --each finds those.
MOST_ALONE = 30
ALONE, TOGETHER = "build-lint", "build-sanitize"

# A change to one of these can affect every file.
CHECKS = {".clang-tidy", "scripts/tidy.py", "CMakeLists.txt", "CMakePresets.json",
          "src/cmake/compiling.cmake", "src/cmake/dependencies.cmake"}

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)
INCLUDE_FOLDERS = [".", "src", "src/math/include", "src/ops/include", "src/sdk/include"]


def git(*words: str) -> set[str]:
    return set(subprocess.check_output(["git", *words], text=True).split("\0")) - {""}


def changed_since(commit: str) -> set[pathlib.Path] | None:
    """None if every file may be affected."""
    names = git("diff", "-z", "--name-only", commit, "--") | git("ls-files", "-z", "--others", "--exclude-standard")
    paths = {pathlib.Path(name).resolve() for name in names}
    with_new_flags = {source for path in paths if path.name == "CMakeLists.txt" for source in path.parent.rglob("*.cpp")}
    return None if names & CHECKS else paths | with_new_flags


@functools.cache
def included_by(file: pathlib.Path) -> set[pathlib.Path]:
    """Our own files only, and whatever conditions surround the line."""
    paths = (pathlib.Path(folder, name) for name in INCLUDE.findall(file.read_text())
             for folder in [str(file.parent), *INCLUDE_FOLDERS])
    return {path.resolve() for path in paths if path.is_file()}


def read_with(file: pathlib.Path) -> set[pathlib.Path]:
    found, new = {file}, {file}
    while new:
        new = {path for reader in new for path in included_by(reader)} - found
        found |= new
    return found


def affected(build: str, changed: set[pathlib.Path] | None) -> list[str]:
    commands = json.loads((pathlib.Path(build) / "compile_commands.json").read_text())
    files = sorted({command["file"] for command in commands})
    return [file for file in files if changed is None or changed & read_with(pathlib.Path(file).resolve())]


def run(program: str, build: str, file: str) -> subprocess.CompletedProcess[str]:
    flags = [f"--extra-arg=-Wno-{warning}" for warning in SILENCED]
    flags += ["--config-file=.clang-tidy"] + ["--checks=-bugprone-suspicious-include"] * (build == TOGETHER)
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


def main(choice: str = "") -> int:
    changed = None if choice in ("", "--each") else changed_since(choice)
    alone = affected(ALONE, changed)
    build = ALONE if choice == "--each" or len(alone) <= MOST_ALONE else TOGETHER
    files = affected(build, changed)
    print(f"clang-tidy: {len(alone)} files", flush=True)

    failed = False
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for text in pool.map(lambda file: complaints(build, file), files):
            print(text, end="", flush=True)
            failed = failed or bool(text)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) <= 2 else __doc__)
