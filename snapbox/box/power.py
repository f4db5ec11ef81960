"""Shutting the box down from its menu, with no privilege.

The game only makes a file. `snapbox-poweroff.path` watches for it, and systemd does the rest.
"""

import os
from pathlib import Path

from snapbox.errors import SnapboxError

_REQUEST = "SNAPBOX_POWEROFF_FILE"
"""The variable in which the kiosk's unit names that file."""


def can_shut_down() -> bool:
    return bool(os.environ.get(_REQUEST))


def shut_down() -> None:
    """Ask for the power to go off, if `can_shut_down`. SIGTERM follows in a moment."""
    try:
        Path(os.environ[_REQUEST]).touch()
    except OSError as error:
        cause = f"The box cannot ask to be shut down: {error.strerror}"
        raise SnapboxError(cause, "Run `sudo poweroff` over SSH") from error
