"""Choose an engine and a model for a language, fetch it if need be, and open it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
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
from voiceref.languages import ENGLISH, Language
from voiceref.problem import Message, Problem
from voiceref.storage.install import Progress

log = logging.getLogger(__name__)

ENGINES = ("auto", "whisper", "vosk")
PREFERRED = ("whisper-small", "whisper-base", "whisper-tiny")


def open_recognizer(
    engine: str = "auto",
    model: str | None = None,
    progress: Progress | None = None,
    language: Language = ENGLISH,
) -> Recognizer:
    """Raises Problem. If the second model can't be fetched, that is logged and the first serves alone."""
    first, second = get_model(engine, model, progress, language), choose_second(engine, model, language)
    try:
        fetched = on_disk(second, progress, language) if second else None
    except Problem as problem:
        if problem.key == "model_no_longer_wanted":
            raise
        log.warning("%s", Message("parakeet_skipped", cause=problem))
        fetched = None
    return open_models(first, fetched, language)


def open_models(first: Model, second: Model | None, language: Language) -> Recognizer:
    """Raises Problem if one is damaged."""
    if first.engine == "vosk":
        from voiceref.asr.engines.vosk import Vosk

        return Vosk(first.path)
    from voiceref.asr.engines.whisper import Whisper

    if not _has_second(language):
        return Whisper(first.path)
    from voiceref.asr.engines.combined import Combined
    from voiceref.asr.engines.parakeet import Parakeet

    return Combined(Whisper(first.path), Parakeet(second.path, language) if second else None, language)


def get_model(
    engine: str = "auto",
    model: str | None = None,
    progress: Progress | None = None,
    language: Language = ENGLISH,
) -> Model:
    """The chosen model, as `on_disk` gives it."""
    return on_disk(choose_model(engine, model, language), progress, language)


def on_disk(chosen: Model | Offer, progress: Progress | None = None, language: Language = ENGLISH) -> Model:
    """Fetch it if need be. Without `progress`, a download shows on standard error. Raises Problem."""
    if isinstance(chosen, Model):
        return chosen
    with nullcontext(progress) if progress else progress_bar(language) as report:
        return fetch(chosen, report)


def choose_model(
    engine: str = "auto", model: str | None = None, language: Language = ENGLISH
) -> Model | Offer:
    """What --engine and --model ask for: an installed model, or one that has yet to be fetched."""
    if engine not in ENGINES:
        raise Problem("unknown_engine", engine=engine, choices=", ".join(ENGINES))
    if model is None:
        fitting = (found for found in installed_models() if found.hears(language.code))
        if usable := [found for found in fitting if engine in ("auto", found.engine)]:
            return min(usable, key=_preference)
        model = "vosk" if engine == "vosk" else "small"
    chosen = named_model(model, language)
    if chosen.engine == "parakeet":
        raise Problem("parakeet_alone")
    if engine not in ("auto", chosen.engine):
        raise Problem("wrong_engine", model=model, its_engine=chosen.engine, engine=engine)
    return chosen


def choose_second(engine: str, model: str | None, language: Language) -> Model | Offer | None:
    """Parakeet, if the language gains by it, nothing else was asked for, and Whisper small is the first."""
    if engine != "auto" or model or not _has_second(language):
        return None
    if choose_model(language=language) != named_model("small"):
        return None
    return installed(PARAKEET) or PARAKEET


def megabytes_to_fetch(model: str | None, language: Language) -> int:
    """What a game with this --model would download first."""
    wanted = choose_model("auto", model, language), choose_second("auto", model, language)
    return sum(each.download_mb for each in wanted if isinstance(each, Offer))


def named_model(name: str, language: Language = ENGLISH) -> Model | Offer:
    """The model with this name or folder; "vosk" is the language's own. Raises Problem if there is none."""
    offers = {key: offer for offer in ALL_OFFERS for key in (offer.name, offer.folder)}
    offer = VOSK_OFFERS.get(language.code) if name == "vosk" else offers.get(name)
    folder = offer.folder if offer else name
    found = next((model for model in installed_models() if model.name == folder), None)
    if chosen := found or offer or model_in(Path(name).expanduser().absolute()):
        return chosen
    raise Problem("unknown_model", name=name, choices=", ".join(OFFERS))


def _has_second(language: Language) -> bool:
    return language.ear.parakeet is not None


def _preference(model: Model) -> tuple[bool, int]:
    return model.engine == "vosk", (*PREFERRED, model.name).index(model.name)


@contextmanager
def progress_bar(language: Language = ENGLISH) -> Iterator[Progress]:
    from rich import console, progress

    stderr = console.Console(stderr=True, markup=False, highlight=False)
    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=stderr, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)
        quarters: dict[Message, int] = {}

        def report(doing: Message, done: int, total: int) -> None:
            if doing not in quarters:
                stderr.print(doing.worded(language.folder) + "...")
            quarter = 4 * done // total if total else 0
            if quarter > quarters.get(doing, 0) and not stderr.is_terminal:  # A log can't show a bar.
                stderr.print(f"  {25 * quarter} %")
            quarters[doing] = quarter
            bar.update(task, completed=done, total=total, visible=total > 0)

        yield report
