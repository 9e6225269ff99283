"""Which rule some words ask about, and of which game; or that they ask what the referee can't do or know."""

from collections.abc import Collection, Mapping, Sequence

from voiceref.dialogue.commands import Command
from voiceref.dialogue.lines.rulebook import has_rule
from voiceref.dialogue.requests.clauses import is_polite, is_question, with_marks
from voiceref.dialogue.requests.guessing import Slots
from voiceref.dialogue.requests.mentions import NO_REQUEST, request_words
from voiceref.dialogue.requests.wordings import words_in
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game.state import State
from voiceref.languages import Language
from voiceref.parsing.speech import Word

LIKELY = 0.1  # for a question
LIKELY_UNASKED = 0.4  # for a statement or an order: "tell us about ties"
LIKELY_BY_WORDS, SURE_BY_WORDS = 0.3, 0.75  # without the sentence model
SHARED = 0.5  # of the other rules' scores, which also speak against a request
ELSEWHERE = 0.7  # of the score of a rule that the game doesn't have


def rules_question(
    said: ParsedUtterance, words: Sequence[Word], state: State, requests: Collection[str]
) -> Command | None:
    """None if the words are more like one of these requests, or like nothing."""
    from voiceref.dialogue.requests import meaning  # It needs NumPy, which a typed game may never load.

    language = said.language
    game, text = _game_named(said, words)
    slots = Slots(said, words_in(text, language) or words, state)
    if slots.is_gibberish and not game:
        return None
    text, known = slots.masked("player", "name"), meaning.examples(language, with_questions=True)
    scores = (known or meaning.wordings(language)).scores(text)
    own = {topic: scores[meaning.RULE + topic] for topic in language.rulebook.topics}
    if game:  # "How do you play Kalifiko Minus?"
        own["about"] += max(0, scores.pop("rules"))
    lacking = {name for name, rule in language.rulebook.topics.items() if not has_rule(rule, state, game)}
    topic = max(own, key=lambda each: own[each] * (ELSEWHERE if each in lacking else 1))
    rivals = [NO_REQUEST, *(name for name in requests if name in scores and slots.fill(name) is not None)]
    rival, score = max(scores[name] for name in rivals), own[topic]
    asks = is_question(words, language)
    if not known:
        is_likely = score >= (LIKELY_BY_WORDS if asks else SURE_BY_WORDS) and score > rival
    elif asks:
        is_likely = score >= LIKELY and _with_others(topic, own) > rival
    else:  # It may be a request, so it must also beat what that would be taken for.
        as_request = (meaning.examples(language) or known).scores(text)
        rival = max([rival, *(as_request[name] for name in rivals[1:])])
        if is_polite(words, language):
            is_likely = score >= LIKELY and _with_others(topic, own) > rival
        else:
            is_likely = score >= (LIKELY if topic == "cannot" else LIKELY_UNASKED) and score > rival
    return Command("rule", text=topic, game=game) if is_likely else None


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
        if match.score >= end - start or not _is_ordinary(words[start:end], language)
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


def _is_ordinary(words: Sequence[Word], language: Language) -> bool:
    """ "L'objet" only sounds like Objecto."""
    return all(word.spelt in request_words(language) or language.look_up(word.spelt) for word in words)
