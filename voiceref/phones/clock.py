"""A phone's clock, set against ours by pings, and how far its stamps are believed."""

from collections import deque
from typing import NamedTuple

from voiceref.table.race import FURTHEST_BACK_S

REMEMBERED = 100  # pings: ten seconds' worth while the buzzer is armed
RECENT = 30  # pings that say how slow the network is now
TOUCH_S = 0.05  # from the finger to the page's script


class _Ping(NamedTuple):
    least: float  # that the phone's clock can be ahead of ours
    most: float


class PhoneClock:
    """All times are seconds. A stamp is by the phone's clock, and the others are by ours."""

    def __init__(self) -> None:
        self._pings: deque[_Ping] = deque(maxlen=REMEMBERED)

    @property
    def is_settled(self) -> bool:
        return len(self._pings) >= RECENT

    def note(self, sent: float, stamp: float, returned: float) -> None:
        """The phone stamped a ping at some time between its leaving and its return."""
        self._pings.appendleft(_Ping(stamp - returned, stamp - sent))

    def times(self, stamp: float, arrived: float) -> tuple[float, float]:
        """When the phone made this stamp by its own account, and when it is believed to have."""
        made = min(stamp - self._ahead(), arrived) if self._pings else arrived
        slowest = max((ping.most - ping.least for ping in list(self._pings)[:RECENT]), default=0)
        return made, made if arrived - made <= min(slowest + TOUCH_S, FURTHEST_BACK_S) else arrived

    def _ahead(self) -> float:
        """Midway between the quickest way out and the quickest way back, which may be of different pings."""
        least, most = self._pings[0]
        for ping in self._pings:
            if ping.least > most or ping.most < least:
                break  # The phone's clock has slept or drifted since.
            least, most = max(least, ping.least), min(most, ping.most)
        return (least + most) / 2
