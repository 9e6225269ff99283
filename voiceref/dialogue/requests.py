"""What is said to the referee: commands after its summons, and replies to its questions."""

from collections.abc import Sequence

from voiceref.dialogue.commands import Slots, move_for
from voiceref.dialogue.utterance import Utterance
from voiceref.dialogue.wordings import SPLIT_WORDS, Match, likeness
from voiceref.game import moves as m
from voiceref.game.family import talk_of
from voiceref.game.state import Question, State
from voiceref.languages import Language
from voiceref.words.speech import Word, words_of

SURE_YES = 0.5  # A yes can cost someone two cards, so it must have been heard well.

_REPLIES = {
    Question.REPEAT: ("yes", "no"),
    Question.END: ("yes", "no"),
    Question.WHOSE: ("player",),
    Question.FIRST: ("player",),
    Question.COUNT: ("count", "named_count"),
    Question.VARIANT: ("variant", "same_again"),
}


def after_summons(words: tuple[Word, ...], language: Language) -> tuple[Word, ...] | None:
    """The words after "Referee", if it opens a clause: "the referee is drunk" summons nobody."""
    opening = True
    for start, word in enumerate(words):
        opening = opening or word.opens_clause
        ends = range(start + 1, min(start + SPLIT_WORDS, len(words) + 1)) if opening else ()
        spans = ((" ".join(each.spelt for each in words[start:end]), -end) for end in ends)
        sure, end = max(
            ((likeness(s, language.heard.summons, language), e) for s, e in spans), default=(0, 0)
        )
        rest = words[-end:]
        # "Thanks, referee. Next!"
        if sure and not (start and words[-end:] and rest[0].opens_sentence and not word.opens_sentence):
            return rest
        opening = opening and word.spelt in language.heard.padding
    return None


def request(said: Utterance, state: State, *, summoned: bool = False) -> m.Move | None:
    """The first reply or command among the readings. Once `summoned`, it needs no summons of its own."""
    for reading in said.readings:
        whole = words_of(reading.text, said.language, in_parts=True)
        rest = whole if summoned else after_summons(whole, said.language) or ()
        for words in filter(None, (rest, _without_lead_in(said, rest))):
            sure = reading.confidence
            if move := reply(said, words, sure, state) or _command(said, words, sure, state):
                return move
    return None


def reply(said: Utterance, words: Sequence[Word], confidence: float, state: State) -> m.Move | None:
    """The answer that some words give to the open question."""
    meanings = _REPLIES[state.question] if state.question else ()
    match said.matcher(words).best({meaning: said.language.heard.replies[meaning] for meaning in meanings}):
        case Match("yes") if confidence >= SURE_YES and not _is_a_question(words):
            return m.Reply(yes=True)
        case Match("no"):
            return m.Reply(yes=False)
        case Match("player", slots):
            return m.Claim(slots["player"])
        case Match("count" | "named_count", slots) if int(slots["count"]):  # "Oh no" is not a hand.
            return m.SetCount(slots.get("player", state.uncounted[0]), int(slots["count"]))
        case Match("variant", slots):
            return m.Choose(slots["variant"])
        case Match("same_again"):
            return m.Choose(state.variant.name)
    return None


def _command(said: Utterance, words: Sequence[Word], confidence: float, state: State) -> m.Move | None:
    found = said.matcher(words).best(said.language.heard.commands)
    if found is None or (found.meaning == "repeat" and _is_a_question(words)):
        return None
    player, text = found.slots.get("player"), found.slots.get("text") or found.slots.get("name", "")
    match found.meaning:
        case "correct":
            return talk_of(state).corrected(state, said.part(text, confidence), player)
        case "show_card":
            text = said.referee.speaker.card_heard(text) or text
        case "join" if text.islower():
            text = text.title()
    counts = (int(found.slots.get(name, 0)) for name in ("count", "against"))
    return move_for(found.meaning, Slots(player or "", text, *counts), state)


def _without_lead_in(said: Utterance, words: Sequence[Word]) -> Sequence[Word]:
    """As in "no, sorry, I said hat"."""
    for length in range(min(SPLIT_WORDS, len(words) - 1), 0, -1):
        if said.matcher(words[:length]).is_any(said.language.heard.lead_ins):
            return _without_lead_in(said, words[length:])
    return words


def _is_a_question(words: Sequence[Word]) -> bool:
    return "?" in words[-1].source[words[-1].end :]
