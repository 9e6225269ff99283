"""The shapes of the sections of words.toml. en/words.toml says what each list is for."""

import re

from voiceref.languages.phrases import Adjectives, Phrases, Rewrites
from voiceref.languages.wording import Shape


class AroundWords(Shape, frozen=True):
    continuations: Phrases
    conclusions: Phrases
    hesitations: Phrases
    gropings: Phrases
    placeholders: Phrases
    fillers: Phrases
    lead_ins: Phrases
    musings: Phrases
    musing_words: Phrases
    tails: Phrases
    frame_openings: Phrases
    frame_closings: Phrases
    corrections: Phrases
    withdrawals: Phrases
    denials: Phrases
    asides: Phrases

    @property
    def second_thoughts(self) -> Phrases:
        return self.corrections | self.withdrawals


class GlossWords(Shape, frozen=True):
    meanings: Phrases
    openings: Phrases
    anywhere: Phrases


class SentenceWords(Shape, frozen=True):
    openings: Phrases
    likings: Phrases
    endings: Phrases
    uses: Phrases
    verbs: Phrases
    actions: Phrases
    finite_actions: Phrases
    here_and_now: Phrases
    company: Phrases


class NameWords(Shape, frozen=True):
    before: Phrases
    after: Phrases
    sounds: Rewrites
    cases: Rewrites = Rewrites()


class GrammarWords(Shape, frozen=True):
    articles: Phrases
    indefinite_articles: Phrases
    generic_articles: Phrases
    epithet_articles: Phrases
    determiners: Phrases
    unique: Phrases
    links: Phrases
    conjunctions: Phrases
    genitives: Phrases
    particles: Phrases
    sentence_words: Phrases
    praise: Adjectives
    before_nouns: Adjectives = Adjectives()
    counted: Phrases = Phrases()
    reflexives: Phrases = Phrases()
    masculine: Phrases = Phrases()
    feminine: Phrases = Phrases()
    compounding_verbs: Phrases = Phrases()


class TalkWords(Shape, frozen=True):
    invented: Phrases
    shouts: Phrases
    remarks: Phrases
    shouted_things: Phrases
    emphasis: Phrases
    orders: Phrases
    callings: Phrases
    exclaiming: Phrases
    personal: Phrases
    denials: Phrases
    having: Phrases
    yours: Phrases
    swearing: Adjectives
    cries: re.Pattern[str]

    @property
    def no_objects(self) -> Phrases:
        return self.shouts | self.remarks


class CardWords(Shape, frozen=True):
    openings: Phrases
    unfinished: Phrases
    verb_endings: re.Pattern[str]


class DodgeWords(Shape, frozen=True):
    colours: Adjectives
    sizes: Adjectives
    states: Adjectives
    materials: Adjectives
    fond: Adjectives
    after_opinions: Phrases
    technical: Phrases
    untechnical: Phrases
    owners: Phrases
    numbers: Phrases
    own_plurals: Phrases
    units: Phrases
    describers: Phrases
    amounts: Phrases
    flavoured: Phrases
    grown: Phrases
    varied: Phrases
    tints: Phrases
    tinted: Phrases
    stuffs: Phrases
    joiners: Phrases
    plain: Phrases
    classifiers: Phrases
    helpings: Phrases

    @property
    def descriptions(self) -> Phrases:
        return self.colours | self.sizes | self.states


class Writing(Shape, frozen=True):
    code_pages: tuple[str, ...]
    number_locale: str
    sample: str
    titles: Phrases
    signs: Rewrites
    written: Rewrites
    possessive: Rewrites
    shorthand: Rewrites
    regional: Rewrites
    participle: re.Pattern[str]
