"""Which family's rules a round is played by."""

from voiceref.game.kalifiko.dealt import DealtKalifiko
from voiceref.game.kalifiko.rules import Kalifiko
from voiceref.game.kto_z_kim.dealt import DealtKtoZKim
from voiceref.game.kto_z_kim.rules import KtoZKim
from voiceref.game.objecto.rules import Objecto
from voiceref.game.setup import Setup
from voiceref.game.state import State
from voiceref.game.variants import Family, Variant


def rules_for(variant: Variant, setup: Setup) -> type[State]:
    match variant.family:
        case Family.OBJECTO:
            return Objecto
        case Family.KALIFIKO:
            return DealtKalifiko if setup.hands else Kalifiko
        case Family.KTO_Z_KIM:
            return DealtKtoZKim if setup.hands else KtoZKim
