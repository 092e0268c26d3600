"""How fast a shader is audited, beside the same functions in C++.

  shader.py PLUMBLINE [DEVICE]

It times whole commands on one core, the two subjects in turn and with a warm cache. The time is
that of the processor, for the tool and all that it starts, and the least of three rounds. The start
is the time of an audit of one case.
"""

import os
import pathlib
import subprocess
import sys

HERE = pathlib.Path(__file__).resolve().parent
ROUNDS = 3

# An operation, its cases, and the shader's further options.
RUNS = [
    ("orient_2d", 200_000, []),
    ("quat_multiply", 200_000, []),
    ("transform_3d", 200_000, []),
    ("quat_slerp", 50_000, []),
    ("skin_vertex", 20_000, []),
    ("quat_slerp", 50_000, ["--define", "BUILT_INS"]),
]


def seconds(tool, subject, op, cases, options):
    before = os.times()
    subprocess.run([tool, "audit", HERE / subject, "--op", op, "--cases", str(cases), "--jobs", "1", *options],
                   env={**os.environ, "CXXFLAGS": "-std=c++20"}, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def times(tool, device, op, cases, options):
    rounds = [(seconds(tool, "shader_subject.cpp", op, cases, []),
               seconds(tool, "shader_subject.glsl", op, cases, ["--device", device, *options]))
              for _ in range(ROUNDS)]
    return map(min, zip(*rounds))


def main(tool, device="lavapipe"):
    print("| Operation | Cases | C++, cases/s | Shader, cases/s | Ratio | Ratio without the start |")
    print("|---|--:|--:|--:|--:|--:|")
    for op, cases, options in RUNS:
        plain, shader = times(tool, device, op, cases, options)
        plain_start, shader_start = times(tool, device, op, 1, options)
        name = f"`{op}`" + (", with the device's `acos` and `sin`" if options else "")
        print(f"| {name} | {cases:,} | {cases / plain:,.0f} | {cases / shader:,.0f} | {plain / shader:.2f} | "
              f"{(plain - plain_start) / (shader - shader_start):.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
