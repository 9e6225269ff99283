"""Choose an engine and a model for a language, fetch it if need be, and open it."""

import logging
from pathlib import Path

from voiceref.asr.engines.store import (
    ALL_OFFERS,
    OFFERS,
    PARAKEET,
    VOSK_OFFERS,
    Model,
    Offer,
    fetch,
    installed,
    installed_models,
    model_in,
)
from voiceref.asr.recognizer import Recognizer
from voiceref.languages import Language
from voiceref.problem import Cancelled, Message, Problem
from voiceref.storage.install import Progress

log = logging.getLogger(__name__)

ENGINES = ("auto", "whisper", "vosk")
PREFERRED = ("whisper-small", "whisper-base", "whisper-tiny")


def open_recognizer(engine: str, model: str | None, progress: Progress, language: Language) -> Recognizer:
    """With every model that the language gains by, fetched if need be. Raises Problem."""
    recognizer = open_first(engine, model, progress, language)
    add_second(recognizer, engine, model, progress, language, fetch=True)
    return recognizer


def open_first(engine: str, model: str | None, progress: Progress, language: Language) -> Recognizer:
    """With the one model that a game can't start without. Raises Problem.

    Only while the best can't be fetched, and none was asked for, does another that is installed serve.
    """
    try:
        first = on_disk(choose_model(engine, model, language), progress)
    except Cancelled:
        raise
    except Problem as problem:
        if model or not (others := _installed_for(engine, language)):
            raise
        first = others[0]
        log.warning("%s", Message("lesser_model", cause=problem, name=first.name))
    return open_model(first, language)


def open_model(model: Model, language: Language) -> Recognizer:
    """Raises Problem if it is damaged."""
    if model.engine == "vosk":
        from voiceref.asr.engines.vosk import Vosk

        return Vosk(model.path)
    from voiceref.asr.engines.combined import Combined
    from voiceref.asr.engines.whisper import Whisper

    return Combined(Whisper(model.path), language)


def add_second(
    first: Recognizer, engine: str, model: str | None, progress: Progress, language: Language, *, fetch: bool
) -> None:
    """Let Parakeet join, if it is wanted. If it can't be had, that is logged and the first serves alone."""
    if not (second := choose_second(engine, model, language)):
        return
    from voiceref.asr.engines.combined import Combined
    from voiceref.asr.engines.parakeet import Parakeet

    try:
        if isinstance(second, Offer) and not fetch:
            raise Problem("parakeet_missing", code=language.code)
        if isinstance(first, Combined):
            first.join(Parakeet(on_disk(second, progress).path, language))
    except Cancelled:
        raise
    except Problem as problem:
        log.warning("%s", Message("parakeet_skipped", cause=problem))


def on_disk(chosen: Model | Offer, progress: Progress) -> Model:
    """Fetch it if need be. Raises Problem."""
    return chosen if isinstance(chosen, Model) else fetch(chosen, progress)


def choose_model(engine: str, model: str | None, language: Language) -> Model | Offer:
    """What --engine and --model ask for, installed or not. Unasked it is the best, whatever else is there."""
    if engine not in ENGINES:
        raise Problem("unknown_engine", engine=engine, choices=", ".join(ENGINES))
    if model is None and engine == "vosk":
        return next(iter(_installed_for(engine, language)), None) or named_model("vosk", language)
    chosen = named_model(model or "small", language)
    if chosen.engine == "parakeet":
        raise Problem("parakeet_alone")
    if engine not in ("auto", chosen.engine):
        raise Problem("wrong_engine", model=model, its_engine=chosen.engine, engine=engine)
    return chosen


def choose_second(engine: str, model: str | None, language: Language) -> Model | Offer | None:
    """Parakeet, if the language gains by it and nothing else was asked for."""
    is_wanted = engine == "auto" and not model and language.ear.parakeet
    return (installed(PARAKEET) or PARAKEET) if is_wanted else None


def megabytes_to_fetch(model: str | None, language: Language) -> int:
    """What a game with this --model would download to hear with."""
    wanted = choose_model("auto", model, language), choose_second("auto", model, language)
    return sum(each.download_mb for each in wanted if isinstance(each, Offer))


def named_model(name: str, language: Language) -> Model | Offer:
    """The model with this name or folder; "vosk" is the language's own. Raises Problem if there is none."""
    offers = {key: offer for offer in ALL_OFFERS for key in (offer.name, offer.folder)}
    offer = VOSK_OFFERS.get(language.code) if name == "vosk" else offers.get(name)
    folder = offer.folder if offer else name
    found = next((model for model in installed_models() if model.name == folder), None)
    if chosen := found or offer or model_in(Path(name).expanduser().absolute()):
        return chosen
    raise Problem("unknown_model", name=name, choices=", ".join(OFFERS))


def _installed_for(engine: str, language: Language) -> list[Model]:
    """The best first."""
    usable = (
        each for each in installed_models() if each.hears(language.code) and engine in ("auto", each.engine)
    )
    return sorted(usable, key=lambda each: (each.engine == "vosk", (*PREFERRED, each.name).index(each.name)))
