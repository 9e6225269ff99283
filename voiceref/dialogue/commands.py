"""The commands that follow "Referee", and the replies to the app's own questions."""

from collections.abc import Callable, Mapping, Sequence

from voiceref.dialogue.corrections import correction
from voiceref.dialogue.language import heard
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.transcript import Reading, Word, likeness, words_of
from voiceref.dialogue.wordings import SPLIT_WORDS, Match, best_match, is_any
from voiceref.game import moves as m
from voiceref.game.state import Question, State

SURE_YES = 0.5  # A yes can cost someone two cards, so it must have been heard well.

_MOVES: dict[str, Callable[[Mapping[str, str]], m.Move]] = {
    "challenge": lambda slots: m.Challenge(slots.get("player")),
    "stands": lambda _: m.CloseVote(1, 0),
    "rejected": lambda _: m.CloseVote(0, 1),
    "vote": lambda slots: m.CloseVote(int(slots["count"]), int(slots["against"])),
    "wins": lambda slots: m.WinRound(slots["player"]),
    "has": lambda slots: m.SetCount(slots["player"], int(slots["count"])),
    "has_below_zero": lambda slots: m.SetCount(slots["player"], -int(slots["count"])),
    "point": lambda slots: m.GivePoint(slots["player"]),
    "that_was": lambda slots: m.ThatWas(slots["player"]),
    "starts": lambda slots: m.Claim(slots["player"]),
    "different": lambda _: m.Rule(repeat=False),
    "repeat": lambda _: m.Rule(repeat=True),
    "join": lambda slots: m.Join(slots["name"].title() if slots["name"].islower() else slots["name"]),
    "leave": lambda slots: m.Leave(slots["player"]),
    "undo": lambda _: m.Undo(),
    "skip": lambda _: m.Skip(),
    "pause": lambda _: m.Pause(),
    "resume": lambda _: m.Resume(),
    "end": lambda _: m.EndGame(),
    "again": lambda _: m.Ask("again"),
    "hint": lambda _: m.Ask("hint"),
    "score": lambda _: m.Ask("score"),
    "rules": lambda _: m.Ask("rules"),
    "named": lambda _: m.Ask("named"),
    "help": lambda _: m.Ask("help"),
}
_REPLIES = {
    Question.REPEAT: ("yes", "no"),
    Question.END: ("yes", "no"),
    Question.WHOSE: ("player",),
    Question.FIRST: ("player",),
    Question.COUNT: ("count", "named_count"),
    Question.VARIANT: ("variant", "same_again"),
}


def after_summons(text: str) -> tuple[Word, ...] | None:
    """The words after "Referee", if it opens a clause: "the referee is drunk" summons nobody."""
    words, opening = words_of(text), True
    for start, word in enumerate(words):
        opening = opening or word.opens_clause
        ends = range(start + 1, min(start + SPLIT_WORDS, len(words) + 1)) if opening else ()
        fits = [
            (likeness(" ".join(w.folded for w in words[start:end]), heard().summons), -end) for end in ends
        ]
        if fits and max(fits)[0]:
            rest = words[-max(fits)[1] :]
            # "Thanks, referee. Next!"
            if not (start and rest and rest[0].opens_sentence and not word.opens_sentence):
                return rest
        opening = opening and word.folded in heard().padding
    return None


def command(words: Sequence[Word], confidence: float, state: State, referee: Referee) -> m.Move | None:
    match best_match(words, heard().commands, state.players):
        case None:
            return None
        case Match("repeat") if _is_a_question(words):
            return None
        case Match("said", slots):
            return correction(Reading(slots["text"], confidence), slots.get("player"), state, referee)
        case Match("card", slots):
            return m.ShowCard(referee.speaker.card_heard(slots["text"]) or slots["text"])
        case found:
            return _MOVES[found.meaning](found.slots)


def reply(words: Sequence[Word], confidence: float, state: State) -> m.Move | None:
    if state.question is None:
        return None
    wordings = {meaning: heard().replies[meaning] for meaning in _REPLIES[state.question]}
    match best_match(words, wordings, state.players):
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


def without_lead_in(words: Sequence[Word]) -> Sequence[Word]:
    """As in "no, sorry, I said hat"."""
    lengths = (n for n in range(SPLIT_WORDS, 0, -1) if n < len(words) and is_any(words[:n], heard().lead_ins))
    return without_lead_in(words[length:]) if (length := next(lengths, 0)) else words


def _is_a_question(words: Sequence[Word]) -> bool:
    return "?" in words[-1].source[words[-1].end :]
