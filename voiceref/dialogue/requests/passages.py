"""An utterance's clauses in passages: each request in a known wording, and the talk between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voiceref.dialogue.commands import Command
from voiceref.dialogue.requests.clauses import Clause, Joint, clauses_of, is_polite, is_question, with_marks
from voiceref.dialogue.requests.reading import AS_IT_WAS, Reader
from voiceref.dialogue.requests.repairs import fragment
from voiceref.dialogue.requests.wordings import PADDING
from voiceref.parsing.speech import Word, as_written

Words = Sequence[Word]
_Cover = list[tuple[Clause, Command | None]]


@dataclass(frozen=True)
class Passage:
    words: Words
    joint: Joint | None = None  # before it
    command: Command | None = None


class Passages:
    """Cuts some words into passages."""

    def __init__(self, words: Words, reader: Reader) -> None:
        self._words, self._reader, self._language = words, reader, reader.said.language
        self._matcher = reader.said.matcher(words)
        self._cover = self._best_cover(clauses_of(words, self._language))

    @property
    def interjection(self) -> Command | None:
        """What a lead-in such as "hang on" asks for, if nothing else is asked."""
        return next(
            (command for run, command in self._cover if command and self._only_leads(run, command)), None
        )

    def __iter__(self) -> Iterator[Passage]:
        talk: Passage | None = None
        for passage in self._addressed():
            # "Spoon, has that been said?" is one question.
            is_new = self._asks(passage.words) and not (talk and fragment(talk.words, self._reader.said))
            if talk and not (passage.command or passage.joint or is_new):
                start, end = self._words.index(talk.words[0]), self._words.index(passage.words[-1]) + 1
                talk = replace(talk, words=self._words[start:end])
                continue
            yield from filter(None, (talk, passage if passage.command else None))
            talk = None if passage.command else passage
        yield from filter(None, [talk])

    def _addressed(self) -> Iterator[Passage]:
        """Each run that says something to the referee, with the joint before it."""
        joint: Joint | None = None
        has_begun = is_aside = False
        for run, command in self._rejoined():
            said = self._words[run.start : run.end]
            is_aside = is_aside and not said[0].opens_sentence
            if (run.joint is Joint.WITHDRAWAL and (has_begun or not command)) or (
                has_begun and self._ends_in_no(run)
            ):
                yield Passage(said, Joint.WITHDRAWAL, AS_IT_WAS)
            elif self._only_leads(run, command):
                joint = run.joint or joint
            elif is_aside or (has_begun and not command and self._calls_a_player(run)):
                is_aside = True
            else:
                yield Passage(said, joint, command or (AS_IT_WAS if self._reader.is_declined(said) else None))
                joint, has_begun = None, True

    def _rejoined(self) -> _Cover:
        """A "no" or a "wait" with no pause or wording beside it is only a word of its clause."""
        runs: _Cover = []
        for i, (run, command) in enumerate(self._cover):
            is_worded_next = any(each for _, each in self._cover[i + 1 : i + 2])
            last, was_worded = runs[-1] if runs else (None, None)
            if last and not self._words[run.start].opens_clause:
                takes_joint = run.joint is Joint.CORRECTION and not (
                    last.joint or was_worded or is_worded_next
                )
                is_plain = not (run.joint or command)
                opens_it = last.joint is Joint.CORRECTION and len(runs) == 1
                if takes_joint or (is_plain and (opens_it or not (last.joint or was_worded))):
                    runs[-1] = Clause(last.start, run.end), None
                    continue
            runs.append((run, command))
        return runs

    def _only_leads(self, run: Clause, command: Command | None) -> bool:
        if command and (
            run.joint is Joint.WITHDRAWAL or (command.name == "resume" and self._reader.state.paused)
        ):
            return False
        return bool(run.joint) or run.end in self._after_lead_ins(run.start)

    def _ends_in_no(self, run: Clause) -> bool:
        """ "Skip. Actually, no." takes it back, though "No, no!" only insists."""
        said, heard = self._words[run.start : run.end], self._language.heard
        if run.joint is not Joint.CORRECTION or run.end < len(self._words) or "?" in with_marks(said):
            return False
        noes = [
            self._reader.said.matcher([w]).is_any(heard.replies["no"])
            for w in said
            if w.spelt not in heard.padding
        ]
        return any(noes) and not all(noes)

    def _calls_a_player(self, run: Clause) -> bool:
        """As in "Peter, pass the crisps": the rest of that sentence is theirs."""
        said, rest = self._words[run.start : run.end], self._words[run.end :]
        is_a_name = said[0].opens_sentence and self._reader.said.parser.which_player(as_written(said))
        return bool(is_a_name and rest and not rest[0].opens_sentence)

    def _asks(self, words: Words) -> bool:
        """Whether a clause is a question or a polite request, and more than a tag such as "is it?"."""
        return len(words) > 2 and (is_question(words, self._language) or is_polite(words, self._language))

    def _best_cover(self, clauses: Sequence[Clause]) -> _Cover:
        """The clauses in runs, so that known wordings account for as many words as they can."""
        best: dict[int, tuple[float, _Cover]] = {len(clauses): (0.0, [])}
        for i, first in reversed(list(enumerate(clauses))):
            unworded = PADDING / 2 * (first.end - first.start) if first.joint else 0.0
            ways = [(unworded, 1, None), *self._worded(clauses[i:])]
            score, n, command = max(ways, key=lambda way: (round(way[0] + best[i + way[1]][0], 6), way[1]))
            run = first if n == 1 else Clause(first.start, clauses[i + n - 1].end)
            best[i] = score + best[i + n][0], [(run, command), *best[i + n][1]]
        return best[0][1]

    def _worded(self, clauses: Sequence[Clause]) -> Iterator[tuple[float, int, Command | None]]:
        """Each wording that the first few clauses make: its score, how many they are, and its command."""
        first, words = clauses[0], self._words
        if words[first.start].is_quoted and not words[0].is_quoted:
            return
        starts = self._after_lead_ins(first.start)
        if first.joint:  # "Sorry, I meant" opens a wording, unless another does after it.
            is_before_one = self._matcher.openings(self._reader.wordings, first.end)
            starts = [first.start] if is_before_one else list(range(first.start, first.end))
        for start in (each for each in starts if each < first.end):
            for end, found in self._matcher.openings(self._reader.wordings, start).items():
                run = [clause for clause in clauses if clause.start < end]
                is_free = not found.slots.keys().isdisjoint(("text", "other", "name"))
                if not self._may_trail(words[end : run[-1].end]) or (
                    is_free and any(map(self._ends_text, run[1:]))
                ):
                    continue
                if command := self._reader.worded(found, words[first.start : self._with_tag(run[-1].end)]):
                    yield found.score + PADDING * (start - first.start), len(run), command

    def _may_trail(self, words: Words) -> bool:
        """Whether a wording may leave these at the end of its clause: "point for Peter not Sophie"."""
        negation = self._language.requests.cues.negation
        return not words or (words[0].spelt in negation and bool(fragment(words[1:], self._reader.said)))

    def _with_tag(self, end: int) -> int:
        """ "Peter has three, right?" is a question."""
        rest = self._words[end:]
        is_tag = 0 < len(rest) <= 2 and "?" in with_marks(rest) and not rest[0].opens_sentence
        return len(self._words) if is_tag and not self._matcher.openings(self._reader.wordings, end) else end

    def _ends_text(self, clause: Clause) -> bool:
        """Free text, such as what follows "I said", ends before another request."""
        said = self._words[clause.start : clause.end]
        is_added = clause.joint is Joint.ADDITION and said[0].opens_clause
        return is_added or clause.joint is Joint.WITHDRAWAL or self._asks(said)

    def _after_lead_ins(self, start: int) -> list[int]:
        """Each place where a request might begin."""
        places, heard = [start], self._language.heard
        for place in places:
            ends = [*self._matcher.openings({"": heard.lead_ins}, place)]
            ends += [place + 1 for word in self._words[place : place + 1] if word.spelt in heard.padding]
            places += [end for end in dict.fromkeys(ends) if end not in places]
        return places
