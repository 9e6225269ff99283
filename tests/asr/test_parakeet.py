"""Parakeet's conversion and search, on a tiny random model of the same shape."""

from types import SimpleNamespace

import numpy as np
import pytest
from support import parakeet as reference
from support.parakeet import BANDS, BLANK, TOKENS

from voiceref.asr.engines.parakeet import Parakeet
from voiceref.asr.engines.parakeet.convert import convert
from voiceref.asr.engines.parakeet.network import MOST_SAMPLES, Network, log_mel
from voiceref.asr.engines.parakeet.search import Grammar, Pieces, Texts, find_texts
from voiceref.asr.heard import Expectation
from voiceref.languages import find_language
from voiceref.problem import Problem

PIECES = Pieces({token: i for i, token in enumerate(TOKENS)}, {"б": ["b"]})


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    source, folder = tmp_path_factory.mktemp("published"), tmp_path_factory.mktemp("Zoë's model")
    weights = reference.publish(source)
    convert(source, folder)
    return SimpleNamespace(weights=weights, folder=folder, network=Network(folder))


def noise(length):
    return np.random.default_rng(length).normal(0, 0.1, length).astype(np.float32)


def grammar(whole=(), openings=(), nouns=()):
    *texts, things = (Texts(dict.fromkeys(each, 1), PIECES) for each in (whole, openings, nouns))
    return Grammar(*texts, [things])


@pytest.mark.parametrize("length", [800, 13_001, MOST_SAMPLES])
def test_the_encoder_computes_what_the_published_weights_say(tiny, length):
    wanted = reference.encode(tiny.weights, log_mel(noise(length), BANDS))
    assert np.std(tiny.network.encode(noise(length)) - wanted) < 0.04 * np.std(wanted)


def test_a_tone_shows_in_its_own_band_while_it_lasts():
    tone = np.sin(2 * np.pi * 1000 * np.arange(8000) / 16_000)
    mel = log_mel(noise(16_000) + np.pad(tone, (8000, 0)), 128)
    assert mel.shape == (100, 128)
    assert abs(np.argmax(mel[55:].mean(axis=0)) - 42) <= 1  # 1 kHz is a third of the way up the mel scale.


def by_every_alignment(weights, encoded, tokens, t=0, written=0):
    if t >= len(encoded):
        return float(written == len(tokens))
    chances, skips = (each[t] for each in reference.decode(weights, tokens[:written], encoded))
    total = 0
    for skip, chance in enumerate(skips):
        total += (
            chance * chances[BLANK] * by_every_alignment(weights, encoded, tokens, t + max(skip, 1), written)
        )
        if written < len(tokens):
            total += (
                chance
                * chances[tokens[written]]
                * by_every_alignment(weights, encoded, tokens, t + skip, written + 1)
            )
    return total


def test_a_texts_chance_is_the_sum_over_its_alignments(tiny):
    encoded = tiny.network.encode(noise(4 * 1280))
    texts = Texts({"": 1, "a": 1, "aa": 1, "a ": 1}, PIECES)
    found = find_texts(tiny.network, encoded, Grammar(texts, Texts({}, PIECES), ()), ())
    for text, tokens in {"": (), "a": (2,), "aa": (2, 2), "a ": (2, 1)}.items():
        assert found[text] == pytest.approx(by_every_alignment(tiny.weights, encoded, tokens), rel=0.08)


class Reciter:
    """A decoder that is sure of one token at each frame, and skips one."""

    blank, no_memory = BLANK, np.zeros((1, 1), np.float32)

    def decode(self, tokens, memory, encoded, texts):
        return [encoded, np.eye(2)[[1] * len(encoded)], memory]


def heard(tokens, within):
    encoded = np.eye(BLANK + 1)[[TOKENS.index(token) if token else BLANK for token in tokens]] * 0.99 + 0.001
    return find_texts(Reciter(), encoded, within, PIECES.silent)


@pytest.mark.parametrize("tokens", [("▁a", "b"), ("", "▁", "ab", ""), ("▁A", "", "b", "."), ("▁a", "б")])
def test_every_way_to_write_a_noun_counts_for_it(tokens):
    found = heard(tokens, grammar(openings=[""], nouns=[" a", " ab", " ba"]))
    assert found[" ab"] > 0.9 > 0.01 > found.get(" a", 0)


def test_a_noun_may_follow_an_opening_and_a_whole_text_needs_none():
    within = grammar(whole=[" bb"], openings=[" a"], nouns=[" ab"])
    assert heard(("▁a", "▁a", "b"), within)[" a ab"] > 0.9
    assert heard(("▁", "b", "b"), within)[" bb"] > 0.9


def test_nothing_outside_the_grammar_is_found_and_the_nearest_is_unlikely():
    found = heard(("▁", "b", "b"), grammar(openings=[""], nouns=[" ab", " aaa"]))
    assert set(found) <= {" ab", " aaa"}
    assert max(found, key=found.get) == " ab"
    assert found[" ab"] < 0.01


def test_the_engine_spells_the_players_and_the_languages_nouns(tiny):
    parakeet = Parakeet(tiny.folder, find_language("fr"))
    found = parakeet.chances(parakeet.encode(noise(8000)), Expectation(("Ab",)), ["aa"])
    assert {"aa", "baba"} <= set(found)
    assert sum(found.values()) < 1


def test_a_damaged_model_is_named(tmp_path):
    with pytest.raises(Problem, match="damaged"):
        Parakeet(tmp_path, find_language("fr"))
