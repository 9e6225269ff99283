"""The arguments are the game, so in Kto z Kim? only commands mean anything."""

from voiceref.dialogue.talk.base import Talk
from voiceref.game.kto_z_kim.state import Discard


class KtoZKimTalk(Talk):
    def is_out(self, player: str) -> Discard:
        return Discard(player)
