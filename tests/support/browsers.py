"""Drives ordinary builds of three browsers, each through its own protocol.

Playwright cannot do this. It drives only its own builds of Firefox and WebKit, and cannot follow
a page into Chromium's back-forward cache.

Each browser gives `run(code)`, which runs the body of an async function in the page.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.callers import until
from tests.support.player import CHROMIUM


class ScriptError(Exception):
    pass


@contextmanager
def _running(folder, *command, **env):
    """Run a program. Gives a function that waits for a pattern in the program's output."""
    if not shutil.which(command[0] or "chromium"):
        pytest.skip(f"{command[0] or 'chromium'} is not on the PATH")
    log = folder / "browser.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            stdout=output,
            stderr=output,
            env=os.environ | {"HOME": str(folder), **env},
            start_new_session=True,
        )
    try:
        yield lambda pattern: until(lambda: re.search(pattern, log.read_text()))[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def _commands(url):
    """Gives `ask(method, **params)`, for WebDriver BiDi and the DevTools protocol alike."""
    numbers = count(1)
    with connect(url, proxy=None, max_size=None, close_timeout=0.1) as line:

        def ask(method, **params):
            line.send(
                json.dumps({"id": (number := next(numbers)), "method": method, "params": params})
            )
            while (answer := json.loads(line.recv(180))).get("id") != number:
                pass
            if "error" in answer or "exceptionDetails" in answer["result"]:
                raise ScriptError(answer)
            return answer["result"]

        yield ask


def _as_json(code):
    return f"(async () => {{ {code} }})().then((value) => JSON.stringify(value ?? null))"


@contextmanager
def firefox(folder):
    flags = "--headless", "--remote-debugging-port=0", "--profile", folder
    with (
        _running(folder, "firefox-esr", *flags) as printed,
        _commands(printed(r"listening on (ws:\S+)") + "/session") as ask,
    ):
        ask("session.new", capabilities={})
        tab = {"context": ask("browsingContext.create", type="tab")["context"]}
        ask("browsingContext.setViewport", **tab, viewport={"width": 360, "height": 640})

        def run(code):
            answer = ask(
                "script.evaluate", expression=_as_json(code), target=tab, awaitPromise=True
            )
            return json.loads(answer["result"]["value"])

        yield run


@contextmanager
def chromium(folder):
    flags = "--headless", "--no-sandbox", "--disable-background-networking", "--enable-bfcache"
    own = (
        "--window-size=800,800",
        "--remote-debugging-port=0",
        f"--user-data-dir={folder}",
        "about:blank",
    )
    with _running(folder, CHROMIUM, *flags, *own) as printed:
        address = printed(r"listening on ws://([^/]+)")

        def tab():
            targets = httpx.get(f"http://{address}/json", trust_env=False).json()
            return next((each for each in targets if each["type"] == "page"), None)

        with _commands(until(tab)["webSocketDebuggerUrl"]) as ask:

            def run(code):
                answer = ask(
                    "Runtime.evaluate",
                    expression=_as_json(code),
                    awaitPromise=True,
                    userGesture=True,
                )
                return json.loads(answer["result"]["value"])

            yield run


@contextmanager
def webkit(folder):
    if not shutil.which("WebKitWebDriver"):
        pytest.skip("WebKitWebDriver is not on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = "xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"
    driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=180, trust_env=False)

    def ask(path, **body):
        value = driver.post(path, json=body).json()["value"]
        if isinstance(value, dict) and "error" in value:
            raise ScriptError(value)
        return value

    def begin():
        with suppress(httpx.ConnectError):
            return ask("/session", capabilities={"alwaysMatch": {"timeouts": {"script": 180_000}}})

    with _running(folder, *command, WEBKIT_DISABLE_COMPOSITING_MODE="1"), driver:
        session = f"/session/{until(begin)['sessionId']}"
        ask(f"{session}/window/rect", width=500, height=800)
        yield lambda code: json.loads(
            ask(f"{session}/execute/sync", script=f"return {_as_json(code)}", args=[])
        )
