"""Tabs open and close, and the app stops and starts, and the game is none the worse."""

import os
import socket
import subprocess

from playwright.sync_api import expect
from support.app import free_port
from support.page import answer, button, press, seat, start

from voiceref.evening.settings import STORED, Settings
from voiceref.storage.journal import last_unfinished, past_games


def test_a_reload_a_second_tab_and_a_restart(page, launch, by_hand):
    by_hand("Anna", "Peter")
    app = launch()
    port = app.port
    page.goto(app.address)
    start(page)
    answer(page, "1", "knife")
    expect(seat(page, "Anna").locator(".count")).to_have_text("1 card")

    second = page.context.new_page()
    second.goto(app.address)
    press(second, "p", "Pause")
    expect(page.locator(".question")).to_contain_text("Paused")
    paused = last_unfinished().game.state
    second.close()
    page.reload()
    expect(page.locator(".question")).to_contain_text("Paused")
    assert last_unfinished().game.state == paused

    assert app.interrupt() == 0
    expect(page.get_by_role("heading")).to_have_text("The referee has left")
    launch("--port", port)
    button(page, "Resume").click()
    expect(seat(page, "Anna").locator(".count")).to_have_text("1 card")
    expect(page.locator(".question")).to_have_count(0)

    page.keyboard.press("q")
    button(page, "Save and leave").click()
    expect(page.locator(".resume .tally li")).to_have_text(["Anna1", "Peter0"])


def test_a_game_from_the_command_line_shows_at_once_and_ends_with_its_input(page, launch):
    arguments = "play", "--players", "Anna,Peter", "--typed", "--mute", "--port", free_port()
    app = launch(*arguments, stdin=subprocess.PIPE)
    page.goto(app.address)
    expect(page.locator(".card")).to_have_count(2)
    app.process.stdin.write(b"ding\nPeter, a knife\n")
    app.process.stdin.flush()
    expect(page.locator(".banner")).to_have_text("KnifePeter +1")
    expect(page.locator(".heard")).to_contain_text("Peter, a knife")
    app.process.stdin.close()
    assert app.process.wait(60) == 0
    expect(page.get_by_role("heading")).to_have_text("The referee has left")
    assert STORED.load() == Settings(("Anna", "Peter"))  # The group is remembered, and the flags are not.


def test_a_rematch_follows_a_game_from_the_command_line(page, launch):
    keyboard, terminal = os.openpty()
    arguments = "play", "kalifiko", "--players", "Anna,Peter", "--rounds", 1, "--typed", "--mute"
    app = launch(*arguments, stdin=terminal)
    page.goto(app.address)
    os.write(keyboard, b"Referee, Peter wins\n")
    button(page, "Rematch").click()
    press(page, "w", "Round winner")
    page.keyboard.press("1")
    expect(page.get_by_role("heading", level=1)).to_have_text("Anna wins!")
    assert len(list(past_games())) == 2
    assert app.interrupt() == 0
    os.close(keyboard)
    os.close(terminal)


def test_a_port_in_use_is_refused_with_its_cure(launch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        app = launch("--port", taken.getsockname()[1])
        assert app.process.wait(60) == 1
    assert "Give another --port" in app.errors
