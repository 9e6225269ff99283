"""Where speech models are kept, and how a missing one gets there whole or not at all."""

import re
import shutil
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

from filelock import FileLock, Timeout

from voiceref.problem import Note, Problem
from voiceref.storage.download import Progress, Report, download, from_hub
from voiceref.storage.home import cache, move

Engine: TypeAlias = Literal["whisper", "vosk", "parakeet"]

VOSK_MODELS_URL = "https://alphacephei.com/vosk/models"
WHISPER_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
PARAKEET_FILES = ("config.json", "tokenizer.json", "model.safetensors")
VOSK_LANGUAGE = re.compile(r"vosk-model-(?:small-)?([a-z]{2})(?:-|$)")  # as its makers name the folders


@dataclass(frozen=True)
class Offer:
    """A model that voiceref can fetch."""

    name: str  # as typed after --model
    engine: Engine
    folder: str
    download_mb: int


OFFERS = {
    offer.name: offer
    for offer in (
        Offer("tiny", "whisper", "whisper-tiny", 154),
        Offer("base", "whisper", "whisper-base", 293),
        Offer("small", "whisper", "whisper-small", 970),
        Offer("vosk", "vosk", "vosk-model-small-en-us-0.15", 41),
    )
}
VOSK_OFFERS = {
    "en": OFFERS["vosk"],
    "fr": Offer("vosk-fr", "vosk", "vosk-model-small-fr-0.22", 41),
    "pl": Offer("vosk-pl", "vosk", "vosk-model-small-pl-0.22", 50),
}
PARAKEET = Offer("parakeet", "parakeet", "parakeet-tdt-0.6b-v3", 2510)
ALL_OFFERS = tuple(dict.fromkeys((*OFFERS.values(), *VOSK_OFFERS.values(), PARAKEET)))


@dataclass(frozen=True)
class Model:
    engine: Engine
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def megabytes(self) -> int:
        return round(sum(file.stat().st_size for file in self.path.rglob("*") if file.is_file()) / 1e6)

    def hears(self, code: str) -> bool:
        """Whether it serves a language by itself. A Vosk model is English unless its name says otherwise."""
        named = VOSK_LANGUAGE.match(self.name)
        return self.engine == "whisper" or (self.engine == "vosk" and code == (named[1] if named else "en"))


def model_in(folder: Path) -> Model | None:
    if all((folder / name).is_file() for name in ("model.bin", "encoder.onnx", "tokenizer.json")):
        return Model("whisper", folder)
    if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
        return Model("vosk", folder)
    if any(folder.glob("parakeet-1-*.onnx")):
        return Model("parakeet", folder)
    return None


def shelves() -> list[Path]:
    """The folders searched for models, in order: here, in the checkout, in the cache."""
    folders = (Path.cwd(), Path(__file__).parents[3], cache())
    return list(dict.fromkeys(folder.resolve() / "models" for folder in folders))


def installed_models() -> list[Model]:
    folders = (folder for shelf in shelves() for folder in sorted(shelf.glob("[!.]*")))
    return [model for folder in folders if (model := model_in(folder))]


def installed(offer: Offer) -> Model | None:
    return next((model for model in installed_models() if model.name == offer.folder), None)


def fetch(offer: Offer, progress: Progress) -> Model:
    """The offered model, downloaded into the cache unless it is installed."""
    if found := installed(offer):
        return found
    folder = cache() / "models" / offer.folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _fetching_lock(folder, progress):
            if not model_in(folder):
                _install(offer, folder, progress)
    except OSError as error:
        cause, room = error.strerror or error, offer.download_mb * 2
        raise Problem("model_unwritable", folder=folder.parent, cause=cause, mb=room) from error
    return Model(offer.engine, folder)


def _fetching_lock(folder: Path, progress: Progress) -> FileLock:
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        lock.acquire(blocking=False)
        lock.release()
    except Timeout:
        progress(Note("waiting_for_model", model=folder.name), 0, 0)
    return lock


def _install(offer: Offer, folder: Path, progress: Progress) -> None:
    workshop = folder.with_name(f".{folder.name}.download")
    draft = workshop / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    downloading = partial(progress, Note("downloading_model", model=offer.folder, mb=offer.download_mb))
    downloading(0, 0)
    build = _build_vosk if offer.engine == "vosk" else _build_converted
    built = build(offer, draft, progress, downloading)
    shutil.rmtree(folder, ignore_errors=True)
    move(built, folder)
    shutil.rmtree(workshop, ignore_errors=True)


def _build_vosk(offer: Offer, draft: Path, progress: Progress, downloading: Report) -> Path:
    archive = draft.parent / f"{offer.folder}.zip"
    download(f"{VOSK_MODELS_URL}/{archive.name}", archive, downloading)
    progress(Note("unpacking_model", model=offer.folder), 0, 0)
    with suppress(zipfile.BadZipFile, zlib.error), zipfile.ZipFile(archive) as files:
        files.extractall(draft)  # It checks every file's checksum.
        if model_in(draft / offer.folder):
            return draft / offer.folder
    archive.unlink()
    raise Problem("model_archive_damaged", file=archive.name)


def _build_converted(offer: Offer, draft: Path, progress: Progress, downloading: Report) -> Path:
    from voiceref.asr.engines.parakeet.convert import convert as convert_parakeet
    from voiceref.asr.engines.whisper.convert import convert as convert_whisper

    maker, files, convert = {
        "whisper": ("openai", WHISPER_FILES, convert_whisper),
        "parakeet": ("nvidia", PARAKEET_FILES, convert_parakeet),
    }[offer.engine]
    for name in files:
        report = downloading if name.endswith(".safetensors") else lambda *_: None
        from_hub(f"{maker}/{offer.folder}", name, draft.parent, report)
    progress(Note("converting_model", model=offer.folder), 0, 0)
    convert(draft.parent, draft)
    return draft
