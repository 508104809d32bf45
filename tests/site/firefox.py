"""Just enough WebDriver BiDi to drive Firefox. Playwright only drives a build of its own."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 180  # Seconds.


def find(selector):
    """Return JavaScript that finds an element in the page, or else inside its board element."""
    inside = 'document.querySelector("kofferlift-board")?.shadowRoot'
    return f"(document.querySelector({selector!r}) ?? {inside}?.querySelector({selector!r}))"


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self.new_tab()

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def new_tab(self):
        self.switch_to(self._send("browsingContext.create", type="tab")["context"])

    def switch_to(self, tab):
        self.tab = tab
        self._send("browsingContext.activate", context=tab)

    def reload(self):
        self._send("browsingContext.reload", context=self.tab, wait="complete")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self.tab, viewport=size)

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        answer = self._send("script.evaluate", target={"context": self.tab}, **script)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(condition):
            assert time.monotonic() < deadline, (condition, self.errors)
            time.sleep(0.1)

    def wait_for(self, selector):
        self.wait_until(f"!!{find(selector)}")

    def click(self, selector, pointer="mouse"):
        part = find(selector)
        self.evaluate(f"{part}.scrollIntoView({{block: 'center'}})")
        self.wait_until(f"!{find('.playing')}")  # A gliding part would be missed.
        box = self.evaluate(f"{part}.getBoundingClientRect()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.point([{"type": "pointerMove", **middle}, *press], pointer)

    def point(self, actions, pointer="mouse"):
        """Perform pointer actions, given in WebDriver's own form."""
        self._perform("pointer", actions, id=pointer, parameters={"pointerType": pointer})

    def press(self, key):
        self.type([{"type": kind, "value": key} for kind in ("keyDown", "keyUp")])

    def type(self, actions):
        """Perform key actions, given in WebDriver's own form."""
        self._perform("key", actions)

    def _perform(self, device, actions, **details):
        source = {"type": device, "id": device, "actions": actions, **details}
        self._send("input.performActions", context=self.tab, actions=[source])


@contextmanager
def started(profile, address):
    """Firefox with a fresh profile. The server at `address` is its proxy, so it asks no other."""
    server = urlsplit(address)
    prefs = {"network.proxy.type": 1, "network.trr.mode": 5, "network.dns.disabled": True}
    for scheme in ("http", "ssl"):
        prefs[f"network.proxy.{scheme}"] = server.hostname
        prefs[f"network.proxy.{scheme}_port"] = server.port
    prefs |= {"network.proxy.failover_direct": False, "network.proxy.allow_bypass": False}
    prefs |= {"network.connectivity-service.enabled": False, "intl.accept_languages": "en"}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in prefs.items()]
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    log = profile / "log.txt"
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    with log.open("wb") as output:
        process = subprocess.Popen(["firefox-esr", *options], stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (url := re.search(r"(ws://\S+)\n", log.read_text(encoding="utf-8"))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.1)
        with connect(f"{url[1]}/session", proxy=None, max_size=None, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait()
