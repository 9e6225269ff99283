"""Every request in an utterance, in turn, without those that it takes back, negates or quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voiceref.dialogue.commands import Command
from voiceref.dialogue.requests.clauses import (
    Joint,
    clauses_of,
    is_polite,
    is_question,
    is_wondering,
    without_reason,
)
from voiceref.dialogue.requests.passages import Passage, Passages
from voiceref.dialogue.requests.reading import AS_IT_WAS, Reader
from voiceref.dialogue.requests.repairs import amended, fragment, repaired
from voiceref.dialogue.requests.scenes import is_one_question
from voiceref.dialogue.requests.wordings import words_in
from voiceref.game import moves as m
from voiceref.parsing.speech import Word, in_clauses

MOST_GUESSES = 3  # clauses of one passage, the longest first; each costs a run of the model
_FOR_EACH = (
    "extra_time",
    "usual_time",
    "join",
    "leave",
    "is_out",
    "give_point",
    "set_count",
    "count_of",
    "that_was",
)
_OVERRULING = (m.Correct, m.ThatWas, m.Rule)

Words = Sequence[Word]


def requests_in(text: str, reader: Reader, *, guessing: bool, sure: bool) -> list[Command]:
    """Those in known wordings and, if `guessing`, the others. It may be `sure` that there is one."""
    if not (reader.state.question or reader.wordings):
        return []
    words = words_in(text, reader.said.language)
    reply = reader.yes_or_no(words)
    if reply and (reply.name == "yes" or not reader.summoned):
        return [reply]
    if reply:  # "No, I said hat" is more than a no.
        return _requests(words, reader, guessing=False, sure=False) or [reply]
    for clause in clauses_of(words, reader.said.language) if reader.summoned else ():
        if clause.joint is Joint.ADDITION and (reply := reader.yes_or_no(words[: clause.start])):
            more = _requests(words[clause.end :], reader, guessing=guessing, sure=False)
            return [reply, *more] if more else []
    return _requests(words, reader, guessing=guessing, sure=sure)


def _requests(said: Words, reader: Reader, *, guessing: bool, sure: bool) -> list[Command]:
    if not (said and reader.wordings):
        return []
    words = repaired(said, reader.said, reader.is_worded)
    cut = Passages(words, reader)
    passages = _completed(list(cut), reader)
    may_ask = reader.summoned and is_one_question(passages, reader)
    if passages and not guessing:
        is_worded = all(passage.command for passage in passages) and not may_ask
        return _standing(passages, reader) if is_worded else []
    has_a_count = any(each.command and each.command.name == "vote" for each in passages)
    if not (has_a_count or is_wondering(said, reader.said.language)) and (vote := reader.tallied(words)):
        return [vote]
    has_wording = any(each.command not in (None, AS_IT_WAS) for each in passages)
    if (may_ask or (sure and passages and not has_wording)) and (
        question := reader.asked(said, alone=True, over_a_wording=has_wording)
    ):
        return [question]
    if len(passages) == 1 and not fragment(words, reader.said):
        commands = _standing([_guessed(passages[0], reader, sure=sure)], reader)
    else:
        commands = _several(said, passages, reader, sure=sure) if passages else []
    return commands or list(filter(None, [cut.interjection]))


def _several(said: Words, passages: Sequence[Passage], reader: Reader, *, sure: bool) -> list[Command]:
    """Passages that are each no clear request may be one together, or beside a question that asks nothing."""
    read = list(_without_explanations(list(_each_guessed(passages, reader)), reader))
    commands = _standing(read, reader)
    told = [each.words for each in passages if not is_question(each.words, reader.said.language)]
    is_one_thought = len(told) == len(passages) and not any(
        each.command or each.joint is Joint.CORRECTION or is_polite(each.words, reader.said.language)
        for each in passages
    )
    if commands and not (is_one_thought and len(commands) == 1):
        return commands
    for words in (said, *told) if len(told) < len(passages) else [said]:
        if found := reader.guessed(words, sure=sure):
            return [found[1]]
    return commands


def _completed(passages: list[Passage], reader: Reader) -> list[Passage]:
    """With "and Sophie three" worded as the request before it, and "Peter and" as the one after."""
    done = list(passages)
    for i, passage in enumerate(passages):
        part = in_clauses(passage.words)[0]
        mentions = not passage.command and fragment(part, reader.said)
        if not mentions or {"thing", "variant"} & {each.kind for each in mentions}:
            continue
        if i and (passage.joint is Joint.ADDITION or len(mentions) > 1):
            model = done[i - 1]
        elif passages[i + 1 :] and passages[i + 1].joint is Joint.ADDITION:
            model = done[i + 1]
        else:
            continue
        words = words_in(amended(model.words, part, reader.said) or "", reader.said.language)
        commands = _requests(words, reader, guessing=True, sure=False)
        if len(commands) == 1 and commands[0].name in _FOR_EACH:
            done[i] = Passage(words, Joint.ADDITION, commands[0])
    return done


def _each_guessed(passages: Sequence[Passage], reader: Reader) -> Iterator[Passage]:
    """A passage may reply to the question that the one before raises: "Peter wins, and Objecto next"."""
    later = reader
    for passage in passages:
        is_reply = (
            not passage.command and later.awaited != reader.awaited and passage.joint is not Joint.CORRECTION
        )
        replies = is_reply and _requests(passage.words, later, guessing=True, sure=False)
        read = replace(passage, command=replies[0]) if replies else _guessed(passage, reader, sure=False)
        later = reader.after(read.command) if read.command else later
        yield read


def _guessed(passage: Passage, reader: Reader, *, sure: bool) -> Passage:
    """By all its words, or by the clause that is most clearly a request."""
    if passage.command:
        return passage
    words = passage.words
    if is_question(words, reader.said.language) and (question := reader.asked(words)):
        return replace(passage, command=question)
    parts = (words[each.start : each.end] for each in clauses_of(words, reader.said.language))
    clauses = sorted((each for each in parts if 2 < len(each) < len(words)), key=len, reverse=True)
    main = without_reason(words, reader.said.language)
    guesses = [
        (len(main) < len(words) and reader.guessed(main, sure=False)) or reader.guessed(words, sure=sure)
    ]
    if reader.summoned and not is_question(words, reader.said.language):
        guesses += [reader.guessed(clause, sure=False) for clause in clauses[:MOST_GUESSES]]
    best = max(filter(None, guesses), key=lambda each: each[0], default=None)
    return replace(passage, command=best[1]) if best else passage


def _without_explanations(passages: Sequence[Passage], reader: Reader) -> Iterator[Passage]:
    """Talk that is not joined to a request only explains it: "pause, Peter's at the door"."""
    language = reader.said.language
    is_outright = [
        not (each.command and each.command.guessed)
        or each.joint
        or any(after.joint is Joint.ADDITION for after in passages[i + 1 : i + 2])
        or is_question(each.words, language)
        or is_polite(each.words, language)
        for i, each in enumerate(passages)
    ]
    asked = [p.command for p, outright in zip(passages, is_outright, strict=True) if outright and p.command]
    moves = [reader.move_of(command) for command in asked if command != AS_IT_WAS]
    only_asks = all(isinstance(move, m.Ask) for move in moves)
    for passage, outright in zip(passages, is_outright, strict=True):
        is_news = only_asks and passage.command and (passage.command.player or passage.command.name == "join")
        yield passage if outright or is_news or not moves else replace(passage, command=None)


def _standing(passages: Sequence[Passage], reader: Reader) -> list[Command]:
    """Without what was taken back, or said twice."""
    commands: list[Command] = []
    is_last_asked = False
    for passage in passages:
        if (
            commands
            and _takes_back(passage, commands[-1], reader)
            and (is_last_asked or passage.command == AS_IT_WAS)
        ):
            commands.pop()
        is_last_asked = passage.command not in (None, AS_IT_WAS)
        if passage.command and is_last_asked:
            _add(passage.command, passage.joint, commands, reader)
    if reader.state.turn and any(isinstance(reader.move_of(each), _OVERRULING) for each in commands):
        commands = [
            each for each in commands if each.name != "undo"
        ]  # "Go back, it was Sophie" is one request.
    if commands or not reader.summoned or all(each.command != AS_IT_WAS for each in passages):
        return [each for each in commands for _ in range(max(1, each.count) if each.name == "undo" else 1)]
    is_all_withdrawn = all(each.joint is Joint.WITHDRAWAL for each in passages if each.command)
    return [Command("never_mind") if is_all_withdrawn else AS_IT_WAS]


def _takes_back(passage: Passage, last: Command, reader: Reader) -> bool:
    """ "Peter wins. Sorry, what's the score?" takes nothing back; "What was it, the score?" does."""
    if last.name == "again" and passage.command and (last.guessed or not passage.joint):
        return last.guessed or isinstance(reader.move_of(passage.command), m.Ask)
    if passage.joint is not Joint.CORRECTION or not passage.command:
        return passage.joint is Joint.WITHDRAWAL
    return isinstance(reader.move_of(last), m.Ask) or not is_question(passage.words, reader.said.language)


def _add(command: Command, joint: Joint | None, commands: list[Command], reader: Reader) -> None:
    """Of two wordings of one request, the surer or the fuller is kept. Only "undo and undo" is done twice."""
    twin = next((each for each in commands if _is_the_same(each, command, reader)), None)
    if twin is None or (joint is Joint.ADDITION and command.name == "undo" and not command.guessed):
        commands.append(command)
    elif not command.guessed and (twin.guessed or command.player or command.name in ("vote", "count")):
        commands[commands.index(twin)] = command


def _is_the_same(one: Command, other: Command, reader: Reader) -> bool:
    first, second = reader.move_of(one), reader.move_of(other)
    if isinstance(first, m.Ask) or (one.name == other.name and one.name in _FOR_EACH):
        return first == second
    return type(first) is type(second)
