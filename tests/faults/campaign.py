"""Puts each planted fault to five kinds of search, and prints in Markdown which found it, and when.

  Audit       the cases of `plumbline audit`: each regime in turn
  RapidCheck  those of the property tests: the same regimes, at random
  Fuzzer      those of `plumbline fuzz`, from an empty corpus; it opens with four cases of each regime
  Uniform     plain random input: the operation's first regime alone
  Raw bytes   libFuzzer as it comes: edge coverage and its own mutations, with no regimes or extra counters

All five share the oracle and the `exact` contract. Each gets one operation and type, and the default audit's
number of cases. The math is built by clang at -O1, without sanitizers. A failing case counts only if the real
library passes it.

A figure is the cases up to the first failure, as the median over the seeds. "(1 of 3)" says that only one seed
found the fault, and a dash that none did. "Median cases" is over the faults that a search found, so a weak
search looks quick. The rare faults are those that the audit misses on most seeds and that got a longer run.

The faults and the suite have one source, and faults that survived have led to new moves of the fuzzer. So the
tables compare the searches, and do not predict what share of unknown bugs they find.

It fails if a fault survives every search. Run on all faults, it also fails unless the fuzzer finds one that
the audit misses though it spends more cases and more time.
"""

import argparse
import concurrent.futures
import fnmatch
import functools
import json
import math
import os
import pathlib
import resource
import shlex
import shutil
import statistics
import subprocess
import sys

import planting

METHODS = {"audit": "Audit", "rapidcheck": "RapidCheck", "guided": "Fuzzer", "uniform": "Uniform",
           "raw": "Raw bytes"}
OUR_METHODS = ("audit", "rapidcheck", "guided")

# Where only the fuzzer finds a fault, the audit runs again with this many times the cases. Where nothing
# finds it, the fuzzer does, and its cases are then not divided by the operation's cost.
SECOND_CHANCE = 10


