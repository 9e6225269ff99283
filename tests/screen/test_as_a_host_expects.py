"""Keys, notices, the browser's own buttons and the page's languages."""

import logging
from dataclasses import replace

from playwright.sync_api import expect
from support.evenings import in_turn
from support.page import button, enter, in_a_hurry, start
from support.typed_game import Played

from voiceref.evening.settings import Settings, load_settings
from voiceref.evening.snapshot import Choice, VoiceStatus
from voiceref.game import moves as m
from voiceref.languages import find_language
from voiceref.problem import Problem
from voiceref.storage.journal import Journal

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def texts(page, selector):
    return expect(page.locator(selector))


def test_a_second_key_and_a_key_on_a_new_view_do_nothing(page, stage):
    stage.seat(("Anna", "Peter", "Sophie", "Tom"))
    stage.begin("kto-z-kim")
    stage.open()
    with in_a_hurry(page):
        page.keyboard.press("2")
        texts(page, ".banner").to_have_text("Peter chooses who goes")
        page.keyboard.type("23")
        texts(page, ".notice").to_contain_text("Play had moved on")
    assert stage.table.state.out == ()
    for key, chooser in (("1", "Anna"), ("2", "Peter"), ("3", "Tom")):
        page.keyboard.press(key)
        texts(page, ".banner").to_contain_text(chooser)
    texts(page, ".card.out").to_have_text("Round 1 went toTom")


def test_fix_word_holds_the_card_and_a_dialog_needs_no_help_from_the_browser(page, stage):
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")  # as in Safari 15.0
    stage.begin("kalifiko")
    stage.play("a kettle", m.Ring(), m.Qualify("Fleas"))
    stage.open()
    page.keyboard.press("f")
    texts(page, "dialog input").to_have_value("Fleas")
    enter(page, "Flies")
    texts(page, ".card .words").to_have_text(["Kettle", "Flies"])
    texts(page, "dialog").to_be_hidden()


def test_set_up(page, set_up):
    evening = set_up()
    page.get_by_role("textbox").evaluate(PASTE, "Ida\r\nMarco and Wendy\r\n")
    page.keyboard.press("Enter")
    texts(page, ".names bdi").to_have_text(["Ida", "Marco", "Wendy"])

    logging.getLogger("voiceref").warning("%s", Problem("deck_struck_out"))
    texts(page, ".notice").to_contain_text("A deck needs two cards")
    notice = page.locator(".notice").bounding_box()
    assert notice["x"] + notice["width"] < page.locator(".languages").bounding_box()["x"]
    page.locator(".notice .fit").click()
    button(page, "Français").click()
    texts(page, ".notice").to_contain_text("deux cartes")
    export = page.request.get(f"{page.url}history.csv")
    assert "voiceref-parties.csv" in export.headers["content-disposition"]
    button(page, "English").click()

    page.set_viewport_size({"width": 700, "height": 400})
    page.locator(".notice button").click()
    button(page, "Next").click()
    texts(page, "h1").to_have_text("Pick a game")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    texts(page, "h1").to_have_text("Who’s playing?")

    start(page)
    for move in (m.EndGame(), m.Reply(yes=True)):
        in_turn(evening, evening.table.play, move)
    texts(page, ".view.end").to_be_visible()
    page.keyboard.press("q")
    texts(page, ".view.setup").to_be_visible()


def test_a_resumed_game_leaves_tonights_names(page, set_up):
    Played("Referee, add Tom")
    set_up("Ola", "Marek")
    button(page, "Resume").click()
    texts(page, ".seat").to_have_count(4)
    page.keyboard.press("q")
    button(page, "Save and leave").click()
    texts(page, ".names bdi").to_have_text(["Ola", "Marek"])


def test_a_game_begun_with_no_microphone_resumes_with_none(page, launch):
    Played("", Journal.create(Settings(("Ida", "Marco"), deaf=True).setup()))
    page.goto(launch("resume", "--mute").address)
    texts(page, ".listening").to_have_text("No microphone")


def test_a_flag_beats_a_remembered_choice_even_with_its_usual_value(page, launch, by_hand):
    by_hand("Ida", "Marco", cards_to_win=2)
    page.goto(launch("play", "--cards-to-win", 4).address)
    button(page, "Options").click()
    expect(page.get_by_label("Cards to win", exact=True)).to_have_value("4")
    assert load_settings().cards_to_win == 2


def test_voices_are_named_in_the_pages_language(page, stage):
    voices = (Choice("French (Belgium)", True), Choice("fr_FR-siwis-medium", True, natural=True))
    stage.language, stage.lobby = find_language("fr"), replace(stage.lobby, voice=VoiceStatus(voices))
    stage.open()
    button(page, stage.label("sound.step")).click()
    texts(page, ".check-voice option").to_contain_text(["Français (Belgique)", "Siwis, France (naturelle)"])


def test_the_rules_of_the_game_in_play_are_searched_from_the_help(page, stage):
    stage.begin("kalifiko")
    stage.open()
    page.keyboard.press("?")
    button(page, "Look up a rule").click()
    answers = page.get_by_role("definition")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("swapping")
    expect(answers.first).to_contain_text("discard one hard card and draw two")
    page.get_by_role("searchbox").fill("zeppelin")
    expect(page.get_by_role("dialog")).to_contain_text("No rule has that word")
    page.get_by_role("searchbox").fill("")
    expect(answers.filter(has_text="down to just one card")).to_be_visible()
    expect(answers.filter(has_text="Two cards are read")).to_have_count(0)
