"""A game of each family, set up and finished on the page with keys and buttons alone."""

import csv
import os

from playwright.sync_api import expect
from support.page import FORMULA, MARKUP, add_players, answer, button, drop, enter, press, seat, start

from voiceref.evening.settings import STORED


def test_objecto_from_an_empty_home_with_no_sound_devices(page, launch, tmp_path):
    (tmp_path / "asound.conf").touch()
    page.goto(launch(env=os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "asound.conf")}).address)
    expect(page.get_by_text("No microphone: keys and buttons only.")).to_be_visible()
    add_players(page, MARKUP, FORMULA)
    button(page, "Options").click()
    page.get_by_label("Rounds", exact=True).select_option("1")
    page.get_by_label("Cards to win", exact=True).select_option("2")
    start(page)
    expect(page.locator(".listening")).to_have_text("No microphone")
    expect(page.locator(".card")).to_have_count(2)

    answer(page, "1", "a sofa")
    expect(page.locator(".banner")).to_have_text(f"Sofa{MARKUP} +1")
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    press(page, ".", "Skip")
    answer(page, "1", "couch")
    expect(page.locator(".twin")).to_have_text(["Couchjust now", f"Sofaround 1, {MARKUP}"])
    expect(seat(page, MARKUP).locator(".count")).to_have_text("0 cards")

    answer(page, "2", "kettle")
    press(page, "c", "Challenge")
    button(page, "Rejected").click()
    expect(seat(page, FORMULA).locator(".count")).to_have_text("0 cards")
    press(page, "u", "Undo")
    press(page, "y", "It stands")
    press(page, "f", "Fix word")
    enter(page, "teapot")
    expect(page.locator(".named")).to_have_count(0)
    page.keyboard.press("l")
    expect(page.locator(".named li")).to_have_text(["sofa", "teapot"])
    answer(page, "2", "")  # The card is given with no object.

    expect(page.get_by_role("heading", level=1)).to_have_text(f"{FORMULA} wins!")
    expect(page.locator(".standings bdi")).to_have_text([FORMULA, MARKUP])
    expect(page.locator(".highlights")).to_contain_text("1 repeat")
    assert page.locator("img[src=x]").count() == 0

    button(page, "Past games").click()
    expect(page.locator(".wins li")).to_have_text([f"{FORMULA}1of 1", f"{MARKUP}0of 1"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Player"], row["Won"], row["Objects"]) for row in rows] == [
        ("'=1+1", "1", "teapot"),
        (MARKUP, "0", "sofa"),
    ]

    button(page, "Back").click()
    button(page, "Rematch").click()
    expect(page.locator(".seat .count")).to_have_text(["0 cards", "0 cards"])
    assert STORED.load().players == (MARKUP, FORMULA)


def test_a_kalifiko_tournament(page, launch, by_hand):
    by_hand("Anna", "Peter", rounds=2)
    page.goto(launch().address)
    button(page, "Game").click()
    page.get_by_role("radio", name="Kalifiko Minus").click()
    button(page, "Next").click()
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("2")
    page.get_by_role("switch", name="Tournament scoring").click()
    start(page)

    page.keyboard.press("m")
    enter(page, "Flies")
    expect(page.locator(".card.reversed")).to_have_text("NotFlies")
    page.keyboard.press("t")
    enter(page, "My object is a kettle")
    expect(page.locator(".card.major")).to_contain_text("Kettle")
    answer(page, "2", "Shines at dawn")
    expect(page.locator(".card").last).to_have_text("PeterShines at dawn")
    press(page, "w", "Round winner")
    page.keyboard.press("2")
    expect(page.locator(".question")).to_contain_text("How many cards does Anna hold?")
    page.keyboard.type("4\n")
    expect(page.locator(".question")).to_contain_text("Peter wins round 1!")
    page.keyboard.press("4")

    expect(page.get_by_role("heading", level=1)).to_have_text("Kalifiko")
    button(page, "Round winner").click()
    page.get_by_role("dialog").get_by_role("button", name="Anna").click()
    button(page, "More").click()
    enter(page, "11")
    expect(page.locator(".standings li")).to_have_text(["1Anna5 pts", "2Peter12 pts"])
    button(page, "New game").click()
    expect(button(page, "Start the game")).to_be_visible()


def test_kto_z_kim_with_a_dropped_deck_and_a_spare_name(page, launch, by_hand):
    by_hand("Anna", "Peter", game="kto-z-kim", speaker="app", rounds=2)
    page.goto(launch().address)
    expect(page.locator(".names bdi")).to_have_text(["Anna", "Peter", "North"])
    drop(page, "empty.txt", "")
    expect(page.get_by_role("alert")).to_contain_text("empty.txt")
    drop(page, "ours.txt", "Tame a <b>lion</b>\nTame a <b>goose</b>\nTame a <b>lion</b>\n")
    expect(page.locator(".deck")).to_contain_text("2 cards")
    expect(page.locator(".notes")).to_contain_text("duplicate")
    start(page)

    page.locator(".question").get_by_role("button", name="Peter").click()
    expect(page.locator(".card").first).to_contain_text("Tame a <b>")
    page.keyboard.press("1")
    expect(page.locator(".banner")).to_have_text("Anna chooses who goes")
    seat(page, "North").click()
    expect(seat(page, "Peter").locator(".count")).to_have_text("1 card")

    page.keyboard.press("?")
    page.get_by_role("button", name="Add a player").click()
    enter(page, "Priya")
    expect(seat(page, "Priya")).to_be_visible()
    press(page, "w", "Round winner")
    page.keyboard.press("4")
    expect(page.get_by_role("heading", level=1)).to_have_text("Peter and Priya share the win!")
