"""The referee's opinion, for a table that asks for it."""

from collections.abc import Iterator, Sequence

from voiceref.dialogue.speaker import AppSpeaker
from voiceref.game.moves import Opine
from voiceref.game.records import Stake
from voiceref.knowledge.opinions import Answer
from voiceref.languages import Language
from voiceref.parsing.speech import Word, as_written, words_of

LONGEST_OBJECT = 3  # words


def opinion(stake: Stake, speaker: AppSpeaker) -> Opine:
    """No if the object clearly fails one card, and yes only if it clearly meets them all."""
    if not stake.object:
        return Opine(None)
    is_sure = bool(stake.cards) and stake.is_complete
    for place, card in enumerate(stake.cards):
        is_reversed = stake.first_reversed and place == 0
        answer = speaker.answer(card, stake.object, is_reversed=is_reversed)
        if answer is Answer.NO:
            return Opine(False, stake.object, card, is_reversed)
        is_sure &= answer is Answer.YES
    return Opine(True if is_sure else None, stake.object)


def asked_opinion(question: str, last_object: str | None, speaker: AppSpeaker) -> Opine | None:
    """For a question without its opening: "a cloud made of metal". None unless it holds a known card."""
    words = words_of(question, speaker.language)
    for name, before, after in _ways_to_cut(words, last_object, speaker):
        card = " ".join(map(as_written, filter(None, (before, after))))
        own = speaker.hosts_card(card)
        if own or speaker.knowledge.meanings.plain_fit(card):
            answer = speaker.answer(own or card, name, is_reversed=False)
            fits = None if answer is Answer.UNSURE else answer is Answer.YES
            return Opine(fits, name, "" if before else card)  # "You eat" is no card to read back.
    return None


def _ways_to_cut(
    words: Sequence[Word], last_object: str | None, speaker: AppSpeaker
) -> Iterator[tuple[str, Sequence[Word], Sequence[Word]]]:
    """What may be the object, with the words before and after it: known things first, the earliest first."""
    language, spelt = speaker.language, [word.spelt for word in words]
    article = language.grammar.articles.opening(spelt)
    if last_object and spelt[:1] and spelt[0] in language.heard.that_object:
        yield last_object, (), words[1:]
    for start in range(article, len(words)):
        if start > article and _ends_in_the(spelt[:start], language):
            continue  # "Can you read the card?" is a request.
        for end in range(min(start + LONGEST_OBJECT, len(words)), start, -1):
            name = " ".join(spelt[start:end])
            if name not in language.heard.that_object and speaker.knowledge.names.listed(name):
                yield language.as_listed(name), words[article:start], words[end:]
    for end in range(article + 1, min(article + LONGEST_OBJECT + 1, len(words))):
        name = " ".join(spelt[article:end])
        if language.grammar.indefinite_articles.opening(spelt) or language.is_thing(name):
            yield language.as_listed(name), (), words[end:]


def _ends_in_the(words: Sequence[str], language: Language) -> bool:
    return language.grammar.articles.closing(words) > language.grammar.indefinite_articles.closing(words)
