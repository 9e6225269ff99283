"""Each scenario is one sentence of the rules, named for it and played as typed lines."""

import tomllib
from pathlib import Path

import pytest
from support.typed_game import Played


def scenarios():
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.toml")):
        found = tomllib.loads(path.read_text(encoding="utf-8"))
        shared, parts = found.pop("setup", {}), found.pop("parts", {})
        for name, scenario in found.items():
            setup = shared | scenario.pop("setup", {})
            play = scenario.pop("play")
            script = play if isinstance(play, str) else "|".join(play)
            marks = [pytest.mark.slow] if path.stem == "talk" else []  # Guesses need a model.
            yield pytest.param(
                script.format(**parts), setup, scenario, id=f"{path.stem}: {name}", marks=marks
            )


@pytest.mark.parametrize(("script", "setup", "wanted"), list(scenarios()))
def test_scenario(script, setup, wanted):
    played = Played(script, **setup)
    assert wanted
    for words in wanted.get("says", []):
        assert words in played.said
    for words in wanted.get("never_says", []):
        assert words.lower() not in played.said.lower()
    facts = {key: value for key, value in wanted.items() if key not in ("says", "never_says")}
    assert {key: played.outcome[key] for key in facts} == facts
