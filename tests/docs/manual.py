"""Reads the examples out of the manual."""

import dataclasses
import pathlib
import re

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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
