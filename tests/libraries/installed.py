"""The copy of each library that is under test, and how to compile against it.

$PLUMBLINE_CONDA_PREFIX names a conda environment to take the libraries from. Those that it lacks
then count as not installed. `scripts/nightly libraries` does that with conda-forge's newest
releases, which include neither Box2D 3 nor cglm. To test any other copy, put its .pc file on
$PKG_CONFIG_PATH.
"""

import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess

STRICT = os.environ.get("PLUMBLINE_STRICT") == "true"
CONDA = os.environ.get("PLUMBLINE_CONDA_PREFIX")

MODULES = {"glm": "glm", "eigen": "eigen3", "bullet": "bullet", "box2d": "box2d", "imath": "Imath",
           "cglm": "cglm", "geos": "geos"}
DEBIAN_PACKAGES = {"box2d": "libbox2d-dev", "boost_geometry": "libboost-dev", "cgal": "libcgal-dev",
                   "glm": "libglm-dev", "clipper": "libpolyclipping-dev", "libccd": "libccd-dev"}
CONDA_PACKAGES = {"bullet": "bullet-cpp", "boost_geometry": "libboost-headers", "cgal": "cgal-cpp",
                  "libccd": "libccd-double"}
NPM_PACKAGES = {"three", "gl-matrix", "earcut", "poly2tri"}

# Clipper's module has no version, and that of libccd 2.1 says 2.0.
FLAGS_WITHOUT_MODULE = {"box2d": ["-lbox2d"], "cgal": ["-frounding-math", "-lmpfr", "-lgmp"],
                        "clipper": ["-lpolyclipping"], "libccd": ["-lccd"]}


def append_to(variable, *words):
    os.environ[variable] = shlex.join(words_in(variable) + list(words))


def words_in(variable):
    return shlex.split(os.environ.get(variable, ""))


def set_up_environment():
    if STRICT:
        os.environ["CXXFLAGS"] = "-Wall -Wextra -Wshadow -Werror"
    if CONDA:
        os.environ["PKG_CONFIG_PATH"] = f"{CONDA}/lib/pkgconfig:{CONDA}/share/pkgconfig"
        append_to("CXXFLAGS", "-isystem", f"{CONDA}/include")
        append_to("LDFLAGS", f"-L{CONDA}/lib", f"-Wl,-rpath,{CONDA}/lib")


def output_of(*command):
    """Empty if the command fails or is not installed."""
    if not shutil.which(command[0]):
        return ""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout.strip() if done.returncode == 0 else ""


def conda_version(name):
    package = CONDA_PACKAGES.get(name, name)
    for path in pathlib.Path(CONDA, "conda-meta").glob(f"{package}-[0-9]*.json"):
        return json.loads(path.read_text())["version"]
    return None


def npm_version(name):
    for folder in os.environ.get("NODE_PATH", "").split(os.pathsep):
        path = pathlib.Path(folder, name, "package.json")
        if path.exists():
            number = json.loads(path.read_text())["version"]
            return "r" + number.split(".")[1] if name == "three" else number
    return None


def debian_version(name):
    listed = output_of("dpkg-query", "-W", "-f", "${Version}", DEBIAN_PACKAGES[name])

    # Boost's package has a fourth number, which is Debian's own.
    found = re.match(r"\d+\.\d+\.\d+" if name == "boost_geometry" else r"\d+(\.\d+)+", listed)
    return found and found[0]


def version(name):
    """By the package's own record, which no binding reads. None if there is none."""
    if CONDA:
        return conda_version(name)
    if name in NPM_PACKAGES:
        return npm_version(name)
    if name in MODULES and (known := output_of("pkg-config", "--modversion", MODULES[name])):
        return known
    return debian_version(name) if name in DEBIAN_PACKAGES else None


def compile_command(name, source, program):
    """With the flags that the tool gives the binding, but unoptimised, which compiles sooner."""
    known = name in MODULES and output_of("pkg-config", "--cflags", "--libs", MODULES[name])
    flags = shlex.split(known) if known else FLAGS_WITHOUT_MODULE.get(name, [])
    return [*(words_in("CXX") or ["c++"]), "-std=gnu++17", "-ffp-contract=off",
            *words_in("CXXFLAGS"), source, "-o", program, *words_in("LDFLAGS"),
            *(re.sub("^-I", "-isystem", flag) for flag in flags)]
