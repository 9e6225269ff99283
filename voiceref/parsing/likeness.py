"""How like a wanted word some heard words are."""

from functools import lru_cache

from rapidfuzz import fuzz

from voiceref.languages import Language
from voiceref.languages.folding import fold

SPLIT_WORDS = 4  # that a recogniser may make of one word or name
LISTED = 0.9  # the likeness of a known spelling


@lru_cache(maxsize=8192)
def likeness(said: str, wanted: str, language: Language) -> float:
    """How surely one or more words are a spelling of the wanted word: 0 to 1."""
    joined = said.replace(" ", "")
    if joined == wanted:
        return 1.0
    if said in language.heard.spellings.get(wanted, ()) or fold(said) == fold(wanted):
        return LISTED
    if len(wanted) < 5:  # Short words are all alike.
        return 0.0
    spelling = fuzz.ratio(joined, wanted)
    if spelling >= 45 and language.sound_key(joined) == language.sound_key(wanted):
        return 0.8
    # Only for a single word, or "not different" would pass for "different".
    return 0.7 if joined == said and spelling >= 82 else 0.0
