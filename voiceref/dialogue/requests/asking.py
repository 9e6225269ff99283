"""Which rule some words ask about, and of which game; or that they ask what the referee can't do or know."""

from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

from voiceref.dialogue.commands import Command
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.lines.rulebook import topics_of
from voiceref.dialogue.requests.clauses import is_polite, is_question, is_wondering, with_marks
from voiceref.dialogue.requests.guessing import Slots
from voiceref.dialogue.requests.mentions import NO_REQUEST, request_words
from voiceref.dialogue.requests.wordings import words_in
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.parsing.speech import Word
from voiceref.parsing.summons import summons_in

LIKELY = 0.1  # for a question
LIKELY_ERRAND = 0.25
LIKELY_UNASKED = 0.4  # for a statement or an order: "tell us about ties"
LIKELY_BY_WORDS, SURE_BY_WORDS = 0.3, 0.75  # without the sentence model
SHARED = 0.5  # of the other rules' scores, which also speak against a request
SHORT_QUESTION = 4  # words
ELSEWHERE = 0.7  # of the score of a rule that the game doesn't have


def rules_question(
    said: ParsedUtterance, words: Sequence[Word], state: State, requests: Collection[str], *, alone: bool
) -> Command | None:
    """None if the words are more like one of these requests, or like nothing.

    If they are `alone`, with no request beside them, whatever else was said is the question's background.
    """
    from voiceref.dialogue.requests import meaning  # It needs NumPy, which a typed game may never load.

    language = said.language
    views = [_View(said, each, state) for each in (_views(said, words) if alone else [words])]
    game, slots = next((view.game for view in views if view.game), ""), views[0].slots
    if slots.is_gibberish and not game:
        return None
    known = meaning.examples(language, with_questions=True)
    each = [(known or meaning.wordings(language)).scores(view.text) for view in views]
    weights = [len(view.text) for view in views]
    scores = {name: fmean([one[name] for one in each], weights) for name in each[0]}
    own = {topic: scores[meaning.RULE + topic] for topic in language.rulebook.topics}
    if game:  # "How do you play Kalifiko Minus?"
        own["about"] += max(0, scores.pop("rules"))
    here = topics_of(Phrasing(language), state, game)
    topic = max(own, key=lambda each: own[each] * (1 if each in here else ELSEWHERE))
    if is_wondering(words, language):
        return Command("rule", text=topic if own[topic] >= LIKELY else "unknown", game=game)
    rivals = [name for name in requests if name in scores and slots.fill(name) is not None]
    idle = 0 if topic == "cannot" else scores[NO_REQUEST]  # An errand is among the examples of both.
    rival, score = max([idle, *(scores[name] for name in rivals)]), own[topic]
    asks = is_question(words, language)
    if not known:
        is_likely = score >= (LIKELY_BY_WORDS if asks else SURE_BY_WORDS) and score > rival
    elif topic == "cannot" and not asks:  # Among requests alone, an errand is always like one of them.
        is_likely = score >= LIKELY_ERRAND and score > rival
    elif asks:
        is_likely = score >= LIKELY and _with_others(topic, own) > rival
    else:  # It may be a request, so it must also beat what that would be taken for.
        as_request = (meaning.examples(language) or known).scores(views[0].text)
        rival = max([rival, *(as_request[name] for name in rivals)])
        if is_polite(words, language):
            is_likely = score >= LIKELY and _with_others(topic, own) > rival
        else:
            is_likely = score >= LIKELY_UNASKED and score > rival
    return Command("rule", text=topic, game=game, confidence=score) if is_likely else None


class _View:
    """Some words as they are held against the examples."""

    def __init__(self, said: ParsedUtterance, words: Sequence[Word], state: State) -> None:
        self.game, text = _game_named(said, words)
        self.slots = Slots(said, words_in(text, said.language) or words, state)
        self.text = self.slots.masked("player", "name")


def _views(said: ParsedUtterance, words: Sequence[Word]) -> list[Sequence[Word]]:
    """The words; and if they are a question, also all that was said, or else their last sentence."""
    language, summons = said.language, summons_in(said.words, said.language)
    if not (is_question(words, language) or is_polite(words, language)):
        return [words]
    everything = words_in(summons.parts[-1].strip(" ,"), language) if summons and summons.parts else words
    last = words[max((i for i, word in enumerate(words) if word.opens_sentence), default=0) :]
    other = everything if len(everything) > len(words) else last
    return [words, other] if len(words) != len(other) > 2 else [words]


def _with_others(topic: str, scores: Mapping[str, float]) -> float:
    """Words that are a little like many rules are still a question about the rules."""
    return scores[topic] + SHARED * max(0, sum(scores.values()) - scores[topic])


def _game_named(said: ParsedUtterance, words: Sequence[Word]) -> tuple[str, str]:
    """The game, if any, and the text: without "in Kalifiko", or with the game called as in the examples."""
    language, matcher, text = said.language, said.matcher(words), with_marks(words)
    book, variants = language.rulebook, language.heard.variants
    names = {game: (*variants.get(game, ()), *book.games.get(game, ())) for game in (*variants, *book.games)}
    found = [
        (match.score, start, end, match.meaning)
        for start, word in enumerate(words)
        if word.spelt not in language.heard.padding
        for end, match in matcher.openings(names, start).items()
        if not _is_ordinary(words[start:end], language)
        or (match.score >= end - start and _may_be_a_title(words, start, end, language))
    ]
    if not found:
        return "", text
    _, start, end, game = max(found)
    first = start
    while first and words[first - 1].spelt in book.within:
        first -= 1
    before, after = words[first].start - words[0].start, words[end - 1].end - words[0].start
    filler = language.requests.fillers["variant"][0] if first == start else ""
    return game, f"{text[:before]}{filler}{text[after:]}".strip(" ,")


def _may_be_a_title(words: Sequence[Word], start: int, end: int, language: Language) -> bool:
    """Of words that have another use: "What's Minus?" names a game, and "Can I go into minus?" does not."""
    word = words[start]
    is_led_in = start > 0 and words[start - 1].spelt in language.rulebook.within
    is_short = len(words) <= SHORT_QUESTION
    return end - start > 1 or is_short or is_led_in or word.source[word.start].isupper()


def _is_ordinary(words: Sequence[Word], language: Language) -> bool:
    """ "L'objet" only sounds like Objecto."""
    return all(word.spelt in request_words(language) or language.look_up(word.spelt) for word in words)
