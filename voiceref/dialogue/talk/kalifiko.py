"""What the table's words mean in Kalifiko, and what the app offers as speaker."""

from dataclasses import dataclass, replace

from voiceref.dialogue.speaker import AppSpeaker
from voiceref.dialogue.talk import chatter
from voiceref.dialogue.talk.base import MISHEARD, Talk
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game.kalifiko.objects import corrects_guess, is_just_named, takes_objects
from voiceref.game.kalifiko.state import RoundState
from voiceref.game.proposal import Evidence, Novelty, Proposal
from voiceref.game.records import Phase
from voiceref.languages import Language
from voiceref.parsing.speech import as_written, in_clauses

# What is heard worse is a scrap of talk. Much talk sounds a little like a lead-in and a thing.
FAINTEST_BARE, FAINTEST_OFFERED = 0.3, 0.5
LONGEST_CALL = 4  # words of a card that the app doesn't know, after a name that is the ring
_BY_MEANING = ("synonym", "ruling", "kind", "close_meaning", "other_meaning")


@dataclass(frozen=True)
class KalifikoTalk(Talk):
    state: RoundState

    def understand(self, said: ParsedUtterance) -> m.Move | None:
        state = self.state
        if state.ring and not said.framed:
            card, player = said.qualifier()
            if not card:
                return m.Claim(player) if player else None
            return m.Qualify(card, player, is_card=_is_card(state, said, card))
        if not takes_objects(state):
            return None
        if not said.framed and (card := _card_read(state, said)):
            return m.ShowCard(card)
        proposal = (said.framed or said).proposal(state.named)
        if proposal is None or (proposal.object == state.deal.object and said.is_worded_as("restating")):
            return m.Murmur()
        return m.Answer(proposal) if said.framed else _unframed(state, said, proposal)

    def rings(self, said: ParsedUtterance) -> bool:
        card, player = said.qualifier()
        is_open = self.state.phase is Phase.OPEN or self.state.attention.held is not None
        if not is_open or not player or said.framed or said.form == "question":
            return False
        return not card or (len(card.split()) <= LONGEST_CALL and said.form != "sentence") or bool(said.card)

    def is_a_play(self, said: ParsedUtterance) -> bool:
        """A known card is. So is what follows a comma, unless it is the speaker's or opens as a thing."""
        card, player = said.qualifier()
        if self.state.phase is not Phase.OPEN or not (card and player) or said.framed:
            return False
        is_speaker = self.state.role(player) == "speaker"
        is_a_thing = said.language.grammar.articles.opening(card.casefold().replace("'", "' ").split())
        return bool(said.card) or (len(in_clauses(said.words)) > 1 and not (is_speaker or is_a_thing))

    def was_first(self, player: str, own: ParsedUtterance | None) -> m.Move:
        return m.Claim(player) if self.state.ring else m.ThatWas(player)

    def written(self, said: ParsedUtterance, player: str | None) -> m.Move | None:
        if self.state.ring:
            return m.Qualify(said.card or said.text, player) if said.text else None
        proposal = said.proposal(self.state.named)
        return m.Answer(replace(proposal, player=player or proposal.player), late=True) if proposal else None

    def corrected(self, said: ParsedUtterance, player: str | None) -> m.Move | None:
        """A correction of the qualifier or of the object, whichever it is nearer to."""
        state = self.state
        if state.attention.held and said.names_a_thing and not state.ring:
            return self.written(said, player)
        if state.qualifier and (said.card or not state.turn or not said.names_a_thing):
            return m.ShowCard(said.card or said.text)
        if state.qualifier and state.turn:
            to_beat = max(MISHEARD, said.likeness(state.turn.proposal.object))
            if said.likeness(state.qualifier.text, by_object=False) >= to_beat:
                return m.ShowCard(said.text)
        return self._correction(None if corrects_guess(state) else state.turn, said, player)

    def draw(self, speaker: AppSpeaker) -> m.Draw:
        """An object; in Plus and Minus, after turning over a card if none governs yet."""
        state = self.state
        if not state.variant.governed or state.governing:
            return m.Draw(object=next(iter(self.examples(speaker)), None))
        turned = speaker.cards(state)
        return replace(turned, object=next(iter(speaker.suggestions(state, turned.cards)), None))

    def examples(self, speaker: AppSpeaker) -> list[str]:
        state = self.state
        if state.variant.governed and not state.governing:
            return []  # Any object might break a card that nobody has read out.
        return speaker.suggestions(state, state.shown.cards)


