"""Headless Chromium, driven over a pair of pipes with its DevTools protocol."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
import unittest

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"]


KEY_CODES = {"Tab": 9, "Enter": 13}


class Driver:
    """What any browser can do, given its `evaluate`."""

    def each(self, selector, expression):
        """The expression's value for each element e."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {expression})")

    def after(self, event, statement):
        """Runs it, and waits until the page has dealt with the window's event."""
        self.evaluate(f"new Promise(done => {{ addEventListener('{event}', () => setTimeout(() => "
                      f"requestAnimationFrame(() => setTimeout(done))), {{once: true}}); {statement} }})")


class Browser(Driver):
    def __init__(self):
        program = shutil.which("chromium") or shutil.which("google-chrome")
        if program is None and os.environ.get("PLUMBLINE_STRICT") != "true":
            raise unittest.SkipTest("Chromium is not installed")

        # It reads commands from descriptor 3 and answers on 4. As root it cannot use its sandbox.
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program or "chromium",
             *FLAGS, f"--user-data-dir={self.profile.name}", *["--no-sandbox"] * (os.geteuid() == 0)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.events, self.calls, self.session = b"", [], 0, {}

        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.communicate()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            if not more:
                raise RuntimeError("Chromium has ended")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method, **parameters):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.calls:
            pass
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url, width=1366, height=768, scheme="light"):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        for address in ("about:blank", url):
            self.events.clear()
            self.call("Page.navigate", url=address)
            while not self.seen("Page.loadEventFired"):
                self.receive()

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True, userGesture=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def press(self, key):
        for way in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=way, key=key, windowsVirtualKeyCode=KEY_CODES[key],
                      text="\r" * (key == "Enter"))

    def spoken(self, selector):
        """The name that a screen reader gives the first such element."""
        element = self.call("Runtime.evaluate", expression=f"document.querySelector({json.dumps(selector)})")
        tree = self.call("Accessibility.getPartialAXTree", objectId=element["result"]["objectId"],
                         fetchRelatives=False)
        return tree["nodes"][0]["name"]["value"]

    def requests(self):
        urls = [request["request"]["url"] for request in self.seen("Network.requestWillBeSent")]
        return [url for url in urls if not url.startswith("data:")]

    def complaints(self):
        return [event for method in ("Log.entryAdded", "Runtime.exceptionThrown",
                                     "Runtime.consoleAPICalled") for event in self.seen(method)]

    def screenshot(self, path, **options):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **options)["data"]))
