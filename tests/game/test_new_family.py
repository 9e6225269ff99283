"""The recipe for a family in docs/architecture.md, followed for a race to say a thing second."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.app import PLAYERS, TYPED, reports, run
from support.page import App, add_players, button, start

import voiceref
from voiceref.evening.settings import STORED, Settings

RULES = """
from dataclasses import dataclass, replace
from voiceref.game import rounds, seats
from voiceref.game.moves import Move
from voiceref.game.records import Phase
from voiceref.game.state import State

class SayThing(Move):
    thing: str

@dataclass(frozen=True)
class Blurt(State):
    blurted: tuple[str, ...] = ()

    def first_deal(self):
        return replace(self, phase=Phase.OPEN), ()

    def apply(self, move):
        if not isinstance(move, SayThing):
            return seats.apply(self, move)
        state = replace(self, blurted=(*self.blurted, move.thing))
        return rounds.end(state, move.by) if len(state.blurted) == 2 else (state, ())

    def legal_moves(self):
        return {SayThing}
"""
TALK = """
from voiceref.dialogue.talk.base import Talk
from voiceref.game.blurt.rules import SayThing

class BlurtTalk(Talk):
    def understand(self, said):
        proposal = said.proposal(self.state.named)
        return SayThing(proposal.object, by=said.player) if proposal and said.player else None
"""
IMPORT = "from voiceref.game.blurt.rules import Blurt\n"
WORDING = (
    ("heard", "variants", '["blurt"]'),
    ("spoken", "titles", '"Blurt"'),
    ("spoken", "summaries", '"Say a thing."'),
    ("spoken", "rules", '"The second to say a thing wins."'),
    ("screen", "game", '"No cards at all"'),
)


@pytest.fixture
def with_blurt(tmp_path, monkeypatch):
    """A copy of the project with the family added, which is the one that commands now run."""
    source = Path(voiceref.__file__).parent
    copy = shutil.copytree(source, tmp_path / "voiceref")
    shutil.copy(source.parent / "pyproject.toml", tmp_path)
    shutil.copytree(source.parent / "decks", tmp_path / "decks")

    def add(file, after, text):
        written = (copy / file).read_text("utf-8")
        assert after in written
        (copy / file).write_text(written.replace(after, after + text), "utf-8")

    # 1
    (copy / "game/blurt").mkdir()
    (copy / "game/blurt/__init__.py").touch()
    (copy / "game/blurt/variants.toml").write_text("[blurt]\nuses_bell = false\nrounds = 1\n")
    (copy / "game/blurt/rules.py").write_text(RULES)
    # 2
    add("game/variants.py", "    KTO_Z_KIM = auto()\n", "    BLURT = auto()\n")
    add("game/family.py", "import Objecto\n", IMPORT)
    add("game/family.py", "match variant.family:\n", "        case Family.BLURT: return Blurt\n")
    # 3
    (copy / "dialogue/talk/blurt.py").write_text(TALK)
    talks = "dialogue/talk/__init__.py"
    add(talks, "import Objecto\n", IMPORT + "from voiceref.dialogue.talk.blurt import BlurtTalk\n")
    add(talks, "match state:\n", "        case Blurt(): return BlurtTalk(state)\n")
    # 4
    add("../pyproject.toml", '"voiceref.game.kalifiko", ', '"voiceref.game.blurt", ')
    # 5
    for code in ("en", "fr", "pl"):
        for file, table, words in WORDING:
            add(f"languages/{code}/{file}.toml", f"\n[{table}]", f"\nblurt = {words}")
    # 6
    stage = 'blurt: () => ["single", card({ look: "sky", band: "Blurt", text: "Say a thing" })], '
    add("screen/static/js/play/stages.js", "const STAGES = { ", stage)
    add("screen/static/js/parts.js", "const FAMILY_HUES = { ", 'blurt: "sky", ')

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_it_is_played_saved_and_resumed(with_blurt):
    said = run("play", "blurt", *PLAYERS, *TYPED, lines="Referee, rules|Anna, a mop").stdout
    assert "Round one: Blurt." in said
    assert "The second to say a thing wins." in said
    done = run("resume", *TYPED, "--json", lines="Peter, a tent")
    assert reports(done, "state")[-1]["winners"] == ["Peter"]
    assert "won by Peter" in run("history").stdout


def test_it_keeps_the_import_contracts(with_blurt):
    linter = shutil.which("lint-imports", path=f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}")
    linted = subprocess.run([linter, "--no-cache"], capture_output=True, text=True, check=False)
    assert linted.returncode == 0, linted.stdout


def test_it_is_picked_and_shown_on_the_page(with_blurt, browser):
    STORED.save(Settings(deaf=True, mute=True))
    app, page = App(), browser.new_page()
    try:
        page.goto(app.address)
        add_players(page, "Anna", "Peter")
        button(page, "Game").click()
        page.get_by_role("radio", name="Blurt").click()
        expect(page.get_by_role("radio", name="Blurt")).to_be_checked()
        start(page)
        expect(page.locator(".stage")).to_contain_text("Say a thing")
    finally:
        app.kill()
