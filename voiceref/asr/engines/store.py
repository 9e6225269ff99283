"""Where speech models are kept, and which can be fetched."""

import re
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, TypeAlias

from voiceref.problem import Message
from voiceref.storage.home import cache, move
from voiceref.storage.install import Progress, Recipe, install, is_intact

Engine: TypeAlias = Literal["whisper", "vosk", "parakeet"]

WHISPER_FILES = ("encoder.onnx", "decoder-1-sound.onnx", "decoder-1-step.onnx", "tokenizer.json")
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
    if all((folder / name).is_file() for name in WHISPER_FILES):
        return Model("whisper", folder)
    if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
        return Model("vosk", folder)
    if any(folder.glob("parakeet-1-*.onnx")) and is_intact(folder / "tokenizer.json"):
        return Model("parakeet", folder)
    return None


def shelves() -> list[Path]:
    """The folders searched for models, in order: in the checkout, in the cache."""
    folders = (Path(__file__).parents[3], cache())
    return list(dict.fromkeys(folder.resolve() / "models" for folder in folders))


def installed_models() -> list[Model]:
    folders = (folder for shelf in shelves() for folder in sorted(shelf.glob("[!.]*")))
    return [model for folder in folders if (model := model_in(folder))]


def installed(offer: Offer) -> Model | None:
    return next((model for model in installed_models() if model.name == offer.folder), None)


def fetch(offer: Offer, progress: Progress) -> Model:
    """The offered model, downloaded into the cache unless it is installed. Raises Problem."""
    if found := installed(offer):
        return found
    folder = cache() / "models" / offer.folder
    recipe = Recipe(
        folder,
        is_whole=partial(model_in, folder),
        convert=partial(_convert, offer),
        downloading=Message("downloading_model", model=offer.folder, mb=offer.download_mb),
        converting=Message(
            "unpacking_model" if offer.engine == "vosk" else "converting_model", model=offer.folder
        ),
    )
    install(recipe, progress)
    return Model(offer.engine, folder)


def _convert(offer: Offer, source: Path, target: Path) -> None:
    if offer.engine == "vosk":
        shutil.unpack_archive(source / f"{offer.folder}.zip", source)
        for part in (source / offer.folder).iterdir():
            move(part, target / part.name)
    elif offer.engine == "whisper":
        from voiceref.asr.engines.whisper.convert import convert

        convert(source, target)
    else:
        from voiceref.asr.engines.parakeet.convert import convert

        convert(source, target)
