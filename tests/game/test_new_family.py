"""A fourth family is one package, its wording and one line: here, a race to say a thing first."""

import os
import shutil
from pathlib import Path

from support.app import PLAYERS, TYPED, reports, run

import voiceref

PACKAGE = {
    "__init__.py": "",
    "variants.toml": "[blurt]\nuses_bell = false\nrounds = 1\n",
    "state.py": """
from dataclasses import dataclass
from voiceref.game.moves import Move
from voiceref.game.state import State

@dataclass(frozen=True)
class Blurt(Move):
    thing: str

@dataclass(frozen=True)
class RoundState(State):
    blurted: tuple[str, ...] = ()
""",
    "rules.py": """
from dataclasses import replace
from voiceref.game import rounds, seats
from voiceref.game.blurt.state import Blurt
from voiceref.game.state import Phase

first_deal = lambda state: (replace(state, phase=Phase.OPEN), ())
legal_moves = lambda state: {Blurt}
deadline = lambda state: None

def apply(state, move):
    if not isinstance(move, Blurt):
        return seats.apply(state, move)
    state = replace(state, blurted=(*state.blurted, move.thing))
    return rounds.end(state, move.by) if len(state.blurted) == 2 else (state, ())
""",
    "talk.py": """
from voiceref.game.blurt.state import Blurt

early_answer = lambda state, said: None

def understand(state, said):
    proposal = said.proposal(state.named)
    return Blurt(proposal.object, by=said.player) if proposal and said.player else None
""",
}


def test_a_new_family_is_played_saved_and_resumed(tmp_path):
    copy = shutil.copytree(Path(voiceref.__file__).parent, tmp_path / "voiceref")
    shutil.copytree(Path(voiceref.__file__).parents[1] / "decks", tmp_path / "decks")
    (copy / "game" / "blurt").mkdir()
    for name, text in PACKAGE.items():
        (copy / "game" / "blurt" / name).write_text(text)
    for file, after, line in (
        ("game/variants.py", "    KTO_Z_KIM = auto()\n", "    BLURT = auto()\n"),
        ("languages/en/spoken.toml", "[titles]\n", 'blurt = "Blurt"\n'),
    ):
        (copy / file).write_text((copy / file).read_text("utf-8").replace(after, after + line), "utf-8")
    there = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}

    assert "Round one: Blurt." in run("play", "blurt", *PLAYERS, *TYPED, lines="Anna, a mop", **there).stdout
    done = run("resume", *TYPED, "--json", lines="Peter, a tent", **there)
    assert reports(done, "state")[-1]["winners"] == ["Peter"]
