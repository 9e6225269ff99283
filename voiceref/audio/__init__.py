"""Devices and files, the bell, speech segments and playback."""

ONE_RING_S = 1.5  # Strikes this soon after the first are the same ring.
