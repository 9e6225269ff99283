"""Every view fits the smallest phone, either way up. PHONE_PICTURES may name a folder for pictures."""

import os
import re
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect
from support.phone_scenes import DRAWN, PHONE_SCENES, StagedEvening
from support.scenes import GROUPS

from voiceref.languages import language_codes
from voiceref.phones.server import STATIC
from voiceref.screen import routes

WAYS_UP = {"upright": {"width": 320, "height": 568}, "sideways": {"width": 568, "height": 320}}
FLAWS = """async ({ width, height }) => {
    while (innerWidth < width || innerHeight < height) await new Promise(requestAnimationFrame);
    dispatchEvent(new Event("resize"));
    const flaws = [];
    for (const part of document.querySelectorAll("button, input, .card, .news, .said, h1")) {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        if (left < 0 || top < 0 || right > width || bottom > height) flaws.push(part.className);
        if (part.matches(".button") && part.scrollWidth > part.clientWidth + 2) flaws.push(part.textContent);
    }
    for (const box of document.querySelectorAll(".fit")) {
        const { scrollWidth, offsetHeight, textContent } = box.firstChild;
        if (scrollWidth > box.clientWidth + 2 || offsetHeight > box.clientHeight + 2) flaws.push(textContent);
    }
    return flaws.concat(document.body.textContent.match(/undefined|null|NaN|\\[object|\\{\\w+\\}/g) ?? []);
}"""
# What Safari 15.0 can't parse, or lacks.
TOO_NEW = {
    ".js": r"\(\?<[=!]|^await |^\w.*[(=] ?await |\.inert\b|:has\(|\.(at|toSorted|findLast\w*|with)\("
    r"|toReversed|structuredClone|Object\.(hasOwn|groupBy)",
    ".css": r":has\(|\[inert\]|\d[dsl]vh|@container|@layer|color-mix|^\s*&",
}


@pytest.mark.parametrize("code", language_codes())
def test_everything_is_in_view(party, code):
    stage, flaws, seated = StagedEvening(code), {}, "nobody"
    players = ("Małgorzata", *GROUPS[12][:1], *GROUPS[12][2:])
    with stage.room() as room:
        token = room.seats.take(seated, ())
        page = party.phone("guest", room.link)
        page.evaluate("token => localStorage.setItem('seat', token)", token)
        page.reload()
        for name, scene in PHONE_SCENES.items():
            stage.seat(players)
            seat, *taps = shown if isinstance(shown := scene(stage), tuple) else (shown,)
            player = None if seat is None else room.players[seat]
            room.rename(seated, seated := player or "nobody")
            stage.wake()
            page.evaluate("import('/phone/store.js').then((m) => m.update({ aside: null, mode: null }))")
            page.evaluate(DRAWN, msgspec.json.encode(room.view(player)).decode())
            for target in taps:
                page.locator(target).first.tap()
            for way, size in WAYS_UP.items():
                page.set_viewport_size(size)
                flaws[name, way] = page.evaluate(FLAWS, size)
                if folder := os.environ.get("PHONE_PICTURES"):
                    page.screenshot(path=Path(folder) / f"{code}-{way}-{name}.png")
        page.goto("about:blank")
    assert {view: found for view, found in flaws.items() if found} == {}


def test_the_pages_use_nothing_that_ios_15_lacks():
    files = [
        path for folder in (STATIC, routes.STATIC) for path in folder.rglob("*") if path.suffix in TOO_NEW
    ]
    found = {path.name: re.search(TOO_NEW[path.suffix], path.read_text("utf-8"), re.M) for path in files}
    assert len(found) > 50
    assert {name: match[0] for name, match in found.items() if match} == {}


def test_an_older_browser_gets_a_sentence(party):
    with StagedEvening("fr").room() as room:
        page = party.phone("guest", room.link)
        page.add_init_script("CSS.supports = () => false")
        page.reload()
        expect(page.locator("#page")).to_contain_text("Ce navigateur est trop ancien")
