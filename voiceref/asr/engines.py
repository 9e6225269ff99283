"""Choose an engine and a model, fetch it if need be, and open it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from voiceref.asr.recognizer import Recognizer
from voiceref.asr.store import OFFERS, Model, Offer, fetch, installed_models, model_in
from voiceref.download import Progress
from voiceref.problem import Problem

ENGINES = ("auto", "whisper", "vosk")
PREFERRED = ("whisper-small", "whisper-base", "whisper-tiny")


def open_recognizer(
    engine: str = "auto", model: str | None = None, progress: Progress | None = None
) -> Recognizer:
    found = get_model(engine, model, progress)
    if found.engine == "vosk":
        from voiceref.asr.vosk import Vosk

        return Vosk(found.path)
    from voiceref.asr.whisper import Whisper

    return Whisper(found.path)


def get_model(engine: str = "auto", model: str | None = None, progress: Progress | None = None) -> Model:
    """The chosen model, on disk. Without `progress`, a download shows on standard error."""
    chosen = choose_model(engine, model)
    if isinstance(chosen, Model):
        return chosen
    with nullcontext(progress) if progress else progress_bar() as report:
        return fetch(chosen, report)


def choose_model(engine: str = "auto", model: str | None = None) -> Model | Offer:
    """What --engine and --model ask for: an installed model, or one that has yet to be fetched."""
    if engine not in ENGINES:
        raise Problem("unknown_engine", engine=engine, choices=", ".join(ENGINES))
    if model is None:
        if usable := [found for found in installed_models() if engine in ("auto", found.engine)]:
            return min(usable, key=_preference)
        model = "vosk" if engine == "vosk" else "small"
    chosen = _named(model)
    if engine not in ("auto", chosen.engine):
        raise Problem("wrong_engine", model=model, its_engine=chosen.engine, engine=engine)
    return chosen


def _preference(model: Model) -> tuple[bool, int]:
    return model.engine == "vosk", (*PREFERRED, model.name).index(model.name)


def _named(name: str) -> Model | Offer:
    offer = next((offer for offer in OFFERS.values() if name in (offer.name, offer.folder)), None)
    folder = offer.folder if offer else name
    installed = next((model for model in installed_models() if model.name == folder), None)
    if chosen := installed or offer or model_in(Path(name).expanduser().absolute()):
        return chosen
    raise Problem("unknown_model", name=name, choices=", ".join(OFFERS))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich import console, progress

    stderr = console.Console(stderr=True, markup=False, highlight=False)
    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=stderr, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)
        quarters: dict[str, int] = {}

        def report(doing: str, done: int, total: int) -> None:
            if doing not in quarters:
                stderr.print(f"{doing}...")
            quarter = 4 * done // total if total else 0
            if quarter > quarters.get(doing, 0) and not stderr.is_terminal:  # A log can't show a bar.
                stderr.print(f"  {25 * quarter} %")
            quarters[doing] = quarter
            bar.update(task, completed=done, total=total, visible=total > 0)

        yield report
