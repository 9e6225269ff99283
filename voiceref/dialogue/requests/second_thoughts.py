"""A request that is corrected after it was made: "point for Peter", and then "no, sorry, Sophie"."""

from dataclasses import dataclass

from voiceref.dialogue.commands import Command
from voiceref.dialogue.requests.clauses import Joint, clauses_of, spelt
from voiceref.dialogue.requests.reading import Reader
from voiceref.dialogue.requests.sequence import requests_in
from voiceref.dialogue.requests.wordings import words_in
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game.state import State
from voiceref.parsing.speech import MAX_CHARACTERS

SECOND_THOUGHTS_S = 15.0
_CORRECTABLE = (
    *("give_point", "win_round", "set_count", "that_was", "was_first", "correct", "show_card"),
    *("join", "leave", "is_out", "starts", "choose", "count", "vote"),
)


@dataclass
class LastRequest:
    text: str
    command: Command
    state: State  # that it met
    end: float
    steps: int = 0  # that undo would have to take, to be back there

    def corrected(self, text: str, said: ParsedUtterance, t: float, end: float) -> list[Command]:
        """What undoes it and asks for the right thing, if both read as that when said in one breath."""
        if t - self.end > SECOND_THOUGHTS_S:
            return []
        asks_for_more = said.matcher(words_in(text, said.language)).is_any(said.language.heard.further_back)
        if self.command.name == "undo" and asks_for_more:
            self.end = end
            return [self.command]
        if not (self.steps <= 1 and self.command.name in _CORRECTABLE and _takes_back(text, said)):
            return []
        whole = f"{self.text}, {text}"[-MAX_CHARACTERS:]
        meant = requests_in(whole, Reader(said, self.state, summoned=True), guessing=True, sure=True)
        if len(meant) != 1 or not self._is_changed_to(meant[0]):
            return []
        undoing = [Command("undo")] * self.steps
        self.text, self.command, self.end, self.steps = whole, meant[0], end, -self.steps
        return undoing + meant

    def _is_changed_to(self, new: Command) -> bool:
        """Another player's other score is a request of its own."""
        old = self.command
        changes = (
            old.player != new.player,
            old.text != new.text,
            (old.count, old.against) != (new.count, new.against),
        )
        return old.name == new.name and sum(changes) == 1


def _takes_back(text: str, said: ParsedUtterance) -> bool:
    """Its joint comes first or last: one in the middle corrects the words beside it.

    A mere "hang on" before a whole request only asks to be heard.
    """
    words, heard = words_in(text, said.language), said.language.heard
    clauses = clauses_of(words, said.language)
    clauses = [each for each in clauses if not heard.padding.issuperset(spelt(words[each.start : each.end]))]
    for clause in clauses[:1] + clauses[-1:]:
        if clause.joint in (Joint.CORRECTION, Joint.WITHDRAWAL):
            waits = said.matcher(words[clause.start : clause.end]).is_any(heard.commands["pause"])
            if not (waits and said.matcher(words[clause.end :]).best(heard.commands)):
                return True
    return False
