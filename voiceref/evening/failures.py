"""Saying why a library would not load."""

import sys
import traceback


def import_failure(error: Exception) -> str | None:
    """The cause and the cure, or None if `error` did not come from importing something."""
    # A library that loads its DLLs by hand raises OSError instead.
    importing = any(frame.name == "<module>" for frame in traceback.extract_tb(error.__traceback__))
    if not (isinstance(error, ImportError) or (importing and isinstance(error, OSError))):
        return None
    cure = "Install voiceref again, in a new virtual environment."
    if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
        cure = "Install Microsoft's Visual C++ Redistributable (x64), then start voiceref again."
    return f"A library that voiceref needs won't load ({' '.join(str(error).split())}). {cure}"
