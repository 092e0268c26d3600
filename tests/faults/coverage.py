"""Prints in Markdown what the default audit and corpus/ reach of src/math: coverage.py BUILD

gcov counts the lines of the math alone, for the single and the batch calls. The first table has the answers that
each stage after the SIMD filter gave for each kernel. An operation that is not staged has no row, and a kernel with
no f32 counts takes floats as doubles.

It fails if a stage of some kernel never gave an answer, unless OUT_OF_REACH says why.
"""

import collections
import json
import pathlib
import re
import subprocess
import sys

from campaign import table
from planting import MATH, ROOT

STAGES = ("plain", "wide", "big")
TYPES = {"float": "f32", "double": "f64"}

# The stages that we know of no way to reach, and why.
NO_SPARE_BITS = "one double has no bits to spare for a double result"
TOO_LARGE = "one input is the largest double, which only the big stage takes"
FEW_TERMS = "we know of no sum of up to four products of floats that the wide stage leaves open"
OUT_OF_REACH = {
    **{(kernel, "double", "plain"): NO_SPARE_BITS
       for kernel in ("ClosestPointSegment3d", "ClosestPointTriangle3d", "EndDistance", "EulerArguments",
                      "Projection")},
    ("BoxBox3d", "double", "plain"): "the function has tried that stage itself",
    ("SphereIsBeyond", "double", "plain"): TOO_LARGE,
    ("SphereIsBeyond", "double", "wide"): TOO_LARGE,
    **{(kernel, "float", "big"): FEW_TERMS
       for kernel in ("CrossDirection", "DotSign", "EulerArguments", "ProjectionSide")},
}


def measure(build):
    """Each line of each instantiation, as (file, number, function, count)."""
    for old in (build / "tests/faults").rglob("*.gcda"):
        old.unlink()
    subprocess.run([build / "bin/covered_audit", *sorted(ROOT.glob("corpus/*.jsonl"))], check=True)

    for notes in sorted((build / "tests/faults").rglob("*.gcno")):
        text = subprocess.run(["gcov", "--json-format", "--stdout", notes], capture_output=True, check=True).stdout
        for file in json.loads(text)["files"]:
            path = (build / file["file"]).resolve()
            names = {function["name"]: function["demangled_name"] for function in file["functions"]}
            for line in file["lines"] if path.is_relative_to(MATH) else []:
                yield path, line["line_number"], names.get(line.get("function_name"), ""), line["count"]


def answers_by_stage(lines, source):
    """A stage answers on the line of `staged` that names it."""
    answers = collections.defaultdict(collections.Counter)
    for path, number, function, count in lines:
        kernel = re.search(r"::staged<(?:[\w() ]+::)*(\w+), (float|double)", function)
        stage = kernel and re.search(r"return Answer.*StageName::(\w+)", source[path][number - 1])
        if stage and stage[1] in STAGES:
            answers[kernel[1]][kernel[2], stage[1]] += count
    return answers


def stage_table(answers):
    columns = [(type, stage) for type in TYPES for stage in STAGES]
    rows = [[f"`{kernel}`", *(f"{counts[column]:,}" if column in counts else "-" for column in columns)]
            for kernel, counts in sorted(answers.items())]
    return table(["Kernel", *(f"`{TYPES[type]}` {stage}" for type, stage in columns)], rows)


def line_report(lines, source):
    counts = collections.Counter()
    for path, number, _, count in lines:
        counts[path, number] += count
    missed = sorted(place for place, count in counts.items() if count == 0)
    listing = "".join(f"    {path.relative_to(MATH)}:{number}: {source[path][number - 1].strip()}\n"
                      for path, number in missed)
    return f"{len(counts) - len(missed):,} of {len(counts):,} lines ran. These did not:\n\n{listing}"


def main():
    lines = list(measure(pathlib.Path(sys.argv[1]).resolve()))
    source = {path: path.read_text().splitlines() for path in {line[0] for line in lines}}
    answers = answers_by_stage(lines, source)
    reasons = [[f"`{kernel}`", f"`{TYPES[type]}` {stage}", why] for (kernel, type, stage), why in OUT_OF_REACH.items()]
    print(stage_table(answers), table(["Kernel", "Stage out of reach", "Why"], reasons, labels=3),
          line_report(lines, source), sep="\n", flush=True)

    unreached = [f"the {stage} stage of {kernel} never answered in {type}"
                 for kernel, counts in answers.items() for (type, stage), count in counts.items()
                 if count == 0 and (kernel, type, stage) not in OUT_OF_REACH]
    sys.exit("\n".join(unreached if answers else ["no stage was found in the counts"]) or 0)


if __name__ == "__main__":
    main()
