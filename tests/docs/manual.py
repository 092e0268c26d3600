"""Reads the examples out of the manual and the help."""

import dataclasses
import pathlib
import re

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
ENGINE = ROOT / "docs/game.hpp"
FENCE = re.compile(r"^```(\w*) *(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


@dataclasses.dataclass
class Block:
    """A fenced block. The word after its language, which no renderer shows, is its name."""

    language: str
    name: str
    text: str


def blocks(page):
    return [Block(*found) for found in FENCE.findall((ROOT / page).read_text())]


def named(page, name):
    text, = (block.text for block in blocks(page) if block.name == name)
    return text


def prose_of(page):
    return FENCE.sub("", page.read_text())


def sessions(block):
    """Each command of a `console` block, with a pattern for the lines that its output must have."""
    for session in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]:
        command, _, shown = session.strip().partition("\n")
        pattern = "(?s:.*?)".join(re.escape(part) for part in re.split(r"\n?\.\.\.", shown))
        yield command, f"(?m)^{pattern}$"


def helps(test):
    """The tool's own --help, and then each command's."""
    top = test.tool(0, "--help").stdout
    commands = re.findall(r"^  (\w+)  ", top, re.MULTILINE)
    return [top] + [test.tool(0, command, "--help").stdout for command in commands]


def patched(text, block):
    """The text after the edit of a `diff` block, whose removed lines must be in it once."""
    old, new = ("".join(line[1:] for line in block.text.splitlines(True) if line[0] == sign) for sign in "-+")
    before, after = text.split(old)
    return before + new + after
