"""`voiceref doctor`: try everything that a game needs, and give the cure for what fails."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal

import numpy as np
import typer

from voiceref.asr.engines.choosing import choose_model, choose_second, open_model
from voiceref.asr.engines.store import Offer
from voiceref.asr.voices import Voices
from voiceref.audio.bell.detector import load_bell
from voiceref.audio.bell.lesson import sound_from
from voiceref.audio.devices.health import is_clipped, is_dead
from voiceref.audio.devices.listing import list_microphones
from voiceref.audio.devices.microphone import Microphone
from voiceref.audio.devices.speaker import Speaker
from voiceref.audio.sound import RATE, Samples, Source, decibels, frames
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.problem import Message, Problem
from voiceref.storage.home import cure_for, home
from voiceref.tts.catalogue import NATURAL_CURE, has_piper, list_voices, open_synthesiser

LISTENING_S = 3
GATE_S = 15  # for a sound loud enough to open a noise gate
FULL_RATE = 32_000  # Below it, a bell's upper partials are lost.
FAINT_DB, LOUD_DB = -45, -35

commands = typer.Typer()


class Finding(Message):
    def __init__(self, mark: Literal["ok", "note", "FAIL"], key: str, /, **facts: object) -> None:
        super().__init__(key, **facts)
        self.mark = mark


@commands.command()
def doctor(
    device: options.Device = None,
    voice: options.Voice = None,
    engine: options.Engine = "auto",
    model: options.Model = None,
    language: options.LanguageCode = None,
) -> None:
    """Check the microphone, speaker, voice and models, and say how to mend each."""
    out = Output(language)
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "microphone": lambda: _microphone(device),
        "speaker": _speaker,
        "voice": lambda: _voice(voice, out),
        "model": lambda: _model(engine, model, out),
        "bell": _bell,
        "players": _players,
        "data": _data,
    }
    failed = []
    for part, check in checks.items():
        name = out.text(f"doctor_part_{part}")
        for finding in _findings(check):
            out.say("doctor_row", mark=finding.mark, part=name, finding=finding)
            failed += [name] * (finding.mark == "FAIL")
    out.say("doctor_to_mend" if failed else "doctor_ready", parts=", ".join(dict.fromkeys(failed)))
    raise typer.Exit(bool(failed))


def _findings(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except Problem as problem:
        yield Finding("FAIL", "just", text=problem)


def _microphone(wanted: str | None) -> Iterator[Finding]:
    with closing(Microphone(wanted)) as microphone:
        device = microphone.device
        yield Finding("ok", "doctor_device", number=device.number, name=device.name, rate=device.rate)
        if others := [f"{other.number} {other.name}" for other in list_microphones() if other != device]:
            yield Finding("note", "doctor_other_devices", choices="; ".join(others))
        if device.rate < FULL_RATE:
            yield Finding("note", "doctor_low_rate")
        yield Finding("note", "doctor_listening", seconds=LISTENING_S)
        yield from _listen(microphone)


def _listen(microphone: Source) -> Iterator[Finding]:
    blocks = sound_from(microphone, LISTENING_S + GATE_S)
    sound = np.zeros(0, np.float32)
    while len(sound) < LISTENING_S * RATE:
        sound = np.append(sound, next(blocks))
    if not is_dead(sound):
        yield _level(sound)
        return
    yield Finding("note", "doctor_gate")
    if all(map(is_dead, blocks)):
        raise Problem("doctor_silence")
    yield Finding("ok", "doctor_gate_opened")


def _level(sound: Samples) -> Finding:
    if is_clipped(sound):
        return Finding("FAIL", "doctor_overloaded")
    room, loudest = np.percentile(decibels(frames(sound, RATE // 10, RATE // 10).var(axis=1)), [10, 100])
    if loudest < FAINT_DB:
        return Finding("note", "doctor_faint", db=loudest)
    if room > LOUD_DB:
        return Finding("note", "doctor_loud_room", db=room)
    return Finding("ok", "doctor_level", db=loudest)


def _speaker() -> Iterator[Finding]:
    with closing(Speaker()) as speaker:
        yield Finding("ok", "just", text=speaker.name)


def _voice(name: str | None, out: Output) -> Iterator[Finding]:
    if voices := list_voices(out.language.code):
        listed = (
            voice.name if voice.installed else out.text("doctor_to_download", name=voice.name)
            for voice in voices
        )
        yield Finding("note", "doctor_voices", choices="; ".join(listed))
    if not has_piper():
        yield Finding("note", "just", text=NATURAL_CURE)
    sample, voice = out.text("doctor_sample"), name or Message("doctor_system_voice")
    with closing(open_synthesiser(name, out.language.code)) as synthesiser:
        sound = synthesiser.render(sample)
    try:
        speaker = Speaker()
    except Problem:  # The speaker's own check has said why.
        yield Finding("ok", "doctor_voice_works", voice=voice)
        return
    with closing(speaker):
        speaker.play(sound)
        while speaker.audible:
            time.sleep(0.05)
    yield Finding("ok", "doctor_voice_played", voice=voice, sample=sample)


def _model(engine: str, model: str | None, out: Output) -> Iterator[Finding]:
    first, second = choose_model(engine, model, out.language), choose_second(engine, model, out.language)
    if isinstance(second, Offer):
        yield Finding(
            "note", "doctor_no_model", name=second.folder, short=second.name, size=second.download_mb
        )
        second = None
    if isinstance(first, Offer):
        raise Problem("doctor_no_model", name=first.folder, short=first.name, size=first.download_mb)
    open_model(first, out.language)
    if second:
        from voiceref.asr.engines.parakeet import Parakeet

        Parakeet(second.path, out.language)
    for loaded in filter(None, (first, second)):
        yield Finding("ok", "doctor_model_loads", name=loaded.name, folder=loaded.path.parent)


def _bell() -> Iterator[Finding]:
    if load_bell():
        yield Finding("ok", "doctor_bell_learnt")
    else:
        yield Finding("note", "doctor_bell_unlearnt")


def _players() -> Iterator[Finding]:
    voices = Voices.load()
    if learnt := [name for name in voices.names if voices.is_learnt(name)]:
        yield Finding("ok", "doctor_voices_learnt", names=", ".join(learnt))
    else:
        yield Finding("note", "no_voice_learnt")


def _data() -> Iterator[Finding]:
    try:
        home().mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home(), buffering=0) as file:
            file.write(b"trial")
    except OSError as error:
        raise Problem(
            "doctor_unwritable", folder=home(), cause=error.strerror, cure=cure_for(error)
        ) from error
    yield Finding("ok", "doctor_data", folder=home())
