"""Just enough WebDriver to drive WebKit, which Debian's package webkit2gtk-driver provides."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.site.firefox import PATIENCE, find


class WebKit:
    def __init__(self, port):
        self._port, self._path = port, "/session"
        self._path += "/" + self._send("", capabilities={})["sessionId"]

    def _send(self, command, **body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as connection:
            connection.request("POST", self._path + command, json.dumps(body))
            response = connection.getresponse()
            answer = json.load(response)
        assert response.status == 200, answer
        return answer["value"]

    def goto(self, url):
        self._send("/url", url=url)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return {expression}", args=[])

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(condition):
            assert time.monotonic() < deadline, condition
            time.sleep(0.1)

    def wait_for(self, selector):
        self.wait_until(f"!!{find(selector)}")

    def click(self, selector):
        self.evaluate(f"{find(selector)}.scrollIntoView({{block: 'center'}})")
        box = self.evaluate(f"{find(selector)}.getBoundingClientRect().toJSON()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        actions = [{"type": "pointerMove", **middle}, *press]
        self._send("/actions", actions=[mouse | {"actions": actions}])


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def started():
    """Start WebKit on a virtual screen, because it has no headless mode."""
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    process = subprocess.Popen(command, start_new_session=True)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _is_listening(port):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        yield WebKit(port)
    finally:
        os.killpg(process.pid, signal.SIGTERM)  # The group holds the screen and the browser too.
        process.wait()
