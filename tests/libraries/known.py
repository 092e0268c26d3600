"""Prints what audits have found in other libraries, as Markdown. The tests read known.toml through it."""

import argparse
import dataclasses
import pathlib
import tomllib

GROUPS = {
    "ordinary": "Wrong answers on ordinary input",
    "special": "Wrong answers on special input",
    "not_a_bug": "Findings that are not bugs: a deliberate approximation, or a limit of the function",
}

INTRODUCTION = """\
# Known defects of other libraries

The first sentence of each example is the output of a program in tests/libraries/reproducers, which uses
that library alone. Inputs have all the digits needed to repeat them, and results are rounded. Quaternions
are x, y, z, w. The examples are in float unless they say otherwise, except that JavaScript, GEOS, libccd
and Boost.Geometry's booleans are in double, and Clipper is in integers. A release that mends an example
may have other findings in the same function.

A share of failed cases is that of the operation's worst function and type, in an audit with the default
options. Integers are held to `exact`, and the rest to `stable`. **The cases are built to be hard, so a
share is not the chance of failing in a real scene,** and it says nothing of how large the error is."""


@dataclasses.dataclass
class Example:
    function: str
    group: str
    sentence: str
    wrong_in: list[str]
    remark: str = ""
    mended_in: str = ""


@dataclasses.dataclass
class Library:
    version: str
    newest: str
    failed_percent: dict[str, float]
    examples: list[Example]
    note: str = ""

    def defects(self) -> list[Example]:
        return [example for example in self.examples if example.group != "not_a_bug"]


def read_libraries() -> dict[str, Library]:
    tables = tomllib.loads(pathlib.Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for table in tables.values():
        table["examples"] = [Example(**entry) for entry in table["examples"]]
    return {name: Library(**table) for name, table in tables.items()}


LIBRARIES = read_libraries()


def list_item(example: Example) -> str:
    mended = f"; mended in {example.mended_in}" if example.mended_in else ""
    text = f"{example.sentence} {example.remark}".strip()
    return f"- `{example.function}`: {text} *(Seen in {', '.join(example.wrong_in)}{mended}.)*"


def paragraphs_on(name: str) -> list[str]:
    library = LIBRARIES[name]
    versions = " and ".join(dict.fromkeys([library.version, library.newest]))
    paragraphs = [f"## {name}", f"Measured in {versions}. Known defects: {len(library.defects())}."]

    for group, heading in GROUPS.items():
        if items := [list_item(example) for example in library.examples if example.group == group]:
            paragraphs += [f"### {heading}", "\n".join(items)]
    if library.note:
        paragraphs += ["### Nearly singular input", library.note]

    paragraphs.append(f"### Failed cases in {library.version}")
    if rows := [f"| `{op}` | {percent}% |" for op, percent in library.failed_percent.items() if percent]:
        paragraphs.append("\n".join(["| Operation | Failed |", "|---|--:|", *rows]))
    if passing := [f"`{op}`" for op, percent in library.failed_percent.items() if not percent]:
        paragraphs.append(f"No case failed in {', '.join(passing)}.")
    return paragraphs


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/libraries",
                                     description="Prints the known defects of libraries, as Markdown.")
    parser.add_argument("names", nargs="*", metavar="NAME", type=str.lower,
                        help=f"any of {', '.join(LIBRARIES)}; the default is all")
    names = parser.parse_args().names or list(LIBRARIES)
    for name in names:
        if name not in LIBRARIES:
            parser.error(f"there is no library {name!r}; choose from {', '.join(LIBRARIES)}")
    print("\n\n".join([INTRODUCTION, *(text for name in names for text in paragraphs_on(name))]))


if __name__ == "__main__":
    main()
