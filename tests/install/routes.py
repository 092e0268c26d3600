"""routes.py ROUTE...: installs Plumbline as docs/install.md says, and uses it from a project outside.

The tool must be built in build/ already; scripts/test-install sees to that.
"""

import argparse
import contextlib
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "docs"))
from manual import ROOT, named

PAGE = "docs/install.md"
GENERATORS = "docs/generators.md"
AS_ROOT = "" if os.geteuid() == 0 else "sudo "
HIDE_CHECKOUT = ["unshare", "--map-root-user", "--mount",
                 "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', str(ROOT)]

# What only the suite may look for.
SUITE_PACKAGES = ["CLI11", "fmt", "nlohmann_json", "TBB", "GTest", "Threads"]

# Each program of docs/library.md, with its output.
PROGRAMS = {"app": "(1, 1)\n", "polyline": "1 0 1\n"}


def require(condition, complaint):
    if not condition:
        sys.exit(f"FAILED: {complaint}")


def shell(script, folder, status=0, wrapper=(), **variables):
    print("  $", script.strip().replace("\n", "; "), flush=True)
    done = subprocess.run([*wrapper, "bash", "-ec", script], cwd=folder, env={**os.environ, **variables},
                          stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    require(done.returncode == status,
            f"status {done.returncode}, not {status}\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout


def can_hide():
    return bool(shutil.which("unshare")) and subprocess.run(
        [*HIDE_CHECKOUT, "true"], cwd="/", stderr=subprocess.DEVNULL, check=False).returncode == 0


@contextlib.contextmanager
def built_checkout(work):
    """A checkout with the tool built, which a Project cannot reach afterwards."""
    if can_hide():
        yield ROOT
        return
    print("There are no mount namespaces here, so a clone is built and then deleted.")
    shell('git clone -q "$ROOT" clone; cd clone; cmake --preset default\n'
          "cmake --build --preset default --target plumbline", work, ROOT=str(ROOT))
    yield work / "clone"
    shutil.rmtree(work / "clone")


def for_each_program(block):
    return "".join(re.sub(r"\bapp\b", name, named(PAGE, block)) for name in PROGRAMS)


def steps_after_building(name):
    build, steps = named(PAGE, name).split("\n", 1)
    require(build == "scripts/run --version", f"the {name} route no longer starts with the build")
    return steps


class Project:
    """A user's project, with the manual's binding and programs."""

    def __init__(self, work, name="game", **variables):
        self.folder = work / name
        self.folder.mkdir()
        self.variables = {"XDG_CACHE_HOME": str(work / "cache"), "NODE_PATH": "", **variables}
        self.wrapper = HIDE_CHECKOUT if can_hide() else ()
        shutil.copy(ROOT / "src/sdk/examples/engine.hpp", self.folder)
        (self.folder / "mine.cpp").write_text(named("docs/bindings.md", "mine.cpp"))
        for program in PROGRAMS:
            (self.folder / f"{program}.cpp").write_text(named("docs/library.md", f"{program}.cpp"))
        (self.folder / "hard_test.cpp").write_text(named(GENERATORS, "hard_test.cpp"))

    def run(self, script, status=0):
        return shell(script, self.folder, status, self.wrapper, **self.variables)

    def build(self, route, options="", audit=False):
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game LANGUAGES CXX)\n" + named(PAGE, route) +
            for_each_program("library.cmake") +
            (named(PAGE, "audit.cmake") + named(GENERATORS, "generators.cmake") if audit else ""))
        self.run(f"cmake -B build -G Ninja {options}; cmake --build build -j {os.cpu_count()}")
        self.check_programs("build")
        if audit:
            require("misses a shared endpoint" in self.run("ctest --test-dir build --output-on-failure", 8),
                    "the CTest test did not show the finding")
            require("PASSED  ] 22 tests" in self.run("build/hard_test"), "the generators' tests did not run")

    def build_without_cmake(self):
        # pkg-config escapes the spaces in a path, which only a second reading undoes.
        self.run(f'eval "{for_each_program("pkg-config")}"')
        self.check_programs(".")
        self.run(f'eval "{for_each_program("pkg-config").replace("c++ ", "c++ -static ")}"')
        self.check_programs(".")

    def check_programs(self, folder):
        for program, output in PROGRAMS.items():
            require(self.run(f"{folder}/{program}") == output, f"{program} did not print {output}")

    def result(self, arguments, status):
        result = json.loads(self.run(f"plumbline {arguments} --json -", status))
        require(result["results"] and all(row["passed"] for row in result["results"]), "nothing passed")
        return result

    def check_own_function(self):
        audited = self.result("audit mine.cpp --cases 2000", 1)
        fuzzed = self.result("fuzz mine.cpp --time 1 --jobs 1", 1)
        for result in (audited, fuzzed):
            require(any(finding["class"] == "boundary" for finding in result["findings"]),
                    "the fault in engine.hpp was not found")
        require(fuzzed["results"][0]["edges"] > 0, "the subject was not instrumented")

    def check_installed(self, prefix):
        self.variables["PREFIX"] = str(prefix)
        require(self.run("command -v plumbline").strip() == str(prefix / "bin/plumbline"),
                "another plumbline is on the PATH")
        self.check_own_function()
        self.build("find.cmake", audit=True)
        self.build_without_cmake()

        self.run('SDK=$PREFIX/share/plumbline/src/sdk; PYTHONPATH=$SDK/python '
                 'plumbline audit --cases 100 -- python3 -B "$SDK/examples/mine.py"', 1)
        self.result("audit \"$PREFIX/share/plumbline/src/shader/examples/sound.glsl\" --op quat_slerp --cases 100", 0)
        self.result("audit box2d --op transform_2d --cases 100", 0)
        shutil.copytree(ROOT / "build/node/node_modules/gl-matrix", self.folder / "node_modules/gl-matrix")
        self.result("audit gl-matrix --op quat_multiply --cases 100", 0)

        for script in ("bash-completion/completions/plumbline", "zsh/site-functions/_plumbline",
                       "fish/vendor_completions.d/plumbline.fish", "plumbline/corpus/orient_2d.jsonl"):
            require((prefix / "share" / script).is_file(), f"{script} is not installed")


def check_a_checkout_in_the_way(checkout, prefix):
    own = prefix / "share/plumbline/src/math/CMakeLists.txt"
    own.parent.mkdir(parents=True)
    own.touch()
    said = shell('cmake --install build --prefix "$PREFIX" 2>&1', checkout, 1, PREFIX=str(prefix))
    require(own.exists() and "checkout," in said, "installing did not spare a checkout in the prefix")


def prefix_route(work):
    left_over = work / ".local/share/plumbline/src/subjects/textbook/older.cpp"
    left_over.parent.mkdir(parents=True)
    left_over.write_text("#error a file of an older version was compiled\n")

    with built_checkout(work) as checkout:
        shell(steps_after_building("prefix"), checkout, HOME=str(work))
        check_a_checkout_in_the_way(checkout, work / "cloned")
    require(not left_over.exists(), "a source of an older version stayed, and would be compiled")
    prefix = (work / ".local").rename(work / "moved prefix")

    for file in (path for path in prefix.rglob("*") if path.suffix in (".cmake", ".pc")):
        require(not re.search(f"{re.escape(str(checkout))}/|{re.escape(str(work))}/", file.read_text()),
                f"{file} names the checkout or the first prefix")

    exports = named(PAGE, "environment").replace(".local", prefix.name)
    path, pkgconfig = shell(exports + "printenv PATH PKG_CONFIG_PATH", work, HOME=str(work)).splitlines()
    project = Project(work, PATH=path, PKG_CONFIG_PATH=pkgconfig)
    project.check_installed(prefix)

    shutil.copy(prefix / "bin/plumbline", project.folder)
    require("move its whole prefix" in project.run("./plumbline audit mine.cpp 2>&1", 3),
            "a tool without its files did not say so")


def package_route(work):
    require(not pathlib.Path("/usr/bin/plumbline").exists(), "remove the installed plumbline first")
    try:
        with built_checkout(work) as checkout:
            for stale in checkout.glob("build/plumbline_*.deb"):
                stale.unlink()
            shell(steps_after_building("package").replace("sudo apt-get", AS_ROOT + "apt-get -y"), checkout)

        depends = shell("dpkg-query -W -f '${Depends}' plumbline", work)
        for needed in ("libc6", "libgmp", "libmpfr", "libtbb", "libfmt", "c++-compiler"):
            require(needed in depends, f"the package does not depend on {needed}: {depends}")

        project = Project(work, PATH=f"/usr/bin:{os.environ['PATH']}")
        project.check_installed(pathlib.Path("/usr"))

        # These compile the installed copies of our subjects, which takes too long for every change.
        project.result("fuzz textbook --op segment_test_2d --type f64 --time 1", 1)
        project.result("fuzz plumbline batch --op segment_test_2d --time 1", 0)
    finally:
        shell(AS_ROOT + "dpkg --purge plumbline", work)


def fetch_route(work):
    shell('git init -q --bare -b main origin.git; git -C origin.git fetch -q --update-shallow "$ROOT" HEAD:main',
          work, ROOT=str(ROOT))
    project = Project(work)
    options = f"-DPLUMBLINE_URL=file://{work}/origin.git -DCMAKE_BUILD_TYPE=Release"

    hidden = " ".join(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in [*SUITE_PACKAGES, "hwy"])
    project.build("fetch.cmake", f"{options} {hidden} -DPLUMBLINE_INSTALL=ON")
    archives = [path.name for path in project.folder.glob("build/**/*.a")]
    require(archives == ["libplumbline_math.a"], f"a user of the library alone built {archives}")
    cache = (project.folder / "build/CMakeCache.txt").read_text()
    require("GMP" not in cache, "it looked for the suite's libraries")

    project.run("cmake --install build --prefix ../library")
    pkgconfig, = work.glob("library/lib*/**/pkgconfig")
    other = Project(work, "other", PKG_CONFIG_LIBDIR=str(pkgconfig))
    other.build("find.cmake", f"{hidden} -DCMAKE_PREFIX_PATH={work}/library")
    other.build_without_cmake()

    project.build("fetch.cmake", "-U 'CMAKE_DISABLE_FIND_PACKAGE_*' -DPLUMBLINE_SUITE=ON", audit=True)
    tool, = project.folder.glob("build/_deps/plumbline-build/src/cli/plumbline")
    project.variables["PATH"] = f"{tool.parent}:{os.environ['PATH']}"
    project.check_own_function()


def main():
    routes = {"prefix": prefix_route, "package": package_route, "fetch": fetch_route}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="+", choices=routes)
    for name in parser.parse_args().routes:
        print(f"The {name} route", flush=True)
        with tempfile.TemporaryDirectory() as work:
            routes[name](pathlib.Path(work).resolve())
    print("Every route works.")


if __name__ == "__main__":
    main()
