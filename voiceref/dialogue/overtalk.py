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
    if _calls_or_replies(piece, language) - _calls_or_replies(whole, language):
        return False  # "Yes, same thing" is not the app's "Same thing?", however alike.
    alike = fuzz.partial_ratio if len(piece) <= len(whole) else fuzz.ratio
    return alike(piece, whole) >= NEARLY


def _calls_or_replies(spelt: str, language: Language) -> set[str]:
    cues = (language.heard.summons, *language.heard.other_summons, *language.spoken.yes_or_no)
    return {*spelt.split()} & {language.spelling(cue).strip() for cue in cues}


def is_lone_summons(heard: str, language: Language) -> bool:
    """Whether someone called the referee, and waits to be listened to."""
    summons = summons_in(words_of(heard, language, in_parts=True), language)
    return summons is not None and not summons.parts
