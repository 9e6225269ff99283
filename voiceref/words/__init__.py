"""Which object a phrase names, who said it, and whether two objects are the same."""

from voiceref.words.folding import fold, sound_key
from voiceref.words.judging import Index, Judgement, Reason, Verdict, judge
from voiceref.words.phrases import object_in
from voiceref.words.players import names_alike, which_player
from voiceref.words.proposals import Proposal, proposal_in
from voiceref.words.read_backs import read_back
from voiceref.words.repeats import CLEAR, Heard, Repeat, find_repeat, rememberable, warm_up
from voiceref.words.rulings import Ruling, Rulings
from voiceref.words.things import familiarity, is_thing, with_article

__all__ = [
    "CLEAR",
    "Heard",
    "Index",
    "Judgement",
    "Proposal",
    "Reason",
    "Repeat",
    "Ruling",
    "Rulings",
    "Verdict",
    "familiarity",
    "find_repeat",
    "fold",
    "is_thing",
    "judge",
    "names_alike",
    "object_in",
    "proposal_in",
    "read_back",
    "rememberable",
    "sound_key",
    "warm_up",
    "which_player",
    "with_article",
]
