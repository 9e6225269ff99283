"""Set-up loses nothing that was typed or chosen, and the results are true."""

import csv
import logging
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import zorbish
from support.evenings import in_turn
from support.page import add_players, button, drop, enter, start
from support.scenes import EVENING, READY

from voiceref import languages
from voiceref.asr.heard import Ring, Tick
from voiceref.evening.microphone_check import PRACTICE_S, practised
from voiceref.game import moves as m
from voiceref.problem import Message, Problem
from voiceref.screen import results
from voiceref.storage.game_files import journals
from voiceref.storage.summaries import summarise
from voiceref.table.typed import notice


def texts(page, selector):
    return expect(page.locator(selector))


def save_and_leave(page):
    page.keyboard.press("q")
    button(page, "Save and leave").click()
    texts(page, ".view.setup").to_be_visible()


def test_typed_names_are_seated_and_a_refused_one_comes_back(page, set_up):
    set_up()
    box = page.get_by_role("textbox")
    box.fill("Zo\u00eb")
    button(page, "Next").click()
    button(page, "Players").click()
    box.fill("Ida, Zoe\u0308, Marco, Lena")
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("Two players are called Zoë")
    expect(box).to_have_value("Zoë")
    texts(page, ".names bdi").to_have_text(["Zoë", "Ida", "Marco", "Lena"])

    button(page, "Change Lena").click()
    page.get_by_role("dialog").get_by_label("Seat").select_option(label="1")
    enter(page, "Helena")
    texts(page, ".names bdi").to_have_text(["Helena", "Zoë", "Ida", "Marco"])
    button(page, "Remove Zoë").dblclick(delay=60)
    box.fill("Noor")
    start(page)
    texts(page, ".seat bdi").to_have_text(["Helena", "Ida", "Marco", "Noor"])


def test_the_practice_answer_says_which_part_was_missing(page, stage):
    stage.open()
    button(page, "Sound").click()
    tries = [
        (["Anna, a spoon"], "but not your bell"),
        (["ding"], "Heard the bell. Now say"),
        (["ding", "A spoon"], "but no player’s name"),
        (["ding", "Anna"], "but no object"),
        (["ding", "A spoon", "Anna, a spoon"], "but not your bell"),
        ([Ring(1), Tick(PRACTICE_S + 1)], "Heard the bell, but no words"),
        ([Tick(PRACTICE_S + 1)], "Nothing was heard"),
        (["ding", "Anna, a spoon"], "That’s how it’s done"),
    ]
    for heard, told in tries:
        status = replace(READY.microphone, check="practice")
        for each in heard:
            status = practised(
                status, notice(each, 1) if isinstance(each, str) else each, stage.lobby.settings
            )
        stage.set_up(microphone=status)
        texts(page, ".check-practice").to_contain_text(told)


def test_a_deck_says_how_it_will_be_used_and_its_title_can_be_struck_out(page, set_up):
    evening = set_up("Ida", "Marco", "Lena", speaker="table")
    drop(page, "ours.txt", "\n".join(["Our party", *(f"Weighs {count} grams" for count in range(2, 250))]))
    texts(page, ".deck").to_contain_text("won’t be dealt while a player is the speaker")
    button(page, "Let the referee read").click()
    texts(page, ".deck").to_contain_text("reads these as qualifiers")

    button(page, "See every card").click()
    button(page, "Our party").click()
    expect(button(page, "Our party")).to_have_attribute("aria-pressed", "true")
    button(page.get_by_role("dialog"), "Next").click()
    expect(button(page, "Weighs 249 grams")).to_be_visible()
    page.keyboard.press("Escape")

    button(page, "Game").click()
    page.get_by_role("radio", name="Kto z Kim?").click()
    button(page, "Options").click()
    texts(page, ".deck").to_contain_text("as challenges")
    start(page)
    assert [card.text[:6] for card in evening.table.journal.deck] == ["Weighs"] * 248


def test_any_unfinished_game_can_be_resumed_or_discarded(page, set_up):
    evening = set_up("Ida", "Marco")
    start(page)
    in_turn(evening, evening.table.play, m.SetCount("Marco", 3))
    save_and_leave(page)
    start(page)
    save_and_leave(page)
    texts(page, ".resume .tally").to_have_text(["Ida0Marco0", "Ida0Marco3"])
    button(page, "Resume").last.click()
    texts(page, ".seat .count").to_have_text(["0 cards", "3 cards"])
    save_and_leave(page)
    button(page.locator(".resume", has_text="Marco0"), "Discard").click()
    button(page.get_by_role("dialog"), "Discard").click()
    texts(page, ".resume .tally").to_have_text(["Ida0Marco3"])
    assert len(journals()) == 1


