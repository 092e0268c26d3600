"""The planted faults, and how to build a program that has one. The library itself is never changed."""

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
    return sorted(str(path.relative_to(MATH)) for path in MATH.rglob("*.cpp")) + ["../subjects/ours.cpp"]
