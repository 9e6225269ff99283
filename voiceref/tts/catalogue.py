"""Which voices there are, and the synthesiser behind each name."""

import importlib.util
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voiceref.audio.worker import Gone, Worker
from voiceref.download import from_hub
from voiceref.home import cache
from voiceref.problem import Problem
from voiceref.tts.synthesiser import STARTING_S, Engine, Synthesiser

SYSTEM_ENGINE = "voiceref.tts.system_engine"
PIPER_ENGINE = "voiceref.tts.piper_engine"
PIPER_REPOSITORY = "rhasspy/piper-voices"
PIPER_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<voice>\w+)-(?P<quality>\w+)")
SUGGESTED = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")  # The first is `natural`.
NATURAL_CURE = 'Natural voices need Piper. In voiceref\'s folder, run: pip install ".[natural]"'

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class VoiceChoice:
    name: str  # for --voice
    natural: bool  # Piper's, not the system's
    installed: bool  # else it is downloaded when first asked for


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def list_voices() -> list[VoiceChoice]:
    """The English voices that --voice takes. This never uses the network."""
    choices = []
    if has_piper():
        here = sorted(model.stem for model in _piper_folder().rglob("*.onnx"))
        choices += [VoiceChoice(name, True, name in here) for name in dict.fromkeys([*SUGGESTED, *here])]
    worker = Worker(SYSTEM_ENGINE, None, True)
    with suppress(Problem, Gone, TimeoutError):
        choices += [VoiceChoice(name, False, True) for name in worker.receive(STARTING_S)]
    worker.stop()
    return choices


def open_synthesiser(name: str | None) -> Synthesiser:
    """`name` is a system voice, a Piper voice, its .onnx file, "natural", or None for the system's own."""
    if name == "natural":
        name = SUGGESTED[0]
    if name is None or not (name.endswith(".onnx") or PIPER_NAME.fullmatch(name)):
        return Synthesiser(Engine(SYSTEM_ENGINE, name, speaks_once=True))
    if not has_piper():
        raise Problem(NATURAL_CURE)
    return Synthesiser(Engine(PIPER_ENGINE, str(piper_model(name)), speaks_once=False))


def _piper_folder() -> Path:
    return cache() / "piper"


def piper_model(name: str) -> Path:
    """The file of a Piper voice, downloaded if it is missing."""
    parts = PIPER_NAME.fullmatch(name)
    if not parts:
        return Path(name).expanduser()
    model = "/".join([*parts.group("language", "locale", "voice", "quality"), f"{name}.onnx"])
    if not (_piper_folder() / model).exists():
        _download(name, model)
    return _piper_folder() / model


def _download(name: str, model: str) -> None:
    log.warning("Downloading the voice %s (60 to 120 MB), once.", name)
    try:
        for file in (f"{model}.json", model):  # The model comes last and whole, so it marks a full voice.
            from_hub(PIPER_REPOSITORY, file, _piper_folder())
    except Problem as problem:
        raise Problem(f"Can't download the voice {name}. {problem} Or leave out --voice.") from problem
