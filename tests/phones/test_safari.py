"""Safari's engine plays a turn, and the phone's files keep to what iOS 15 has."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx2
import pytest
from support.app import free_port
from support.page import UNHURRIED
from support.phone_pages import INSECURE_HOST, ON_LOOPBACK, Party
from support.virtual_table import wait_until

from voiceref.phones.server import BORROWED, STATIC
from voiceref.screen import routes

pytestmark = pytest.mark.slow

OLDEST_IOS = 15.0
TOOLS = ("@mdn/browser-compat-data@8.1.9", "esbuild@0.28.2")
FILES = [*STATIC.iterdir(), *(routes.STATIC / name for name in BORROWED)]
# Without these the page only looks plainer.
NICETIES = {"focus-visible", "forced-color-adjust", "overscroll-behavior", "scrollbar-color", "text-wrap"}


class WebKit:
    """One window, through WebDriver."""

    def __init__(self, driver):
        binary = next(Path("/usr").glob("lib*/**/webkit2gtk-4.*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        self._driver, self._session = driver, "/session"
        self._session += "/" + self.ask("", capabilities={"alwaysMatch": options})["sessionId"]

    def ask(self, path, /, **body):
        answer = self._driver.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script):
        return self.ask("/execute/sync", script=script, args=[])

    def open(self, address):
        self.ask("/url", url=address)
        self.run(UNHURRIED)
        self.run(
            "window.faults = []; for (const kind of ['error', 'unhandledrejection'])"
            " addEventListener(kind, (event) => faults.push(String(event.message ?? event.reason)))"
        )

    def shows(self, text):
        return wait_until(
            lambda: text.casefold() in self.run("return document.body.innerText").casefold(), 60
        )

    def element(self, xpath):
        found = wait_until(lambda: self.ask("/elements", using="xpath", value=xpath), 60)
        return f"/element/{next(iter(found[0].values()))}"

    def tap(self, xpath):
        is_still = "a.playState !== 'running' || a.effect.getTiming().iterations > 1"
        wait_until(lambda: self.run(f"return document.getAnimations().every((a) => {is_still})"), 60)
        self.ask(f"{self.element(xpath)}/click")

    def close(self):
        self._driver.delete(self._session)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def webkit(tmp_path):
    """Opens windows, each in a browser and on a display of its own."""

    def window():
        xvfb = stack.enter_context(
            running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        )
        port = free_port()
        own = {"DISPLAY": f":{int(xvfb.stdout.readline())}", "HOME": str(tmp_path), "NO_AT_BRIDGE": "1"}
        own |= {"PATH": os.environ["PATH"], "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        stack.enter_context(running("WebKitWebDriver", f"--port={port}", env=own))
        driver = stack.enter_context(
            httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)
        )

        def is_up():
            with suppress(httpx2.ConnectError):
                return driver.get("/status")

        wait_until(is_up, 60)
        stack.callback((browser := WebKit(driver)).close)
        return browser

    with ExitStack() as stack:
        yield window


@pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK")
def test_a_turn_on_the_phone_and_the_table_screen(webkit):
    party = Party(None, 0)
    slow = ("--time", "answer=600", "--time", "idle=600", "--time", "next-card=600")
    party.launch(
        "play", "--players", "Ida,Marco", "--typed", "--mute", "--port", free_port(), *slow, *ON_LOOPBACK
    )
    try:
        screen, phone = webkit(), webkit()
        screen.open(party.app.address)
        phone.open(party.link.replace(INSECURE_HOST, "127.0.0.1"))
        screen.shows(party.state.deal.cards[0])
        phone.tap("//button[contains(., 'Ida')]")
        phone.tap("//button[contains(@class, 'buzzer') and not(@disabled)]")
        wait_until(lambda: party.state.ring, 60)
        phone.ask(f"{phone.element('//input')}/value", text="teapot\ue007")
        screen.shows("teapot")
        phone.shows("teapot")
        assert [(entry.player, entry.object) for entry in party.state.named] == [("Ida", "teapot")]
        assert screen.run("return faults") == phone.run("return faults") == []
    finally:
        party.close()


@pytest.fixture(scope="module")
def tools():
    folder = Path(os.environ["VOICEREF_CACHE"]) / "node"
    install = [shutil.which("npm"), "install", "--prefix", folder, "--prefer-offline", "--no-audit", *TOOLS]
    subprocess.run(install, check=True, capture_output=True)
    return folder / "node_modules"


def source(suffix):
    text = "\n".join(path.read_text(encoding="utf-8") for path in FILES if path.suffix == suffix)
    return re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*", "", text)


def features(tree, name=""):
    """Each feature's name, and whether the oldest iOS has it, whole and unprefixed."""
    if compat := tree.get("__compat"):
        support = compat["support"].get("safari_ios", [])
        yield (
            name,
            any(
                float(str(each["version_added"] or "inf").lstrip("≤").replace("preview", "inf")) <= OLDEST_IOS
                and not each.keys() & {"prefix", "alternative_name", "flags"}
                for each in (support if isinstance(support, list) else [support])
            ),
        )
    for key, branch in tree.items():
        if key != "__compat":
            yield from features(branch, key.removesuffix("_static").removesuffix("_event"))


def too_new(*trees):
    """The names that mean nothing at all on the oldest iOS."""
    found = [feature for tree in trees for feature in features(tree)]
    return {name for name, _ in found} - {name for name, is_there in found if is_there}


def test_the_scripts_keep_to_the_oldest_ios(tools):
    def built(path, *options):
        esbuild = [shutil.which("esbuild", path=tools / ".bin"), path, *options]
        return subprocess.run(esbuild, capture_output=True, check=True).stdout

    for script in (path for path in FILES if path.suffix == ".js"):
        # Safari 15 parses a top-level await, but may run the modules that wait for it too soon.
        assert built(script, f"--target=ios{OLDEST_IOS}", "--supported:top-level-await=false") == built(
            script
        )
    known = json.loads((tools / "@mdn/browser-compat-data/data.json").read_bytes())
    used = set(re.findall(r"(\w+)\(", source(".js")))
    used |= set(
        re.findall(
            r"\b(?:navigator|document|window|screen|root|Intl|Object|Array)\.(\w+)\b(?!\?\.)", source(".js")
        )
    )
    own = set(re.findall(r"\w+", " ".join(re.findall(r"function [^)]*|(?:const|let) \w+", source(".js")))))
    missing = too_new(known["api"], known["javascript"]["builtins"])
    assert {"inert", "findLast", "structuredClone"} <= missing
    assert (used - own) & missing == set()


def test_the_styles_keep_to_the_oldest_ios(tools):
    css = json.loads((tools / "@mdn/browser-compat-data/data.json").read_bytes())["css"]
    styles = re.sub(r"--[\w-]+", "", source(".css"))
    uses = {
        "selectors": r"(?<!\s):{1,2}([a-z][\w-]+)",
        "at-rules": r"@([\w-]+)",
        "properties": r"([\w-]+): ",
        "types": r"([\w-]+)\(",
    }
    assert "has" in too_new(css["selectors"])
    lacking = {
        name for kind, use in uses.items() for name in set(re.findall(use, styles)) & too_new(css[kind])
    }
    lacking |= set(re.findall(r"\d([dsl]v[whib]|cq[whib]|cqm\w+|r?lh)\b", styles))
    assert lacking - NICETIES - set(re.findall(r"-webkit-([\w-]+):", styles)) == set()
    assert not re.search(r"&|\((?:width|height) *[<>]", styles)  # nesting, and ranges in a media query
