"""What keyboards and gamepads share: their events carry no time, so a read is the stamp."""

from abc import abstractmethod
from collections.abc import Iterable

from snapbox.buttons.script import Script
from snapbox.buttons.source import Edge, Now, Reading, Source
from snapbox.buttons.switch import TOUCH_US
from snapbox.game.rules import MS

POLL_US = 2 * MS
_SHORTEST_PRESS_US = TOUCH_US + 10 * MS


class PolledButtons(Source):
    tie_window_us = resolution_us = POLL_US
    poll_us: int | None = POLL_US

    def __init__(self, now: Now) -> None:
        self._now = now
        self._script = Script()
        self._last: dict[int, Edge] = {}

    @abstractmethod
    def changes(self) -> Iterable[tuple[int, bool]]:
        """What has come since the last call, as (button, down)."""

    def read(self) -> Reading:
        changes = list(self.changes())
        now_us = self._now()
        for button, down in changes:
            self._plan(now_us, button, down)
        return Reading(list(self._script.take(now_us + 1)), now_us)

    def next_edge_us(self) -> int | None:
        return self._script.next_us()

    def _plan(self, now_us: int, button: int, down: bool) -> None:
        # A press and its release can come in one read, and must not pass for a spike.
        last = self._last.get(button, Edge(-_SHORTEST_PRESS_US, button, down=False))
        if down != last.down:
            self._last[button] = Edge(max(now_us, last.at_us + _SHORTEST_PRESS_US), button, down)
            self._script.add(self._last[button])
