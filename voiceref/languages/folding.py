"""The loose key of a text, shared by the many ways in which it is typed or transcribed."""

import re
import unicodedata
from functools import lru_cache

# Latin letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_APOSTROPHE = re.compile("['’‘ʼ`´]")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


@lru_cache(maxsize=16384)
def fold(text: str) -> str:
    """Lower case, without accents or punctuation, singly spaced. Other scripts keep their marks."""
    text = unicodedata.normalize("NFKD", _APOSTROPHE.sub("", text)).casefold().translate(_PLAIN)
    text = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", _APOSTROPHE.sub("", text)))
    return " ".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split())


def joined(name: str) -> str:
    """A folded name without its spaces: nobody can hear whether "tea pot" has one."""
    return name.replace(" ", "")
