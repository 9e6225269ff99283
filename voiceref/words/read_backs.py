"""The name of an object as the referee says and shows it."""

from voiceref.languages import ENGLISH, Language
from voiceref.words.speech import as_said


def read_back(name: str, text: str, language: Language = ENGLISH) -> str:
    """A listed name as a book would write it, given the text in which it was said."""
    return as_said(name, text, language)
