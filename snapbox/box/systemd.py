"""What the box says to systemd: how it is doing, by sd_notify(3), and that it wants to be off.

To shut down with no privilege it only makes a file, for which `snapbox-poweroff.path` watches.
"""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from snapbox.errors import SnapboxError

SHOWING = "The game is on the screen"
_BEAT_SECONDS = 1.0
_PATIENCE_US = 90_000_000
"""How much longer systemd is asked to wait for the first frame, each time."""
_REQUEST = "SNAPBOX_POWEROFF_FILE"
"""The variable in which the kiosk's unit names that file."""


class Supervisor:
    """Does nothing outside a systemd unit. No method blocks or raises."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        self._next_beat = clock()

    def ready(self) -> None:
        """A frame is on the screen. From now on the watchdog expects `alive`."""
        self._send("READY=1", f"STATUS={SHOWING}")

    def alive(self) -> None:
        """Feed the watchdog. Cheap enough for every pass of the loop."""
        if self._address and (now := self._clock()) >= self._next_beat:
            self._next_beat = now + _BEAT_SECONDS
            self._send("WATCHDOG=1")

    def waiting(self, reason: str) -> None:
        """Say why there is no game, for `systemctl status`. Repeat it as long as the wait lasts."""
        one_line = " ".join(reason.split())
        # This also holds off a watchdog that is running. Feeding it would start one that is not,
        # and a cold start can take longer than it allows.
        self._send(f"STATUS={one_line}", f"EXTEND_TIMEOUT_USEC={_PATIENCE_US}")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, *fields: str) -> None:
        if not self._address:
            return
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            sender.sendto("\n".join(fields).encode(errors="replace"), self._address)


def can_shut_down() -> bool:
    return bool(os.environ.get(_REQUEST))


def shut_down() -> None:
    """Ask for the power to go off, if `can_shut_down`. SIGTERM follows in a moment."""
    try:
        Path(os.environ[_REQUEST]).touch()
    except OSError as error:
        cause = f"The box cannot ask to be shut down: {error.strerror}"
        raise SnapboxError(cause, "Run `sudo poweroff` over SSH") from error