def _is_card(state: RoundState, said: ParsedUtterance, text: str) -> bool:
    """Whether what followed a ring is a card. The less has shown play, the more it must sound like one."""
    attention, language = state.attention, said.language
    if said.is_addressed or chatter.is_a_built_in_card(text, language):
        return True
    if "?" in said.text or not (attention.is_playing or attention.held):
        return False
    return chatter.reads_like_a_card(text, language) or (
        attention.is_sure and chatter.is_terse(text, language)
    )


def _card_read(state: RoundState, said: ParsedUtterance) -> str | None:
    """The card that was turned over in Plus and Minus, or the whole of one that was read in two breaths."""
    if half := _first_half(state, said.language):
        whole = said.referee.speaker.card_heard(f"{half} {said.text}")
        return whole if whole != half else None
    if not _awaits_card(state) or said.form == "question":
        return None
    if said.card and not said.names_a_thing:
        return said.card
    return (said.card or as_written(said.words)) if chatter.is_a_lone_verb(said) else None


def _awaits_card(state: RoundState) -> bool:
    is_first = state.variant.governed and state.phase is Phase.NAMING and not state.governing
    return is_first and state.attention.is_playing


def _first_half(state: RoundState, language: Language) -> str | None:
    """The qualifier, if it is the last thing that was said and it broke off."""
    if not (state.qualifier and state.attention.is_after_qualifier) or state.has_hands:
        return None
    return state.qualifier.text if chatter.breaks_off(state.qualifier.text, language) else None


def _unframed(state: RoundState, said: ParsedUtterance, proposal: Proposal) -> m.Move:
    """Just a thing is the speaker's object, if one is due or the open one has had its first seconds."""
    attention, is_due = state.attention, state.phase in (Phase.NAMING, Phase.WON)
    is_a_thing = said.form == "bare" or (said.form == "offered" and (is_due or chatter.stands_alone(said)))
    faintest = FAINTEST_BARE if said.form == "bare" else FAINTEST_OFFERED
    if not (is_a_thing and said.names_a_thing and proposal.confidence >= faintest):
        return m.Murmur()
    speaker = state.next_speaker
    is_anothers = speaker is not None and said.voice not in (None, speaker)
    if _is_echo(state, proposal) or (not is_due and (is_just_named(state) or is_anothers)):
        return m.Murmur()

    is_cued = is_due and attention.is_playing and attention.cue > 0
    overheard = replace(proposal, evidence=Evidence.OVERHEARD)
    held = m.Murmur(None if state.has_hands else overheard)
    if said.form == "offered" and not is_due:  # "Nobody? Right, a tent"
        return m.Murmur() if chatter.is_remark(said) or chatter.is_call_or_cry(said) else held
    if not said.is_addressed:
        if _may_be_no_object(state, said):
            return held if is_cued else m.Murmur()
        is_remark = chatter.is_remark(said)
        if is_remark and not attention.is_playing:
            return m.Murmur()
        # Phones can only play on a listed object, so with hands a new one can't be held back.
        if (is_remark or not attention.is_playing) and not state.has_hands:
            return held

    likeness = proposal.likeness
    is_whole_turn = said.form == "bare" and not is_anothers
    is_last_again = likeness is not None and likeness.earlier == state.deal.object
    if is_whole_turn and not is_last_again and (is_cued or (said.is_addressed and (is_due or not likeness))):
        return m.Answer(replace(proposal, evidence=Evidence.TOLD if said.is_addressed else Evidence.ON_CUE))
    if not likeness:
        return m.Answer(overheard)
    if not (attention.is_sure or is_cued or said.is_addressed):
        return held  # A question would invite a stray "yes".
    if proposal.novelty is Novelty.DOUBTFUL and likeness.reason in _BY_MEANING:
        return m.Answer(overheard)
    return m.Murmur() if proposal.object in state.asked else m.Guess(overheard)


def _may_be_no_object(state: RoundState, said: ParsedUtterance) -> bool:
    """Whether it may as well be a call, a cry, a card, or the rest of a card."""
    language = said.language
    if chatter.is_call_or_cry(said) or _first_half(state, language):
        return True
    if chatter.is_a_built_in_card(said.text, language):
        return True
    if chatter.reads_like_a_card(said.text, language) and (
        said.card if said.words[1:] else _awaits_card(state)
    ):
        return True
    return chatter.is_a_lone_verb(said) and not language.is_listed(language.spelling(said.text))


def _is_echo(state: RoundState, proposal: Proposal) -> bool:
    """Whether it is the latest object said over, be that listed or just called a repeat."""
    last, likeness = state.turn and state.turn.proposal, proposal.likeness
    latest = {state.deal.object, last and last.object}
    if last and last.likeness and last.novelty is Novelty.REPEAT:
        latest.add(last.likeness.earlier)
    is_alike = likeness is not None and likeness.earlier in latest and likeness.reason not in _BY_MEANING
    return proposal.object in latest or is_alike
