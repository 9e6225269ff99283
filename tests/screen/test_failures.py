"""The page when the disk, a library or the browser refuses."""

import os

import pytest
from playwright.sync_api import expect
from support.app import run
from support.models import get_model
from support.page import answer, button, start
from support.virtual_table import VirtualTable, wait_until

from voiceref.evening.equipment import Equipment
from voiceref.evening.settings import Settings, save_settings
from voiceref.problem import import_failure
from voiceref.storage.journal import games_folder, last_unfinished

LOCK_AFTER_A_GESTURE = """
window.granted = 0;
navigator.wakeLock.request = async () => {
    if (!window.touched) throw new DOMException("", "NotAllowedError");
    window.granted += 1;
    return (window.held = { released: false, release() {} });
};
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => (window.touched = true), true);
"""


@pytest.fixture
def broken_library(tmp_path):
    """An environment in which the recogniser's library can't be imported."""
    get_model(model="tiny")
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    return {"PYTHONPATH": os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])}


@pytest.mark.parametrize("room_again", [False, True])
def test_moves_that_wait_for_the_disk_are_never_called_saved(page, launch, by_hand, room_again):
    by_hand("Ida", "Marco")
    games_folder().touch()
    app = launch()
    page.goto(app.address)
    start(page)
    answer(page, "1", "mop")
    expect(page.locator("#page")).to_contain_text("mop", ignore_case=True)
    if room_again:
        games_folder().unlink()
        assert app.interrupt() == 0
        assert last_unfinished().game.state.cards == {"Ida": 1}
    else:
        assert app.interrupt() == 1
        assert "The whole game is lost" in app.errors
        expect(page.locator(".gone")).to_contain_text("Some moves could not be saved")


def test_a_library_that_will_not_load_is_named_and_the_game_goes_on_without(page, launch, broken_library):
    save_settings(Settings(model="tiny", mute=True))
    with VirtualTable() as table:
        page.goto(launch(env=table.env | broken_library).address)
        button(page, "Start the game").click()
        expect(page.locator("main.middle")).to_contain_text("(DLL load failed). Install voiceref again")
        button(page, "Play without the microphone").click()
        expect(page.locator(".listening")).to_have_text("No microphone")


def test_the_command_line_names_that_library_in_one_line(broken_library):
    done = run("demo", "--model", "tiny", "--mute", "--no-screen", env=os.environ | broken_library)
    assert done.returncode == 1
    cure = "Install Microsoft's Visual C++" if os.name == "nt" else "Install voiceref again"
    assert f"(DLL load failed). {cure}" in done.stderr
    assert "Traceback" not in done.stderr


def test_on_windows_the_cure_is_the_visual_c_runtime(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert "Visual C++" in str(import_failure(ImportError("DLL load failed")))
    assert "Visual C++" not in str(import_failure(ModuleNotFoundError("No module named 'x'")))
    assert import_failure(OSError("disk full")) is None


def test_any_failure_of_the_model_ends_the_wait(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("voiceref.asr.engines.choosing.open_first", fail)
    equipment = Equipment()
    equipment.load_model(Settings(model="tiny"))
    assert "MemoryError" in str(wait_until(lambda: equipment.model_status.problem, 30))


def test_a_refused_or_withdrawn_wake_lock_is_asked_for_again_on_a_gesture(page, launch, by_hand):
    by_hand("Ida", "Marco")
    page.add_init_script(LOCK_AFTER_A_GESTURE)
    page.goto(launch().address)
    start(page)
    assert page.evaluate("granted") == 1
    page.evaluate("held.released = true")
    page.keyboard.press("Shift")
    assert page.evaluate("granted") == 2
