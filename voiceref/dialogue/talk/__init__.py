"""What the table's words mean in each family of game, and what the app offers as speaker."""

from voiceref.dialogue.talk.base import Talk
from voiceref.dialogue.talk.kalifiko import KalifikoTalk
from voiceref.dialogue.talk.kto_z_kim import KtoZKimTalk
from voiceref.dialogue.talk.objecto import ObjectoTalk
from voiceref.game.kalifiko.rules import Kalifiko
from voiceref.game.kto_z_kim.rules import KtoZKim
from voiceref.game.objecto.rules import Objecto
from voiceref.game.state import State


def talk_of(state: State) -> Talk:
    match state:
        case Objecto():
            return ObjectoTalk(state)
        case Kalifiko():
            return KalifikoTalk(state)
        case KtoZKim():
            return KtoZKimTalk(state)
    return Talk(state)
