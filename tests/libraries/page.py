"""What docs/libraries.md says of each library."""

import dataclasses
import re

from tool import ROOT


@dataclasses.dataclass
class Example:
    """`sentence` is the reproducer's own, and `remark` is what the page adds to it."""

    library: str
    function: str
    sentence: str
    remark: str
    wrong_in: list
    mended_in: str


def rows(first_heading):
    """The rows of the tables with this first heading, as dictionaries by heading."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", (ROOT / "docs/libraries.md").read_text()):
        headings, _, *body = ([cell.strip(" `") for cell in line.strip("|").split("|")]
                              for line in table.splitlines())
        if headings[0] == first_heading:
            yield from (dict(zip(headings, row, strict=True)) for row in body)


def versions(name):
    """Debian 12's, and the newest that was measured."""
    row, = (row for row in rows("Name") if row["Name"] == name)
    return row["Version"], row["Newest measured"]


def shares(name):
    """The percentage of failed cases in each operation that is bound."""
    return {row["operation"]: 0 if row[name] == "ok" else float(row[name].strip("<%"))
            for row in rows("operation") if row[name] != "-"}


def examples():
    for row in rows("Library"):
        sentence, remark = re.fullmatch(r"(.*?\.)( .*|)", row["Example"]).groups()
        yield Example(row["Library"], row["Function"], sentence, remark,
                      row["Wrong in"].split(", "), row["Mended in"].strip("-"))
