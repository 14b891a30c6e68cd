"""Debian's Firefox, through WebDriver BiDi. Playwright drives only its own build of Firefox."""

import base64
import json
import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser.screens import screenshot_path
from tests.fakes.waiting import PATIENCE_S, until

PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True, "ui.prefersReducedMotion": 1}
REACHABLE_BUTTON = """(label) => {
  const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
  const button = buttons.findLast((one) => (one.ariaLabel ?? one.textContent) === label);
  if (!button) return null;
  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2].map(Math.round);
  return button.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket, self._numbers = socket, count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_S)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url, size):
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        done = self._send(
            "script.evaluate", expression=call, target={"context": self._tab}, awaitPromise=False
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def shows(self, selector, text):
        words = "(selector) => document.querySelector(selector)?.textContent ?? ''"
        until(lambda: text in self.evaluate(words, selector))

    def tap(self, *labels):
        for label in labels:
            until(lambda label=label: self.evaluate(REACHABLE_BUTTON, label))
            x, y = self.evaluate(REACHABLE_BUTTON, label)
            click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            moves = [{"type": "pointerMove", "x": x, "y": y}, *click]
            mouse = {"type": "pointer", "id": "mouse", "actions": moves}
            self._send("input.performActions", context=self._tab, actions=[mouse])

    def look(self, name):
        assert self.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
        if path := screenshot_path(name):
            picture = self._send("browsingContext.captureScreenshot", context=self._tab)
            path.write_bytes(base64.b64decode(picture["data"]))


@contextmanager
def running(program, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    address = profile / "WebDriverBiDiServer.json"
    with ExitStack() as stack:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        stack.callback(stack.enter_context(subprocess.Popen(command, **quiet)).terminate)
        until(lambda: address.exists() and address.read_text().endswith("}"))
        url = "ws://{ws_host}:{ws_port}/session".format(**json.loads(address.read_text()))
        options = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": PATIENCE_S}
        yield Firefox(stack.enter_context(connect(url, **options)))
