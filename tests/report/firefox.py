"""Headless Firefox, driven over its own Marionette protocol. It has the methods of browser.Browser."""

import base64
import json
import os
import pathlib
import shutil
import socket
import subprocess
import tempfile
import time
import unittest

from browser import Driver

# Firefox chooses the port. It looks up no name, and so reaches nothing beyond this machine.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
               "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
               "toolkit.legacyUserProfileCustomizations.stylesheets": True,
               "dom.ipc.processPrelaunch.enabled": False}

# Its toolbars would keep the window wider than a phone.
CHROME = ":root, :root > body { min-width: 0 !important; } #navigator-toolbox { display: none; }"

KEYS = {"Tab": "\ue004", "Enter": "\ue007"}


class Firefox(Driver):
    def __init__(self):
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        if program is None and os.environ.get("PLUMBLINE_STRICT") != "true":
            raise unittest.SkipTest("Firefox is not installed")

        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = pathlib.Path(self.profile.name)
        (folder / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                for name, value in PREFERENCES.items()))
        (folder / "chrome").mkdir()
        (folder / "chrome/userChrome.css").write_text(CHROME)
        self.process = subprocess.Popen(
            [program or "firefox", "--headless", "--marionette", "--no-remote", "--profile", folder],
            env={**os.environ, "HOME": str(folder)}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

        port = folder / "MarionetteActivePort"
        while not (port.exists() and port.read_text()):
            if self.process.poll() is not None:
                raise RuntimeError("Firefox has ended")
            time.sleep(0.05)
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession", timeouts={"script": 600_000})

    def close(self):
        self.call("Marionette:Quit")
        self.stream.close()
        self.process.wait()
        self.profile.cleanup()

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise RuntimeError("Firefox has ended")
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(error)
        return result

    def open(self, url, width=1366, height=768):
        self.call("WebDriver:Navigate", url="about:blank")
        self.call("WebDriver:SetWindowRect", width=width, height=height)
        self.call("WebDriver:Navigate", url=url)

    def evaluate(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def press(self, key):
        strokes = [{"type": way, "value": KEYS[key]} for way in ("keyDown", "keyUp")]
        self.call("WebDriver:PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def spoken(self, selector):
        element = self.call("WebDriver:FindElement", using="css selector", value=selector)["value"]
        return self.call("WebDriver:GetComputedLabel", id=next(iter(element.values())))["value"]

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("WebDriver:TakeScreenshot", full=False)["value"]))
