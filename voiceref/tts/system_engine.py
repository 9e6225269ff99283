"""The worker that speaks one sentence with the system's synthesiser, through pyttsx3.

pyttsx3 is dependable only on a fresh process's main thread, and only once.
"""

import locale
import re
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from voiceref.audio.worker import Parent, serve
from voiceref.problem import Message, Problem

WORDS_A_MINUTE = 175
VOICE_CURES = {"win32": "add_voice_windows", "darwin": "add_voice_macos"}


def work(
    parent: Parent,
    name: str | None,
    language: str = "en",
    preferred: Sequence[str] = (),
    listing: bool = False,
) -> None:
    """Speak as an Engine does; or, for a `listing`, reply with the names of the language's voices."""
    engine = _engine()
    voices = _voices(engine, language, preferred)
    if listing:
        parent.send([str(voice.name) for voice in voices if _speaks(voice, language)])
        return
    _choose_voice(engine, voices, name, language)
    parent.send(f"pyttsx3 {engine.getProperty('voice')}")
    text, rate, path = parent.inbox.get()
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", round(WORDS_A_MINUTE * rate))
    engine.save_to_file(text, path)
    engine.runAndWait()
    if engine.driver_name == "espeak":  # It alone returns before the file is written.
        finished.wait()
    parent.send(None)


def _engine() -> Any:
    try:
        import pyttsx3

        return pyttsx3.init()
    except Exception as error:  # Each system's driver fails in its own way.
        raise Problem("no_synthesiser", cure=_cure()) from error


def _voices(engine: Any, language: str, preferred: Sequence[str]) -> list[Any]:
    """The likeliest choices first."""
    if engine.driver_name == "sapi5":
        voices = [_windows_voice(token) for token in engine.proxy._driver._tts.GetVoices()]
    else:
        voices = engine.getProperty("voices")
    return sorted(voices, key=lambda voice: (not _speaks(voice, language), _rank(voice, preferred)))


def _rank(voice: Any, preferred: Sequence[str]) -> int:
    """Names are matched by their start, since systems add an edition or a language to them."""
    return next((i for i, name in enumerate(preferred) if voice.name.startswith(name)), len(preferred))


def _windows_voice(token: Any) -> Any:
    """pyttsx3 lists no voice at all if one lacks an age or a gender, or has two language codes."""
    languages = []
    with suppress(Exception):  # A missing attribute is a COMError, which only Windows defines.
        languages = [locale.windows_locale[int(token.GetAttribute("Language").split(";")[0], 16)]]
    return SimpleNamespace(id=token.Id, name=token.GetDescription(), languages=languages)


def _speaks(voice: Any, language: str) -> bool:
    return any(re.split("[-_]", str(tag).lower())[0] == language for tag in voice.languages)


def _choose_voice(engine: Any, voices: list[Any], name: str | None, language: str) -> None:
    """Set the voice of that name; else keep the system's own if it speaks the language, or set one that does.

    Raises Problem if there is none.
    """
    if name is None:
        found = [voice for voice in voices if _speaks(voice, language)]
        if str(engine.getProperty("voice")) in (voice.id for voice in found):
            return
    else:
        key = name.casefold()
        found = [voice for voice in voices if key in (voice.name.casefold(), voice.id.casefold())]
        found = found or [voice for voice in voices if key in voice.name.casefold()]
    for voice in found:
        # The engine's own setter only queues; and eSpeak refuses some of the ids that pyttsx3 gives.
        for handle in (voice.name, voice.id) if engine.driver_name == "espeak" else (voice.id,):
            with suppress(ValueError):
                engine.proxy._driver.setProperty("voice", handle)
                return
    if name is not None:
        raise Problem("unknown_voice", name=name)
    raise Problem("no_voice_for_language", cure=_cure())


def _cure() -> Message:
    return Message(VOICE_CURES.get(sys.platform, "add_voice_linux"))


if __name__ == "__main__":
    serve(work)
