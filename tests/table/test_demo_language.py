from contextlib import closing

import pytest

from voiceref.demo import RECORDING, open_demo
from voiceref.evening.evening import Evening
from voiceref.evening.settings import Settings
from voiceref.languages import find_language
from voiceref.problem import worded_record

pytestmark = pytest.mark.slow


def test_in_french_the_demo_says_that_it_is_english_and_listens_in_english(caplog):
    settings = Settings(language="fr", model="tiny", mute=True, recording=RECORDING)
    with closing(Evening(settings)) as evening:
        table = open_demo(evening)
        assert (table.language.code, evening.equipment.model.result._language.code) == ("en", "en")
    (notice,) = caplog.records
    assert "qu'en anglais" in worded_record(notice, find_language("fr").folder)
