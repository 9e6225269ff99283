"""How a speech model's download tells of its progress."""

from voiceref.download import Progress

__all__ = ["Progress"]
