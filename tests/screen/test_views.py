"""Every view fits a laptop's display, and can be used without a mouse or eyes."""

import re

import pytest
from playwright.sync_api import expect
from support.scenes import GROUPS, SCENES

from voiceref.dialogue.commands import COMMANDS
from voiceref.languages import ENGLISH, find_language, language_codes
from voiceref.screen.routes import STATIC
from voiceref.screen.wording import labels

FLAWS = """() => {
    const flaws = [];
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) flaws.push("the page scrolls");
    for (const box of document.querySelectorAll(".fit, .panel, .seats, dialog[open]")) {
        const [width, height] = box.matches(".fit")
            ? [box.firstChild.scrollWidth, box.firstChild.offsetHeight]
            : [box.scrollWidth, box.scrollHeight];
        const meant = box.matches(".tile");
        if (!meant && (width > box.clientWidth + 2 || height > box.clientHeight + 2)) {
            flaws.push(`${box.className} overflows`);
        }
    }
    for (const name of document.querySelectorAll("bdi")) {
        const style = getComputedStyle(name);
        if (style.textOverflow === "ellipsis" || parseFloat(style.fontSize) < 9) {
            flaws.push(`${name.textContent} can't be read`);
        }
    }
    for (const seat of document.querySelectorAll(".seat, .choice")) {
        const { bottom, right } = seat.getBoundingClientRect();
        const around = seat.closest(".panel, .scores").getBoundingClientRect();
        if (bottom > around.bottom + 1 || right > around.right + 1) flaws.push(`${seat.textContent} spills`);
    }
    for (const control of document.querySelectorAll("button, input, select")) {
        const name = control.matches("[aria-label], [aria-labelledby]") || control.labels.length;
        if (!name && !control.textContent.trim()) flaws.push(`${control.outerHTML} has no name`);
    }
    return flaws.concat(document.body.textContent.match(/undefined|null|NaN|\\[object|\\{\\w+\\}/g) ?? []);
}"""


@pytest.fixture
def show(page, stage):
    return lambda scene, group=4: stage.show(scene, GROUPS[group], page, stage.address) or stage


@pytest.mark.parametrize("code", language_codes())
def test_every_view_holds_twelve_players_with_long_names(page, stage, show, code):
    stage.language = find_language(code)
    flaws = {scene: show(scene, "alike") and page.evaluate(FLAWS) for scene in SCENES}
    assert {scene: found for scene, found in flaws.items() if found} == {}


def test_every_command_has_a_key_and_a_button_on_the_sheet(page, show):
    show("keys")
    listed = {line.locator("b").text_content() for line in page.locator(".command[aria-keyshortcuts]").all()}
    names = {name for name, command in COMMANDS.items() if command.group}
    assert {ENGLISH.screen_labels["commands"][name]["name"] for name in names} <= listed
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_space_bar_rings_after_a_click_and_presses_a_button_reached_by_tab(page, show):
    stage = show("objecto-open")
    page.get_by_role("button", name="Hint").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("timer")).to_have_text("6")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Resume").first).to_be_focused()
    assert stage.table.state.paused


def test_a_bare_object_is_shown_under_the_card_that_would_govern_it(page, show):
    show("kalifiko-guess")
    expect(page.locator(".card .words")).to_have_text(["Made of metal", "Kettle?", "?"])


def test_the_display_is_kept_awake(page, show):
    page.add_init_script(
        "if (isSecureContext && navigator.wakeLock) WakeLock.prototype.request = async (k) => { awake = k; };"
    )
    show("objecto-open")
    assert page.evaluate("awake") == "screen"


def test_motion_is_brief_and_absent_when_unwanted(page, show):
    running = "document.getAnimations().map((motion) => String(motion.effect.getComputedTiming().endTime))"
    show("the-end")
    assert page.evaluate(running) == []
    page.emulate_media(reduced_motion="no-preference")
    assert all(float(milliseconds) < 2_000 for milliseconds in page.evaluate(running))


def test_every_label_that_the_scripts_name_exists():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    paths = set(re.findall(r'\bt\("([\w.]+)"', scripts))
    assert len(paths) > 50
    for path in paths:
        label = labels(ENGLISH)
        for name in path.split("."):
            label = label[name]
