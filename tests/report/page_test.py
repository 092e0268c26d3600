"""Reading the HTML report and finding one's way in it, in Chromium and in Firefox."""

import functools
import http.server
import json
import pathlib
import subprocess
import tempfile
import threading
import unittest

from browser import Browser
from firefox import Firefox
from tool import BIN

LIBRARIES = ["glm", "bullet", "boost_geometry", "gl-matrix", "a_library_with_a_long_name"]

# For the element e: the pairs of its texts that overlap, and the texts that leave it.
CLASHES = """[...e.querySelectorAll("text")].flatMap((a, i, all) => {
  const p = a.getBoundingClientRect(), frame = e.getBoundingClientRect();
  const cut = p.left < frame.left - 1 || p.right > frame.right + 1
    || p.top < frame.top - 1 || p.bottom > frame.bottom + 1;
  return all.slice(i + 1).filter(b => {
    const q = b.getBoundingClientRect();
    return Math.min(p.right, q.right) - Math.max(p.left, q.left) > 1
      && Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top) > 1;
  }).map(b => [a.textContent, b.textContent]).concat(cut ? [a.textContent] : []);
})"""

# The numbers of the page that stand on two lines.
BROKEN_NUMBERS = """(() => {
  const broken = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest("pre, svg, script")) continue;
    for (const number of texts.currentNode.data.matchAll(/-?\\b\\d[\\d.]+(e[-+]\\d+)?/g)) {
      range.setStart(texts.currentNode, number.index);
      range.setEnd(texts.currentNode, number.index + number[0].length);
      if (new Set([...range.getClientRects()].map(r => r.top)).size > 1) broken.push(number[0]);
    }
  }
  return broken;
})()"""

OVERFLOWS = "e.scrollWidth > e.clientWidth"

IN_VIEW = """(e => { const r = e.getClientRects()[0];
  return e.contains(document.elementFromPoint(r.left + r.width / 2, r.top + r.height / 2)); })"""


def plumbline(*arguments, stdin=""):
    return subprocess.run([BIN / "plumbline", *arguments], input=stdin, capture_output=True, text=True,
                          check=False).stdout


