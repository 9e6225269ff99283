"""Languages. Each is a package here, with its wording, word lists, decks and grammar."""

import pkgutil
from importlib import import_module

from voiceref.languages.en import LANGUAGE as ENGLISH
from voiceref.languages.language import Language
from voiceref.languages.phrases import Words
from voiceref.problem import Problem

__all__ = ["ENGLISH", "Language", "Words", "find_language", "language_codes"]


def language_codes() -> list[str]:
    """The codes of the installed languages, such as "en"."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def find_language(code: str) -> Language:
    """The language with this code. Raises Problem if there is none."""
    if code not in language_codes():
        raise Problem("unknown_language", code=code, choices=", ".join(language_codes()))
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
