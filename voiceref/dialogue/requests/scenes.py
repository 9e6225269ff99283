"""Whether a request only sets the scene for a question: "Peter has three, is that enough?"."""

from collections.abc import Sequence

from voiceref.dialogue.commands import Command
from voiceref.dialogue.requests.clauses import Joint, is_question, is_wondering, with_marks
from voiceref.dialogue.requests.passages import Passage
from voiceref.dialogue.requests.reading import AS_IT_WAS, Reader
from voiceref.game import moves as m

_DESCRIBING = {"set_count", "correct", "that_was", "repeat", "is_out", "win_round", "vote", "tie"}


def is_one_question(passages: Sequence[Passage], reader: Reader) -> bool:
    """Whether the passages may together be a question about the rules, and nothing else."""
    if not passages:
        return False
    *earlier, last = passages
    language, worded = reader.said.language, [each for each in passages if _is_plainly_worded(each)]
    is_supposed = any(is_wondering(each.words, language) for each in passages)
    if not (is_supposed or is_question(last.words, language) or _has_question_mark(last)):
        return False
    if not worded:
        return True
    is_added = last.joint is Joint.ADDITION or any(_has_question_mark(p) for p in earlier if p in worded)
    commands = (each.command for each in worded if each.command)
    return len(worded) < len(passages) and not is_added and all(_only_tells(c, reader) for c in commands)


def _is_plainly_worded(passage: Passage) -> bool:
    """Almost any question can be read as asking for an opinion: "is there a tie-break?"."""
    command = passage.command
    if command is None or command == AS_IT_WAS:
        return False
    return not ((command.name in ("fits", "opinion") and command.text) or command.guessed)


def _has_question_mark(passage: Passage) -> bool:
    return "?" in with_marks(passage.words[-1:])


def _only_tells(command: Command, reader: Reader) -> bool:
    """Whether it says how things are, or would change nothing."""
    if command.name in _DESCRIBING:
        return True
    return not isinstance(reader.move_of(command), m.Undo) and reader.after(command).state is reader.state
