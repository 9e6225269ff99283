"""What typed scenarios can't show: voices, confidences, and a missing model."""

from support.app import PLAYERS, TYPED, reports, run
from support.meaning import move_meant
from support.referee import english_referee
from support.typed_game import Played

from voiceref import Hypothesis, moves


def meaning(script, text, confidence=1, voice=None, **setup):
    return move_meant(english_referee(), [Hypothesis(text, confidence)], Played(script, **setup).state, voice)


def test_a_thing_in_another_players_voice_is_no_next_object():
    assert meaning("A mop | wait 6", "a tent", voice="Ida", game="kalifiko").proposal.object == "tent"
    assert meaning("A mop | wait 6", "a tent", voice="Marco", game="kalifiko") == moves.Murmur()


def test_a_due_repeat_in_another_players_voice_is_only_asked_about():
    played = "A mop | ding | Wet | A tent | ding | Wendy, folds up"
    assert isinstance(meaning(played, "a mop", voice="Wendy", game="kalifiko"), moves.Answer)
    assert isinstance(meaning(played, "a mop", voice="Marco", game="kalifiko"), moves.Guess)


def test_words_that_were_not_made_out_are_asked_for_again_but_a_shout_is_not():
    assert meaning("ding", "of the", 0.2) == moves.Garbled()
    assert meaning("ding", "Me!", 0.2) == moves.Murmur()


def test_without_the_sentence_model_the_wordings_still_serve(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path / "empty"))
    lines = "Ref, I feel Peter has earned himself a card | Point for Anna, ref"
    done = run("play", *PLAYERS, *TYPED, "--no-bell", "--json", lines=f"{lines} | wait 3 | Sophie, a mop")
    assert reports(done, "state")[-1]["cards"] == {"Anna": 1, "Peter": 0, "Sophie": 1}
    assert not (tmp_path / "empty" / "embedding").exists()
