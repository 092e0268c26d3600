"""Prints what clang's -fsanitize=numerical and Plumbline say of each pair, as a Markdown table.

The sanitizer has its default settings: a float is shadowed in double and a double in 128 bits, a
relative error above 2^-19 or a comparison that changes is a warning, a NaN is none, and the program
stops at the first warning. It checks values where they are stored, passed or compared, so it is tried
both optimised and not. It gets the audit's own cases, and it has the right line if any frame of
its warning's stack is a marked one. Plumbline has it only if its first line is.
"""

import argparse
import concurrent.futures
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

from marks import (C_SOURCE, ENVIRONMENT, FOLDER, SUBJECT, Json, Pair, findings_of, first_cause,
                   has_right_line, read_pairs)

LEVELS = ["-O2", "-O0"]
SKIPPED = 77
WARNING = "WARNING: NumericalStabilitySanitizer"

# The SDK rounds on purpose here, to learn how it was built.
SDK_PROBES = "fun:*fuses_multiply_add*\nfun:*flushes_to_zero*\n"

# sh -c KEEP_ERRORS LOG PROGRAM. It does not start again after a warning, which ends the audit.
KEEP_ERRORS = f'! grep -qs "{WARNING}" "$0" && exec "$1" 2>>"$0"'

# Whether the fragile one was reported, whether at a marked line, and whether the sound one was.
Score = tuple[bool, bool, bool]


def find_clang(work: pathlib.Path) -> str | None:
    """The newest that can link with the sanitizer, which came with clang 19."""
    for name in [*(f"clang++-{version}" for version in range(30, 18, -1)), "clang++"]:
        command = [name, "-fsanitize=numerical", "-xc++", "-", "-o", str(work / "probe")]
        if shutil.which(name) and subprocess.run(command, input=b"int main() {}", capture_output=True,
                                                 check=False).returncode == 0:
            return name
    return None


def build(clang: str, level: str, work: pathlib.Path) -> pathlib.Path:
    program = work / f"pairs{level}"
    ignored = work / "ignored.txt"
    ignored.write_text(SDK_PROBES)
    compiler = [clang, "-fsanitize=numerical", f"-fsanitize-ignorelist={ignored}", "-g", level]
    includes = [f"-I{FOLDER.parents[1]}/src/{part}/include" for part in ("math", "ops", "sdk")]
    subprocess.run([*compiler, "-xc", "-c", str(C_SOURCE), "-o", f"{program}.o"], check=True)
    subprocess.run([*compiler, "-std=c++17", *includes, str(SUBJECT), f"{program}.o", "-o", str(program)],
                   check=True)

    idle = subprocess.run([program], input="", capture_output=True, text=True, check=False)
    if WARNING in idle.stderr:
        sys.exit(f"The sanitizer warns before any case, so every function would be blamed:\n{idle.stderr}")
    return program


def audit(tool: str, *words: str) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name != "NSAN_OPTIONS"}
    return subprocess.run([tool, "audit", *words], env={**environment, **ENVIRONMENT},
                          capture_output=True, text=True, check=False)


def first_warning(tool: str, program: pathlib.Path, op: str) -> str:
    """Empty if there was none."""
    log = program.with_name(f"{program.name}-{op}.log")
    done = audit(tool, "--op", op, "--jobs", "1", "--timeout", "60", "--exact-from", str(SUBJECT),
                 "--", "sh", "-c", KEEP_ERRORS, str(log), str(program))
    warnings = log.read_text(errors="replace").split(WARNING)[1:] if log.exists() else []
    if not warnings and done.returncode not in (0, 1):
        sys.exit(f"{op} could not be run:\n{done.stderr}")
    return warnings[0] if warnings else ""


def sanitizer_score(tool: str, program: pathlib.Path, pair: Pair) -> Score:
    warning = first_warning(tool, program, pair.fragile)
    frames = re.findall(r"^ *#\d+ .* (\S+?):(\d+)(?::\d+)?$", warning, re.MULTILINE)
    if warning and not frames:
        sys.exit(f"The warning has no lines. Is llvm-symbolizer installed?\n{warning}")
    return (bool(warning), any(pair.is_marked(file, int(line)) for file, line in frames),
            bool(first_warning(tool, program, pair.sound)))


def own_score(result: Json, pair: Pair) -> Score:
    return (bool(findings_of(result, pair.fragile)), has_right_line(result, pair),
            bool(findings_of(result, pair.sound)))


def print_table(pairs: list[Pair], scores: dict[str, list[Score]]) -> None:
    def row(*cells: str) -> None:
        print("| " + " | ".join(cells) + " |")

    def in_words(found: bool, at_line: bool, blamed: bool) -> str:
        fragile = "found, at its line" if at_line else "found" if found else "missed"
        return fragile + ("; sound one blamed" if blamed else "")

    row("Pair", "Fault", *scores)
    row(*["---"] * (2 + len(scores)))
    for place, pair in enumerate(pairs):
        row(f"`{pair.name}`", pair.kind, *(in_words(*column[place]) for column in scores.values()))
    for place, title in enumerate(["Fragile ones found", "With the right line", "Sound ones blamed"]):
        row(f"**{title}**", f"of {len(pairs)}",
            *(str(sum(score[place] for score in column)) for column in scores.values()))


def compare(tool: str, clang: str, work: pathlib.Path) -> None:
    pairs = read_pairs()
    done = audit(tool, str(SUBJECT), "--json", "-")
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    result = json.loads(done.stdout)

    scores = {"Plumbline": [own_score(result, pair) for pair in pairs]}
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for level in LEVELS:
            program = build(clang, level, work)
            runs = [pool.submit(sanitizer_score, tool, program, pair) for pair in pairs]
            scores[f"Sanitizer, `{level}`"] = [run.result() for run in runs]
    print_table(pairs, scores)

    kinds = sum(first_cause(result, pair).get("kind") == pair.kind for pair in pairs)
    print(f"\nPlumbline names the marked kind of fault for {kinds} of {len(pairs)}.")
    print(f"The sanitizer is that of {clang}, with -fsanitize=numerical -g and no NSAN_OPTIONS.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the plumbline program")
    tool = parser.parse_args().tool
    with tempfile.TemporaryDirectory() as work:
        clang = find_clang(pathlib.Path(work))
        if clang is None:
            print("SKIPPED: no clang here has -fsanitize=numerical.")
            sys.exit(SKIPPED)
        compare(tool, clang, pathlib.Path(work))


if __name__ == "__main__":
    main()