def setUpModule():
    """The textbook's page; one that draws every finding; and one with its rows for several subjects."""
    global FOLDER
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    FOLDER = pathlib.Path(folder.name)

    result = json.loads(plumbline("audit", "textbook", "--cases", "150", "--json", "-", "--html",
                                  FOLDER / "one.html"))
    (FOLDER / "one.json").write_text(json.dumps(result))
    apart = [{**finding, "problem": finding["id"]} for finding in result["findings"]
             if finding["type"] != "f64"]
    plumbline("report", "-", "--html", FOLDER / "apart.html", stdin=json.dumps({**result, "findings": apart}))

    result["results"] = [{**row, "subject": name} for name in LIBRARIES for row in result["results"]
                         if row["type"] == "f32"]
    result["findings"] = [{**finding, "subject": LIBRARIES[-1]} for finding in result["findings"][:4]]
    plumbline("report", "-", "--html", FOLDER / "several.html", stdin=json.dumps(result))


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Reading:
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start()
        cls.addClassCleanup(cls.browser.close)

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0),
                                                 functools.partial(QuietFiles, directory=FOLDER))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        cls.addresses = [(FOLDER / "one.html").as_uri(), f"http://127.0.0.1:{server.server_port}/one.html"]
        cls.result = json.loads((FOLDER / "one.json").read_text())

    def open(self, name, width=1366, opened=None):
        self.browser.open((FOLDER / name).as_uri(), width)
        self.assertEqual(self.browser.evaluate("innerWidth"), width)
        if opened:
            self.assertTrue(self.browser.each(opened, "e.open = true"))

    def follow(self, selector):
        """By the keyboard."""
        self.browser.evaluate(f"(window.link = document.querySelector({json.dumps(selector)})).focus()")
        self.browser.evaluate("void (window.arrived = new Promise(done => addEventListener('focusin', done)))")
        self.browser.press("Enter")
        self.browser.after("load", "arrived.then(() => dispatchEvent(new Event('load')))")

    def assert_at(self, anchor):
        """The element is open and on the screen, and has the keyboard."""
        self.assertEqual(self.browser.evaluate(
            f"(e => [!e.closest('details:not([open])'), e.contains(document.activeElement), "
            f"{IN_VIEW}(document.activeElement)])(document.getElementById('{anchor}'))"), [True] * 3, anchor)

    def test_a_link_to_a_problem_or_a_finding_opens_it(self):
        for address in self.addresses:
            self.browser.open(f"{address}#{self.result['findings'][-1]['id']}")
            self.browser.after("load", "dispatchEvent(new Event('load'))")
            self.assert_at(self.result["findings"][-1]["id"])

            anchor = self.browser.each(".finding:not([open])", "e.id")[3]
            self.browser.after("hashchange", f"location.hash = '{anchor}'")
            self.assert_at(anchor)

    def test_back_returns_the_keyboard_to_the_link_that_was_followed(self):
        for address in self.addresses:
            self.browser.open(address)
            self.browser.each(".op", "e.open = true")
            for selector in ("#first li:nth-child(2) a", ".op td a[href^='#problem']",
                             ".finding[open] .terms a"):
                self.follow(selector)
                self.assert_at(self.browser.evaluate("link.hash.slice(1)"))
                self.browser.after("popstate", "history.back()")
                self.assertTrue(self.browser.evaluate(f"document.activeElement == link && {IN_VIEW}(link)"),
                                selector)

                self.browser.press("Tab")
                self.assertEqual(self.browser.evaluate(
                    "(e => e == document.activeElement)("
                    "[...document.querySelectorAll('a, summary, button, pre')].find("
                    "e => link.compareDocumentPosition(e) & 4 && e.checkVisibility()))"), True, selector)

    def test_a_problem_leads_onward_and_back(self):
        self.open("one.html")
        anchors = self.browser.each("#problems .finding", "e.id")
        steps = self.browser.each("#problems .finding", "['prev', 'next'].map("
                                  "way => e.querySelector(`[rel=${way}]`)?.hash.slice(1) ?? '')")
        self.assertEqual(steps, [list(pair) for pair in zip(["", *anchors], [*anchors[1:], ""])])

        self.follow(f"#{anchors[0]} [rel=next]")
        self.assert_at(anchors[1])
        self.follow(f"#{anchors[1]} [href^='#operation']")
        self.assertTrue(self.browser.each(f".op:target[open] [href='#{anchors[1]}']", "e.hash"))

    def test_every_failing_cell_leads_to_the_problems_of_its_function(self):
        self.open("one.html")
        cells = self.browser.each(".op td:is(.f1, .f2, .f3)", """(target => [
            e.closest(".op").querySelector("code").textContent,
            (target.matches("ul") ? document.querySelector(target.querySelector("a").hash) : target)
              .querySelector(".members").textContent])(document.querySelector(e.querySelector("a").hash))""")
        self.assertEqual(len(cells), sum(counts["failed"] != 0 for row in self.result["results"]
                                         for counts in row["regimes"].values()))
        self.assertEqual([op for op, findings in cells if op not in findings], [])
        self.assertEqual(self.browser.each(".op td:not(.f1, .f2, .f3) a", "e.hash"), [])

    def test_terms_lead_to_their_meanings(self):
        self.open("one.html")
        meanings = dict(self.browser.each("#terms dt", "['#' + e.id, e.nextElementSibling.textContent]"))
        used = set(self.browser.each(".terms a", "e.hash"))
        self.assertLessEqual({f"#term-{term}"
                              for term in ("ulp", "contract", "nan", "nearness", "world", "nudged")}, used)
        self.assertLessEqual(used, set(meanings))
        self.assertIn("from one floating-point number to the next", meanings["#term-ulp"])

    def test_the_heads_of_columns_stay_in_view(self):
        for width, opened, row, head in [(1366, None, ".op:nth-of-type(9)", ".row.head"),
                                         (1366, ".op", ".op tbody tr:nth-child(6)", ".op thead th + th"),
                                         (390, ".op", ".op tbody tr:nth-child(6)", ".op thead th + th")]:
            self.open("several.html", width, opened)
            self.browser.evaluate(f"scrollBy(0, document.querySelector('{row}').getBoundingClientRect().top)")
            self.assertTrue(self.browser.evaluate(f"{IN_VIEW}(document.querySelector('{head}'))"),
                            (width, head))

    def test_a_phone_shows_every_subject_by_name_with_no_scrolling_sideways(self):
        self.open("several.html", 390, ".op:nth-of-type(-n+4), .finding")
        self.browser.evaluate("document.querySelector('.op').scrollIntoView()")
        self.assertEqual(self.browser.each(".op:first-of-type .strip bdi",
                                           f"{IN_VIEW}(e) && e.offsetWidth > 20 && e.textContent"),
                         LIBRARIES)
        self.assertNotIn(True, self.browser.each("html, .row, [open] .inside", OVERFLOWS))

    def test_no_number_is_broken_or_cut_off(self):
        self.open("apart.html", 390, "details")
        self.assertEqual(self.browser.evaluate(BROKEN_NUMBERS), [])
        self.assertNotIn(True, self.browser.each("html, .inside, .panels p", OVERFLOWS))

    def test_no_label_covers_another_or_leaves_its_picture(self):
        self.open("apart.html", opened=".finding")

        # Firefox would count the halo round the letters.
        self.assertGreater(len(self.browser.each("text", "e.style.stroke = 'none'")), 1000)
        self.assertEqual([clash for clash in self.browser.each("svg", CLASHES) if clash], [])

    def test_a_closed_row_tells_a_screen_reader_how_each_subject_did(self):
        regimes = next(row["regimes"] for row in self.result["results"]
                       if (row["op"], row["type"]) == ("fabrik", "f32"))
        failing = sum(counts["failed"] != 0 for counts in regimes.values())
        checked = sum(counts["cases"] > counts["skipped"] for counts in regimes.values())
        for width in (1366, 390):
            self.open("several.html", width)
            anchor, = filter(None, self.browser.each(".op",
                                                     "e.querySelector('code').textContent == 'fabrik' && e.id"))
            self.assertEqual(" ".join(self.browser.spoken(f"#{anchor} summary").split()),
                             " ".join(["fabrik", *(f"{name} fails {failing} of {checked} regimes"
                                                   for name in LIBRARIES)]))


class InChromium(Reading, unittest.TestCase):
    start = Browser


class InFirefox(Reading, unittest.TestCase):
    start = Firefox


if __name__ == "__main__":
    unittest.main()
