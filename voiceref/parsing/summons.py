"""Whether words were said to the referee, and which of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voiceref.languages import Language
from voiceref.parsing.likeness import LISTED, SPLIT_WORDS, likeness
from voiceref.parsing.speech import Word, in_clauses, is_a_question, words_of


@dataclass(frozen=True)
class Summons:
    before: Sequence[Word]
    after: Sequence[Word]
    may_be_gossip: bool  # as in "Referee is drunk": only a known wording counts

    @property
    def parts(self) -> list[Sequence[Word]]:
        """The words on either side, the likelier request first."""
        return [part for part in (self.after, self.before) if part]


def summons_in(words: Sequence[Word], language: Language) -> Summons | None:
    """A summons opens a clause, or ends what is said: "the referee is drunk" summons nobody."""
    heard = language.heard
    for start, end in mentions(words, language):
        before, after = words[:start], words[end:]
        lead = [] if words[start].opens_clause else in_clauses(before)[-1]
        lead_words = [word.spelt for word in lead if word.spelt not in heard.padding]
        ends = all(word.spelt in heard.padding for word in after)
        # "Thanks, referee. Next!"
        if start and not ends and after[0].opens_sentence and not words[start].opens_sentence:
            after, ends = (), True
        closes = ends or (after[0].opens_clause and len(lead_words) == 1)  # "Sorry ref, ..."
        if not lead_words or (closes and heard.not_before_summons.isdisjoint(lead_words[-2:])):
            is_about = bool(after) and not after[0].opens_clause and after[0].spelt in heard.talked_about
            is_called = words[end - 1].spelt in heard.vocatives or is_a_question(words)
            return Summons(before, () if ends else after, is_about and not is_called)
    return None


def mentions_referee(text: str, language: Language) -> bool:
    """Whether the summons is anywhere in the text, in any spelling."""
    return any(mentions(words_of(text, language, in_parts=True), language))


def mentions(words: Sequence[Word], language: Language) -> Iterator[tuple[int, int]]:
    """Where each spelling of the summons starts and ends."""
    for start, word in enumerate(words):
        ends = range(start + 1, start + 1 + len(in_clauses(words[start : start + SPLIT_WORDS - 1])[0]))
        spans = {end: " ".join(each.spelt for each in words[start:end]) for end in ends}
        sure, end = max((_likeness(span, language), -end) for end, span in spans.items())
        if sure or word.spelt in language.heard.other_summons:
            yield start, -end if sure else start + 1


def _likeness(said: str, language: Language) -> float:
    """A word of the dictionary is taken at its face: "arbre" is not a misspelt "arbitre"."""
    sure = likeness(said, language.heard.summons, language)
    return 0.0 if 0 < sure < LISTED and language.look_up(said) else sure
