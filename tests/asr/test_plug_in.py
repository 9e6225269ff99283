"""A recogniser of a program's own is taken at no more than its word."""

import pytest

import voiceref
from voiceref.demo import RECORDING


class HearsKettles:
    def __init__(self, confidence):
        self.confidence = confidence

    def transcribe(self, samples, expectation):
        return (voiceref.Hypothesis("Peter, a kettle", self.confidence),)


@pytest.mark.parametrize(("confidence", "is_penalised"), [(0.6, False), (0.89, False), (0.95, True)])
def test_only_a_confidence_of_nine_in_ten_penalises_unasked(confidence, is_penalised):
    table = voiceref.new_table(voiceref.Setup(("Anna", "Peter")))
    table.run(voiceref.Ear(voiceref.Recording(RECORDING), HearsKettles(confidence)), live=False)
    assert table.state.named[0].confidence <= confidence
    assert bool(table.state.penalties) is is_penalised
