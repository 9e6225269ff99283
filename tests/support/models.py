"""Speech models for tests, fetched into the tests' own cache."""

from voiceref.asr.engines import choosing
from voiceref.languages import ENGLISH


def get_model(engine="auto", model=None, progress=lambda *_: None, language=ENGLISH):
    return choosing.on_disk(choosing.choose_model(engine, model, language), progress)


def open_recognizer(engine="auto", model=None, progress=lambda *_: None, language=ENGLISH):
    return choosing.open_recognizer(engine, model, progress, language)


def choose_model(engine="auto", model=None, language=ENGLISH):
    return choosing.choose_model(engine, model, language)
