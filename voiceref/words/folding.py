"""Loose keys for comparing words."""

from voiceref.languages import ENGLISH, Language
from voiceref.languages.folding import fold, joined

__all__ = ["fold", "joined", "sound_key"]


def sound_key(text: str, language: Language = ENGLISH) -> str:
    """A rough key, shared by most spellings of one sound."""
    return language.sound_key(text)
