"""Words that were heard while the referee was speaking."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from voiceref.languages import Language
from voiceref.parsing.speech import words_of
from voiceref.parsing.summons import summons_in

NEARLY = 85  # per cent alike
FEWEST_MISHEARD = 3  # words; fewer must match exactly, or "cat" would be a piece of "that"


def is_piece_of(heard: str, sentences: Sequence[str], language: Language) -> bool:
    """Whether all that was heard is a run of words from these sentences, or nearly."""
    piece, whole = (" ".join(language.spelling(text).split()) for text in (heard, " ".join(sentences)))
    if len(piece.split()) < FEWEST_MISHEARD:
        return bool(piece) and f" {piece} " in f" {whole} "
    alike = fuzz.partial_ratio if len(piece) <= len(whole) else fuzz.ratio
    return alike(piece, whole) >= NEARLY


def is_lone_summons(heard: str, language: Language) -> bool:
    """Whether someone called the referee, and waits to be listened to."""
    summons = summons_in(words_of(heard, language, in_parts=True), language)
    return summons is not None and not summons.parts
