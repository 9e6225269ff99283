"""The marks by which talk, or a card that is read aloud, differs from an object."""

from collections.abc import Sequence
from functools import cache

from voiceref.cards import builtin
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.languages import Language, Words
from voiceref.languages.lexicon import Role
from voiceref.parsing.speech import Word, as_written, in_clauses, words_of

LONGEST_CARD, TERSE = 9, 4  # words


def is_call_or_cry(said: ParsedUtterance) -> bool:
    """Whether the thing is someone being called ("Mummy") or an oath ("Oh sugar!"). "A mummy" is neither."""
    language, (before, name) = said.language, _around_thing(said)
    if language.grammar.indefinite_articles.occurs_in(before):
        return False
    is_called = not (language.talk.callings | language.dodges.fond).without_opening(name)
    is_cry = bool(language.talk.exclaiming.closing(before))
    is_clause = name[0] in language.talk.personal | language.talk.denials
    return is_called or is_cry or (is_clause and not language.is_listed(" ".join(name)))


def is_remark(said: ParsedUtterance) -> bool:
    """Whether it tells of the people at the table and their things: "I've got a cold", "nice hat"."""
    language, (before, name) = said.language, _around_thing(said)
    if said.form == "bare":
        is_praise = name[0] in language.grammar.praise and not language.grammar.articles.closing(before)
        return is_praise and not language.is_known_thing(" ".join(name))
    if language.talk.having.occurs_in(before):
        return True
    around, sentences = language.around, language.sentences
    stalling = around.fillers | around.gropings | around.musings | around.second_thoughts | around.tails
    offering = around.lead_ins | sentences.openings | sentences.likings | sentences.uses
    clauses = (_spelt(said, clause) for clause in in_clauses(said.words) if not said.is_shout(clause))
    return any(language.talk.personal.occurs_in((stalling | offering).removed_from(c)) for c in clauses)


def stands_alone(said: ParsedUtterance) -> bool:
    """Whether the thing ends the utterance, in a clause with no lead-in."""
    language, last = said.language, _spelt(said, in_clauses(said.words)[-1])
    rest = (language.around.fillers | language.around.tails | language.grammar.articles).removed_from(last)
    return said.thing is not None and " ".join(rest) == said.thing.name


def is_said_to_someone(said: ParsedUtterance) -> bool:
    """Whether the name in it is a listener's: "Peter, your phone", "Tea, Mum?"."""
    if said.language.talk.yours.occurs_in(_around_thing(said)[0]):
        return True
    if not said.player or said.opens_with_name:
        return False
    is_kin = said.language.spelling(said.player) in said.language.talk.callings
    return is_kin and said.form == "question"


def is_name_and_thing(said: ParsedUtterance) -> bool:
    """Whether it is an answer and nothing else: "Anna, a knife", but not "Anna, the door" or "Anna, tea?"."""
    if not (said.player and said.thing and said.names_a_thing) or said.form != "bare" or "?" in said.text:
        return False
    language = said.language
    idle = language.around.hesitations | language.grammar.indefinite_articles
    words = idle.removed_from(_spelt(said, said.words))
    wanted = idle.removed_from(tuple(language.spelling(f"{said.player} {said.thing.name}").split()))
    return len(words) == len(wanted) and not (is_call_or_cry(said) or is_said_to_someone(said) or said.card)


def reads_like_a_card(text: str, language: Language) -> bool:
    """Whether it says something of an object, as any printed card does: "Flies", "Made of wood"."""
    clauses = [tuple(word.spelt for word in clause) for clause in in_clauses(words_of(text, language))]
    idle = language.around.hesitations | language.around.fillers | language.talk.no_objects
    said = [
        clause for clause in clauses if idle.without_opening(clause) or clause in language.dodges.descriptions
    ]
    if len(said) != 1 or len(said[0]) > LONGEST_CARD or language.talk.personal.occurs_in(said[0]):
        return False
    words = said[0]
    while not (opening := (language.cards.openings | language.sentences.verbs).opening(words)):
        if not (filler := (language.around.hesitations | language.around.fillers).opening(words)):
            break
        words = words[filler:]
    if opening:
        return len(words) > opening
    if not words or words[0] in language.grammar.sentence_words | language.dodges.numbers:
        return False
    return (
        words in language.dodges.materials or _opens_with_verb(words, language) or _describes(words, language)
    )


def holds_a_card(said: ParsedUtterance) -> bool:
    """Whether it may be cards that are read aloud: a part of it reads like one, or it joins two."""
    parts = (as_written(clause) for clause in in_clauses(said.words))
    joined = said.language.grammar.conjunctions.occurs_in([word.spelt for word in said.words])
    return joined or any(reads_like_a_card(part, said.language) for part in parts)


def is_a_built_in_card(text: str, language: Language) -> bool:
    return language.spelling(text) in _built_in_cards(language)


@cache
def _built_in_cards(language: Language) -> frozenset[str]:
    return frozenset(language.spelling(card.text) for card in builtin.deck("qualifiers", language))


def is_terse(text: str, language: Language) -> bool:
    """Whether it is a few words about nobody, as a misheard or unusual card would be."""
    words = language.spelling(text).split()
    return len(words) <= TERSE and not language.talk.personal.occurs_in(words)


def is_a_lone_verb(said: ParsedUtterance) -> bool:
    """As "Flies" is, which is likelier a card than some insects."""
    words = _spelt(said, said.words)
    return len(words) == 1 and _opens_with_verb(words, said.language)


def breaks_off(card: str, language: Language) -> bool:
    """Whether more of the card may follow: "Bigger than"."""
    more = (
        language.cards.unfinished
        | language.cards.openings
        | language.grammar.links
        | language.grammar.articles
    )
    return bool(more.closing(language.spelling(card).split()))


def _opens_with_verb(words: Words, language: Language) -> bool:
    """A word alone must be chiefly a verb. With more after it, it need only be one."""
    entry = language.look_up(words[0])
    roles = entry.roles if entry else ""
    is_verb = Role.VERB in (roles if words[1:] else roles[:1]) and language.cards.verb_endings.search(
        words[0]
    )
    return bool(is_verb) or words[0] in language.sentences.finite_actions


def _describes(words: Words, language: Language) -> bool:
    """As "heavy" and "bigger than a bus" do, and "red bus" does not."""
    entry = language.look_up(words[0])
    is_adjective = entry is not None and Role.ADJECTIVE in entry.roles
    goes_on = language.grammar.links | language.grammar.conjunctions | language.cards.unfinished
    is_alone = len(words) == 1 or bool(goes_on.opening(words[1:]))
    return is_alone and (is_adjective or words[0] in language.dodges.descriptions)


def _around_thing(said: ParsedUtterance) -> tuple[Words, Words]:
    """The words that lead up to the thing in its clause, and the thing's own."""
    assert said.thing
    name = tuple(said.thing.name.split())
    for clause in in_clauses(said.words):
        words = _spelt(said, clause)
        for i, word in enumerate(words):
            if said.language.dictionary_form(word) == said.language.dictionary_form(name[0]):
                return words[:i], words[i : i + len(name)]
    return (), name


def _spelt(said: ParsedUtterance, words: Sequence[Word]) -> Words:
    """As the word lists spell them, which keep a contraction whole."""
    return tuple(said.language.spelling(as_written(words)).split())
