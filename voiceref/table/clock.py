"""The table's time. It is the ear's, so that live, recorded and typed play run alike."""

from voiceref.table.hearing import Hearing


class Clock:
    def __init__(self, ear: Hearing) -> None:
        self._ear = ear
        self.t = 0.0  # of what is being handled, which lags behind `now`
        self._waiting_since = 0.0

    @property
    def now(self) -> float:
        return self._ear.now

    def reach(self, t: float | None = None) -> None:
        """Move on to this time, or to now; never back."""
        self.t = max(self.t, self.now if t is None else t)

    def restart(self) -> None:
        """Begin a new wait, at the time of what is being handled."""
        self._waiting_since = self.t

    def hold(self) -> None:
        """Give the table its full time again, from now."""
        self._waiting_since = max(self._waiting_since, self.now)

    def end_of(self, wait_s: float) -> float:
        return self._waiting_since + wait_s
