"""The planted faults, and how to build a program that has one.

A fault is a small patch, applied to a copy of src/math; the library itself has no fault switch. Each operation
of the library needs at least one. To plant one, add a table to a file in planted/, and run `scripts/faults NAME`:

  [NAME]
  fault    what is wrong, in words
  target   the operation and the type to search, such as "orient_2d f64"
  file     the file to patch, as a path from src/math
  old      the text to replace, which must be in that file exactly once
  new      what replaces it
  compile  if `file` is a header: the one source file to compile again
  check    optional: a check that must be seen to report it, such as "propagation" or a relation
  quick    optional: true to include it in the short run, `scripts/faults --quick`

If a fault survives, first make sure that it can change an answer, since the later stages repair many a patch.
Then improve a regime, a fuzzer's move or a counter that serves every operation.
"""

import dataclasses
import json
import pathlib
import shutil
import subprocess
import tomllib

ROOT = pathlib.Path(__file__).resolve().parents[2]
MATH = ROOT / "src/math"

# As `plumbline fuzz` builds our math, but without the sanitizers, which no planted fault needs.
FLAGS = ["-std=c++20", "-O1", "-w", "-ffp-contract=off", "-fno-math-errno", "-fsanitize=fuzzer-no-link",
         "-fno-sanitize-coverage=trace-cmp", "-DPLUMBLINE_HIGHWAY"]
LINK_FLAGS = ["-fsanitize=fuzzer", "-s", *(["-fuse-ld=lld"] if shutil.which("ld.lld") else [])]


@dataclasses.dataclass
class Fault:
    name: str
    fault: str
    target: str
    file: str
    old: str
    new: str
    compile: str = ""
    check: str = ""
    quick: bool = False

    def source(self):
        return self.compile or self.file

    def in_batch(self):
        return self.source().startswith("batch/")

    def patched_text(self):
        text = (MATH / self.file).read_text()
        if text.count(self.old) != 1 or self.old == self.new:
            raise ValueError(f"{self.name}: its `old` is {text.count(self.old)} times in {self.file}")
        return text.replace(self.old, self.new)


def all_faults():
    files = sorted((ROOT / "tests/faults/planted").glob("*.toml"))
    return [Fault(name, **keys) for file in files for name, keys in tomllib.loads(file.read_text()).items()]


@dataclasses.dataclass
class Builder:
    """Compiles one file for each fault, and links it ahead of the sound rest."""

    build: pathlib.Path
    clang: list
    work: pathlib.Path

    def compile(self, math, source, output):
        """`source` is relative to `math`, which is src/math or a copy."""
        path = math / source if (math / source).exists() else MATH / source
        folders = [math.parent, math / "include", ROOT / "src", ROOT / "src/ops/include"]
        subprocess.run([*self.clang, *FLAGS, *(f"-I{folder}" for folder in folders), "-c", path, "-o", output],
                       check=True)
        return output

    def sound_object(self, source):
        return self.compile(MATH, source, self.work / (source.replace("/", "_") + ".o"))

    def program(self, fault, sound_objects):
        """What `sound_objects` lacks comes from the built library, which guides no fuzzer."""
        folder = self.work / fault.name
        shutil.copytree(MATH, folder / "math")
        (folder / "math" / fault.file).write_text(fault.patched_text())

        # Of an inline function the linker keeps the first copy.
        objects = [self.compile(folder / "math", fault.source(), folder / "faulty.o")]
        objects += [path for source, path in sound_objects.items() if source != fault.source()]
        libraries = json.loads((self.build / "tests/faults/hunter.json").read_text())
        subprocess.run([*self.clang, *LINK_FLAGS, *objects, "-Wl,--start-group", *libraries,
                        "-Wl,--end-group", "-o", folder / "hunter"], check=True)
        return folder / "hunter"


def math_sources():
    return sorted(str(path.relative_to(MATH)) for path in MATH.rglob("*.cpp")) + ["../subjects/ours/single_calls.cpp"]
