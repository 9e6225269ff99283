"""Turns and extra time are chosen at set-up, and changed in play."""

from playwright.sync_api import expect
from support.page import button, enter, seat, start


def test_a_game_in_turns_by_hand(page, set_up):
    evening = set_up("Mia", "Gran")
    button(page, "Options").click()
    button(page, "Choose").click()
    page.get_by_role("switch", name="Take turns").click()
    page.get_by_role("group", name="Extra time").get_by_role("button", name="Gran").click()
    expect(page.get_by_role("button", name="Gran", pressed=True)).to_be_visible()
    page.get_by_role("combobox", name="Between cards").select_option("1")
    page.keyboard.press("Escape")
    start(page)

    expect(page.locator(".banner")).to_contain_text("Mia, your turn!")
    expect(seat(page, "Mia")).to_contain_text("to answer")
    page.keyboard.press("/")
    expect(page.locator(".banner")).to_contain_text("Gran, your turn!")
    page.keyboard.press("2")
    enter(page, "kettle")
    expect(seat(page, "Gran").locator(".count")).to_have_text("1 card")
    setup = evening.table.state.setup
    assert (setup.turns, setup.extra_time, setup.times.next_card) == (True, ("Gran",), 1)


def test_settings_change_in_play_and_can_be_undone(page, stage):
    stage.begin()
    stage.open()
    button(page, "Settings").click()
    page.get_by_role("switch", name="Take turns").check()
    page.get_by_role("combobox", name="Time for a turn").select_option("30")
    page.get_by_role("dialog").get_by_role("button", name="Sophie").click()
    page.get_by_role("combobox", name="Speaker").select_option(label="A player")
    expect(page.locator(".banner")).to_contain_text("Peter, your turn!")
    setup = stage.table.state.setup
    assert (setup.turns, setup.times.turn, setup.extra_time, setup.speaker) == (
        True,
        30,
        ("Sophie",),
        "table",
    )
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    expect(page.locator(".banner")).to_contain_text("Anna, your turn!")
