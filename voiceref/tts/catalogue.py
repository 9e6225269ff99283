"""Which voices there are, and the synthesiser behind each name."""

import importlib.util
import logging
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import list2cmdline

from voiceref.audio.worker import Gone, Worker
from voiceref.languages import find_language
from voiceref.problem import Message, Problem
from voiceref.storage.home import cache
from voiceref.storage.install import is_intact, url_of
from voiceref.tts.synthesiser import STARTING_S, Engine, Synthesiser

SYSTEM_ENGINE = "voiceref.tts.system_engine"
PIPER_ENGINE = "voiceref.tts.piper_engine"
PIPER_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<voice>\w+)-(?P<quality>\w+)")
NATURAL_CURE = Message("no_piper", python=list2cmdline([sys.executable]))  # A bare `pip` may be another's.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class VoiceChoice:
    name: str  # for --voice
    natural: bool  # Piper's, not the system's
    installed: bool  # else it is downloaded when first asked for


def has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def list_voices(language: str = "en") -> list[VoiceChoice]:
    """The voices that --voice takes for the language with this code. This never uses the network."""
    known = find_language(language).voices
    choices = []
    if has_piper():
        here = sorted(model.stem for model in _piper_folder().rglob("*.onnx"))
        choices += [VoiceChoice(name, True, name in here) for name in dict.fromkeys(known.piper + here)]
    worker = Worker(SYSTEM_ENGINE, None, language, known.system, True)
    with suppress(Problem, Gone, TimeoutError):
        choices += [VoiceChoice(name, False, True) for name in worker.receive(STARTING_S)]
    worker.stop()
    return choices


def open_synthesiser(name: str | None, language: str = "en") -> Synthesiser:
    """`name` is a system voice, a Piper voice, its .onnx file, "natural", or None for the system's own."""
    known = find_language(language).voices
    if name == "natural":
        name = known.piper[0]
    if name is None or not (name.endswith(".onnx") or PIPER_NAME.fullmatch(name)):
        return Synthesiser(Engine(SYSTEM_ENGINE, name, speaks_once=True, options=(language, known.system)))
    if not has_piper():
        raise Problem(NATURAL_CURE.key, **NATURAL_CURE.arguments)
    return Synthesiser(Engine(PIPER_ENGINE, str(piper_model(name)), speaks_once=False))


def _piper_folder() -> Path:
    return cache() / "piper"


def piper_model(name: str) -> Path:
    """The file of a Piper voice, downloaded if it is missing or damaged."""
    parts = PIPER_NAME.fullmatch(name)
    if not parts:
        return Path(name).expanduser()
    model = "/".join([*parts.group("language", "locale", "voice", "quality"), f"{name}.onnx"])
    if missing := [file for file in (f"{model}.json", model) if not is_intact(_piper_folder() / file)]:
        from voiceref.storage.download import download, hub_checksum

        log.warning(Message("downloading_voice", name=name))
        try:
            for file in missing:
                url = url_of("piper-voices", file)
                download(url, _piper_folder() / file, hub_checksum(url))
        except Problem as problem:
            raise Problem("voice_download_failed", name=name, problem=problem) from problem
    return _piper_folder() / model