def test_rounds_are_kept_through_the_games_and_back_leaves_only_the_past_games(page, set_up):
    evening = set_up("Ida", "Marco", "Lena")
    button(page, "Options").click()
    page.get_by_label("Rounds", exact=True).select_option("7")
    button(page, "Game").click()
    for game in ("Kalifiko Plus", "Kto z Kim?"):
        page.get_by_role("radio", name=game).click()
        texts(page, ".summary").to_contain_text(game)
    button(page, "Past games").click()
    texts(page, ".view.history").to_be_visible()
    page.go_back()
    start(page)
    assert evening.table.state.setup.last_round == 7


def test_the_leader_wins_an_ended_game_and_a_leaver_keeps_a_row(page, stage):
    stage.begin(cards_to_win=4)
    stage.win_cards(2, 2, 2, 2)
    stage.play(m.Choose("objecto"), m.Leave("Sophie"), m.SetCount("Peter", 3), m.EndGame(), m.Reply(yes=True))
    stage.open()
    texts(page, "h1").to_have_text("Peter wins!")
    texts(page, ".standings li").to_have_text(["1Peter3 cards", "2Anna0 cards", "–Sophieleft0 cards"])
    sheet = results.as_csv([(EVENING, stage.table.state)], stage.language).decode("utf-8-sig")
    rows = [(row["Player"], row["Won"], row["Rounds won"]) for row in csv.DictReader(sheet.splitlines())]
    assert rows == [("Peter", "1", "0"), ("Anna", "0", "0"), ("Sophie", "0", "1")]


def test_ties_are_told_as_they_are(page, stage):
    stage.begin(rounds=1, cards_to_win=2)
    stage.win_cards(2)
    for seat in (0, 1):
        stage.answer(seat, "sofa")
    stage.play(m.Skip())
    stage.win_cards(1, 1)
    stage.open()
    texts(page, ".standings li").to_have_text(["1Peter2 cards", "2Sophie1 card", "3Anna0 cards"])
    assert len(stage.table.state.penalties) == 2
    texts(page, ".highlights").not_to_contain_text("repeat")

    stage.begin("kalifiko", rounds=1)
    stage.play(m.WinRound("Sophie"))
    texts(page, ".standings li").to_have_text(["1Sophie", "2Anna", "2Peter"])

    stage.begin("kalifiko", rounds=2)
    stage.play(m.WinRound("Anna"), m.Choose("kalifiko"), m.WinRound("Peter"))
    texts(page, ".standings").to_contain_text("the latest round won decides")

    stage.begin()
    stage.play(m.EndGame(), m.Reply(yes=True))
    texts(page, "h1").to_have_text("Nobody scored")
    texts(page, ".confetti, .winner .crown").to_have_count(0)


def test_a_name_is_one_player_however_its_accent_was_typed(page, stage):
    past = []
    for name in ("Zo\u00eb", "Zoe\u0308"):
        stage.seat((name, "Ida"))
        stage.begin("kalifiko", rounds=1)
        stage.play(m.WinRound(name))
        past.append(summarise(EVENING, stage.table.state))
    stage.past = past
    stage.open()
    button(page, "Past games").click()
    texts(page, ".wins li").to_have_text(["Zoë2of 2", "Ida0of 2"])


def test_advice_on_the_page_needs_no_terminal(page, stage):
    stage.open()
    logging.getLogger("voiceref").warning("%s", Message("goes_on_in_text", problem=Problem("no_speaker")))
    expect(page.get_by_role("alert")).to_contain_text("Plug one in, or read the captions.")


@pytest.fixture
def zulu(tmp_path, monkeypatch):
    """The made-up language, under a code that a browser can ask for, with a few labels of its own."""
    zorbish.install(tmp_path)
    folder = (tmp_path / "zo").rename(tmp_path / "zu")
    (folder / "decks/zo").rename(folder / "decks/zu")
    (folder / "screen.toml").write_text(
        'language = "pl"\nspare_names = ["A", "B", "C"]\n[setup]\nstart = "Zib"\n'
        'summary = { few = "{count} fewok", many = "{count} manyok", other = "?" }'
    )
    monkeypatch.setattr(languages, "__path__", [*languages.__path__, str(tmp_path)])


def test_the_browsers_language_is_offered_first_and_the_page_follows_the_choice(page, zulu, set_up):
    page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['de', 'zu-ZA', 'en'] })")
    evening = set_up()
    add_players(page, "Ida", "Marco")
    page.get_by_role("textbox").fill("Lena")
    first = page.locator(".languages button").first
    expect(first).to_have_attribute("lang", "zu")
    first.click()
    texts(page, "html").to_have_attribute("lang", "pl")
    texts(page, ".summary h2").to_have_text("2 fewok")
    button(page, "Zib").click()
    texts(page, ".seat bdi").to_have_text(["Ida", "Marco", "Lena"])
    assert evening.table.state.setup.language == "zu"
