import csv
import shutil
from pathlib import Path

import pytest
from support.scenes import EVENING, Stage

from voiceref.evening.settings import STORED, Settings
from voiceref.game import moves as m
from voiceref.languages import find_language
from voiceref.problem import Problem
from voiceref.screen import results
from voiceref.storage.summaries import summarise

SAMPLES = Path(__file__).parents[1] / "fixtures" / "stored"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_format_opens(home, version):
    home.mkdir()
    shutil.copy(SAMPLES / f"settings-v{version}.json", STORED.path)
    settings = STORED.load()
    assert (settings.device, settings.deaf, settings.mute, settings.language) == (
        "USB microphone",
        False,
        False,
        "en",
    )
    setup = settings.setup()
    assert (setup.players, setup.game, setup.last_round) == (("Anna", "Łukasz"), "kalifiko-plus", 5)
    assert (setup.tournament, setup.times.answer) == (True, 10)


@pytest.mark.parametrize("data", ['{"game": "chess"}', '{"players": ["A", "a"]}', '{"rate": 9}', "[]"])
def test_damaged_settings_are_set_aside(home, data):
    home.mkdir()
    STORED.path.write_text(f'{{"version": 1, "data": {data}}}')
    assert STORED.load() is None
    assert data in (home / "settings.json.damaged-1").read_text()


def test_the_first_format_can_have_the_sound_off(home):
    home.mkdir()
    STORED.path.write_text('{"version": 1, "data": {"listen": false, "speak": false}}')
    assert STORED.load() == Settings(deaf=True, mute=True)


def test_a_voice_is_chosen_for_one_language_alone(home):
    home.mkdir()
    STORED.path.write_text('{"version": 2, "data": {"voice": "Amélie", "language": "fr"}}', "utf-8")
    polish = STORED.load().changed({"language": "pl"})
    assert (STORED.load().voice, polish.voice) == ("Amélie", None)
    both = polish.changed({"voice": "Zosia"})
    assert (both.voice, both.changed({"language": "fr"}).voice) == ("Zosia", "Amélie")


def test_newer_settings_are_refused_by_name(home):
    home.mkdir()
    STORED.path.write_text('{"version": 4, "data": {}}')
    with pytest.raises(Problem, match=r"settings\.json was saved by a newer"):
        STORED.load()


def test_spare_names_fill_the_seats_that_a_game_needs():
    assert Settings().playable.players == ("North", "South")
    assert Settings(("south",), "kto-z-kim").playable.players == ("south", "North", "East")


def test_an_option_that_a_game_lacks_is_left_out_and_remembered():
    settings = Settings(tournament=True, rounds=5).changed({"game": "kto-z-kim"})
    assert (settings.playable.setup().tournament, settings.playable.setup().last_round) == (False, 5)
    assert settings.changed({"game": "objecto"}).playable.setup().tournament


def test_typing_gets_more_time_than_speaking():
    assert Settings(deaf=True).playable.setup().times.answer > Settings().playable.setup().times.answer


def past(players, *moves):
    stage = Stage()
    stage.players = players
    stage.begin("kalifiko", rounds=1)
    stage.play(*moves)
    return EVENING, stage.table.state


def test_only_games_with_a_result_count_as_wins():
    games = [
        past(("ANNA", "Peter"), m.WinRound("ANNA")),
        past(("Anna", "Zoë"), m.WinRound("Anna")),
        past(("Anna", "Zoë")),
        past(("Anna", "Zoë"), m.EndGame(), m.Reply(yes=True)),
    ]
    history = results.history([summarise(*game) for game in games])
    tally = {line["name"]: (line["wins"], line["games"]) for line in history["players"]}
    assert tally == {"ANNA": (2, 2), "Peter": (0, 1), "Zoë": (0, 1)}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)", "＝1", " =1", "a;=1+1", "a,=1", 'a;"=1+1'])
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("code", ["en", "fr"])
def test_no_cell_of_the_export_is_a_formula(name, separator, code):
    sheet = results.as_csv([past((name, "Zoë"), m.WinRound(name))], find_language(code)).decode("utf-8-sig")
    cells = [cell.strip() for row in csv.reader(sheet.splitlines(), delimiter=separator) for cell in row]
    assert "Zoë" in sheet
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝"))]
