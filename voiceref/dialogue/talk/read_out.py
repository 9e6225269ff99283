"""The printed cards in what a player reads aloud."""

from voiceref.dialogue.talk import chatter
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game.moves import ReadOut
from voiceref.game.state import State
from voiceref.parsing.speech import words_of


def read_out(said: ParsedUtterance, state: State) -> ReadOut | None:
    """A whole pair takes the place of any other. A card alone is added to those that were heard."""
    if said.form == "question" or said.is_shout(said.words):
        return None
    if any(word.spelt in map(said.language.spelling, state.players) for word in said.words):
        return None
    wanted, heard = state.variant.cards_read, state.deal.cards
    if wanted > 1 and (pair := _pair(said, state)):
        return ReadOut(pair) if pair != heard else None
    if len(heard) >= wanted or said.player or (said.is_just_a_thing and not chatter.is_a_lone_verb(said)):
        return None
    card = _known(_unjoined(said.text, said, is_reversed=state.variant.first_reversed and not heard), said)
    return ReadOut((*heard, card)) if card and card not in heard else None


def _pair(said: ParsedUtterance, state: State) -> tuple[str, str] | None:
    """Two known cards; failing that, a known one and some words that read like another."""
    language, words, halves = said.language, said.words, []
    for i in range(1, len(words)):
        if words[i].opens_clause or words[i].spelt in language.heard.between_cards:
            first = said.text[: words[i].start].strip(" ,.;:!…")
            second = said.text[words[i].start :]
            halves.append(
                (_unjoined(first, said, is_reversed=state.variant.first_reversed), _unjoined(second, said))
            )
    pairs = [(_known(first, said), _known(second, said), first, second) for first, second in halves]
    for one, other, _, _ in pairs:
        if one and other and one != other:
            return one, other
    if _known(said.text, said):  # "Has a lid or a cap" is one card.
        return None
    for one, other, first, second in pairs:
        if bool(one) != bool(other) and chatter.reads_like_a_card(second if one else first, language):
            return one or _as_a_card(first), other or _as_a_card(second)
    return None


def _unjoined(text: str, said: ParsedUtterance, *, is_reversed: bool = False) -> str:
    """Without the "and" before a second card, or the "not" before a reversed one."""
    heard, words = said.language.heard, words_of(text, said.language)
    spare = heard.between_cards | heard.before_reversed if is_reversed else heard.between_cards
    kept = [word for word in words if word.spelt not in spare]
    return text[kept[0].start :].strip(" ,.;:!…") if kept else ""


def _known(text: str, said: ParsedUtterance) -> str | None:
    speaker = said.referee.speaker
    own = speaker.card_heard(text, said.players)
    return own or (_as_a_card(text) if speaker.knowledge.meanings.plain_fit(text) else None)


def _as_a_card(text: str) -> str:
    return text[:1].upper() + text[1:]