def timed(command, fault, text=""):
    environment = {**os.environ, **({"PLUMBLINE_HUNT_BATCH": "1"} if fault.in_batch() else {})}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=text, env=environment, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(map(str, command))} ended with {done.returncode}:\n{done.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {**json.loads(done.stdout), "seconds": seconds}


def drawn(program, method, fault, seed, effort):
    return timed([program], fault, f"{method} {fault.target} {seed} {effort}")


def fuzzed(options, program, method, fault, seed, budget):
    return timed([options.build / "bin/fuzz_benchmark", "run", program, *fault.target.split(), "exact", method,
                  str(seed), str(budget)], fault)


def blame_only_the_fault(options, fault, runs):
    """A case counts only if the real library passes it."""
    cases = "".join(json.dumps(run["case"]) + "\n" for run in runs if "case" in run)
    if cases:
        subject = "batch" if fault.in_batch() else "plumbline"
        done = subprocess.run([options.build / "bin/plumbline", "audit", subject, "--input", "-"], input=cases,
                              capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{fault.name}: the sound library fails too:\n{done.stdout}{done.stderr}")


def hunt(options, builder, sound_objects, fault):
    """For each method, a run for each seed."""
    program = builder.program(fault, sound_objects)
    seeds = range(options.seed, options.seed + options.seeds)
    runs = {method: [drawn(program, method, fault, seed, options.cases) for seed in seeds]
            for method in ("audit", "rapidcheck", "uniform")}
    budget = runs["audit"][0]["budget"]
    for method in ("guided", "raw"):
        runs[method] = [fuzzed(options, program, method, fault, seed, budget) for seed in seeds]

    if all(median(runs[method]) == math.inf for method in OUR_METHODS):
        runs["long_guided"] = [fuzzed(options, program, "guided", fault, seed, SECOND_CHANCE * options.cases)
                               for seed in seeds]
    if median(fuzzer_runs(runs)) < median(runs["audit"]) == math.inf:
        runs["long_audit"] = [drawn(program, "audit", fault, seed, SECOND_CHANCE * options.cases)
                              for seed in seeds]

    blame_only_the_fault(options, fault, [run for method in runs.values() for run in method])
    shutil.rmtree(program.parent)
    print(fault.name, *(f"{method} {cell(runs[method])}," for method in runs), file=sys.stderr, flush=True)
    return runs


def fuzzer_runs(runs):
    return runs.get("long_guided", runs["guided"])


def median(runs):
    return statistics.median_high(run["executions"] if run["found"] else math.inf for run in runs)


def cell(runs):
    """The median, or if most runs missed, how many did not."""
    hits = sum(run["found"] for run in runs)
    if median(runs) < math.inf:
        return f"{median(runs):,}"
    return f"({hits} of {len(runs)})" if hits else "-"


def seconds(runs):
    return statistics.median_high(run["seconds"] for run in runs)


def table(heading, rows, labels=1):
    rule = ["---"] * labels + ["--:"] * (len(heading) - labels)
    return "".join("| " + " | ".join(map(str, row)) + " |\n" for row in [heading, rule, *rows])


def summary(results):
    rows = []
    for method, title in METHODS.items():
        counts = [count for _, runs in results if (count := median(runs[method])) < math.inf]
        ever = sum(any(run["found"] for run in runs[method]) for _, runs in results)
        within = [sum(count <= limit for count in counts) for limit in (100, 10_000)]
        rows.append([title, len(counts), ever, *within, f"{statistics.median_high(counts or [0]):,}"])
    return table(["Search", f"Found, of {len(results)}", "With any seed", "Within 100 cases", "Within 10,000",
                  "Median cases"], rows)


def only_by_the_fuzzer(runs):
    return ("long_audit" in runs and median(runs["long_audit"]) == math.inf
            and seconds(runs["long_audit"]) > seconds(fuzzer_runs(runs)))


def second_chance_row(fault, runs):
    audit = runs.get("long_audit", runs["audit"])
    return [f"`{fault.name}`", cell(fuzzer_runs(runs)), f"{seconds(fuzzer_runs(runs)):.1f}", cell(audit),
            f"{audit[0]['budget']:,}", f"{seconds(audit):.1f}"]


def report(results):
    rare = [second_chance_row(fault, runs) for fault, runs in results if len(runs) > len(METHODS)]
    each = [[fault.fault.replace("<", "&lt;"), f"`{fault.target}`", *(cell(runs[method]) for method in METHODS)]
            for fault, runs in results]
    return "\n".join([
        summary(results),
        table(["Rare fault", "Fuzzer", "CPU seconds", "Longer audit", "Of cases", "CPU seconds"], rare),
        table(["Fault", "Shown by", *METHODS.values()], each, labels=2)])


def complaints(results, whole):
    for fault, runs in results:
        checks = {run.get("check") for run in runs["audit"] + runs["rapidcheck"] + fuzzer_runs(runs) if run["found"]}
        if not checks:
            yield f"{fault.name} survived"
        elif fault.check and fault.check not in checks:
            yield f"{fault.name} was not found by the check {fault.check}"
    if whole and not any(only_by_the_fuzzer(runs) for _, runs in results):
        yield "the fuzzer found nothing that the audit misses"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GLOB", help="only these faults")
    parser.add_argument("--quick", action="store_true", help="only the faults that the tests run")
    parser.add_argument("--cases", type=int, default=60_000, help="for a search of an operation of cost 1")
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--seeds", type=int, default=3, help="how many")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--build", type=pathlib.Path, default=planting.ROOT / "build")
    parser.add_argument("--clang", type=shlex.split, default=["clang++"], metavar="COMMAND")
    return parser.parse_args()


def main():
    options = parse_arguments()
    faults = [fault for fault in planting.all_faults() if (fault.quick or not options.quick)
              and any(fnmatch.fnmatch(fault.name, glob) for glob in options.names or ["*"])]
    if not faults:
        sys.exit("no planted fault has such a name")

    work = options.build.resolve() / "tests/faults" / ("quick" if options.quick else "planted")
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    builder = planting.Builder(options.build, options.clang, work)
    with concurrent.futures.ProcessPoolExecutor(options.jobs) as pool:
        sources = [] if options.quick else planting.math_sources()
        sound_objects = dict(zip(sources, pool.map(builder.sound_object, sources)))
        results = list(zip(faults, pool.map(functools.partial(hunt, options, builder, sound_objects), faults)))

    print(report(results), end="", flush=True)
    sys.exit("\n".join(complaints(results, not options.quick and not options.names)) or 0)


if __name__ == "__main__":
    main()
