"""What the manual says of the tree and of the tool must be true."""

import re
import unittest

import shots
from manual import PAGES, ROOT, blocks, helps, prose_of
from tool import BIN, ToolTest


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def section(page, title):
    return prose_of(ROOT / page).split(f"\n## {title}\n")[1].split("\n## ")[0]


class Pages(ToolTest):
    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name}) |", PAGES[0].read_text())

    def test_every_path_and_program_that_it_names_exists(self):
        compiled = (BIN.parent / "build.ninja").read_text()
        for page in PAGES:
            text = page.read_text()
            for path in re.findall(r"(?<![\w/])(?:scripts|src|tests|properties|fuzz)/[\w./-]*\w", text):
                self.assertTrue((ROOT / path).exists(), f"{page.name}: {path}")
            for program in re.findall(r"\bbuild/bin/(\w+)", text):
                self.assertTrue(f"\nbuild bin/{program}:" in compiled, f"{page.name}: {program}")

    def test_it_describes_every_option(self):
        described = set(re.findall(r"--[\w-]+", "".join(page.read_text() for page in PAGES)))
        offered = set(re.findall(r"^  (--[\w-]+)", "".join(helps(self)), re.MULTILINE))
        self.assertIn("--baseline", offered)
        self.assertEqual(offered - described, set())

    def test_the_guarantees_are_those_of_the_tool(self):
        guarantees = dict(re.findall(r"^(\w+):.*\n  guarantee +(\w+)", self.tool(0, "ops").stdout, re.MULTILINE))

        _, *lists = re.split(r"\| Area \||The tool also checks", section("docs/library.md", "Operations"))
        stated = [(name, guarantee) for guarantee, text in zip(("rounded", "bounded", "none"), lists, strict=True)
                  for name in re.findall(r"`(\w+)`", text.split("\n\n")[0])]
        self.assertEqual(sorted(stated), sorted(guarantees.items()))

        rounded, bounded = (list(guarantees.values()).count(word) for word in ("rounded", "bounded"))
        self.assertIn(f"library's {rounded + bounded} operations, {rounded} are", PAGES[0].read_text())

    def test_the_symptoms_name_real_operations(self):
        known = set(re.findall(r"^\w+", self.tool(0, "ops").stdout, re.MULTILINE)) | {"exact", "rig", "equiv"}
        named = set(re.findall(r"`(\w+)`", section("docs/results.md", "Starting from a symptom")))
        self.assertEqual(named - known, set())

    def test_every_block_of_code_is_a_file(self):
        for page in PAGES:
            for block in blocks(page):
                if block.language in ("cpp", "python", "js", "cmake", "glsl"):
                    self.assertIn(".", block.name, f"{page.name}: name the file after the language")

    def test_the_picture_is_what_the_engine_computes(self):
        self.assertTrue(shots.picture() == (ROOT / "docs/shots.svg").read_text(), shots.__doc__)


if __name__ == "__main__":
    unittest.main()
