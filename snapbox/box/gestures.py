"""What people mean by a button, outside a race.

The one gesture is tap, tap, hold, let go, on one button with no other down. A child who leans,
drums or hammers does not make it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from snapbox.buttons.switch import STUCK_US, TOUCH_US, Touch
from snapbox.game.rules import MS
from snapbox.pinout import (
    CHANGE_BUTTON,
    LOWER_BUTTON,
    MENU_BUTTON,
    NEXT_BUTTON,
    PREVIOUS_BUTTON,
    TABLE_BUTTON,
)
from snapbox.screen.views import Gesture

Kind = Literal["press", "tap", "hold", "gesture", "table", "menu", "release", "previous", "lower"]

GAP_US = 600 * MS
HOLD_US = 700 * MS
GESTURE_HOLD_US = 1_500 * MS
LONGEST_GESTURE_US = 4_000 * MS
LONGEST_HOLD_US = 5_000 * MS
SLOWNESS = {"normal": 1, "slow": 2, "slower": 3}
"""How many times as long every part of a gesture may take, by the setting `players.gestures`."""
_SHORTCUTS: dict[int, Kind] = {
    MENU_BUTTON: "menu",
    NEXT_BUTTON: "tap",
    CHANGE_BUTTON: "hold",
    PREVIOUS_BUTTON: "previous",
    LOWER_BUTTON: "lower",
}


class Command(NamedTuple):
    """`press` and `release` are of any seat's button. `tap` and `hold` are a lone one coming up."""

    kind: Kind
    button: int
    held_us: int = 0
    """As long as it would have been at the normal speed of gestures."""


@dataclass(slots=True, eq=False, repr=False)
class _Run:
    """Presses of one button, close together, with no other button down."""

    button: int
    since_us: int
    is_down: bool = True
    taps: int = 0


class Gestures:
    def __init__(self) -> None:
        self.slowness = 1
        self._down_us: dict[int, int] = {}
        self._run: _Run | None = None

    def hear(self, touches: Iterable[Touch], now_us: int) -> list[Command]:
        commands = [command for touch in touches for command in self._hear(touch)]
        if run := self._run:
            patience_us = LONGEST_HOLD_US if run.is_down else GAP_US
            if self._since(run.since_us, now_us) > patience_us + TOUCH_US:
                self._run = None
        return commands

    def progress(self, now_us: int) -> Gesture | None:
        """From the second tap on: one tap is no sign of anything."""
        run = self._run
        if run is None or run.button == TABLE_BUTTON or run.taps + run.is_down < 2 or run.taps > 2:
            return None
        hold = self.held_share(now_us, GESTURE_HOLD_US) if run.taps == 2 else 0
        return Gesture(run.button, run.taps, hold)

    def held_share(self, now_us: int, of_us: int = HOLD_US) -> float:
        _, held_us = self.lone_hold(now_us) or (0, 0)
        return min(1, round(held_us / of_us, 2))

    def lone_hold(self, now_us: int) -> tuple[int, int] | None:
        """The button that went down with no other, and for how long it has been held."""
        run = self._run
        return (run.button, self._since(run.since_us, now_us)) if run and run.is_down else None

    def holds_us(self, now_us: int) -> dict[int, int]:
        return {button: self._since(at_us, now_us) for button, at_us in self._down_us.items()}

    def _since(self, since_us: int, now_us: int) -> int:
        return (now_us - since_us) // self.slowness

    def _hear(self, touch: Touch) -> Iterator[Command]:
        if touch.button in _SHORTCUTS:
            if touch.down and touch.witnessed:
                yield Command(_SHORTCUTS[touch.button], touch.button)
        elif not touch.down:
            since_us = self._down_us.pop(touch.button, None)
            if since_us is not None and touch.witnessed and touch.button != TABLE_BUTTON:
                yield Command("release", touch.button, self._since(since_us, touch.at_us))
            yield from self._release(touch)
        elif touch.witnessed:
            self._press(touch)
            if touch.button != TABLE_BUTTON:
                yield Command("press", touch.button)

    def _press(self, touch: Touch) -> None:
        run = self._run
        if any(
            self._since(since_us, touch.at_us) < STUCK_US for since_us in self._down_us.values()
        ):
            self._run = None
        elif (
            run and run.button == touch.button and self._since(run.since_us, touch.at_us) <= GAP_US
        ):
            run.since_us, run.is_down = touch.at_us, True
        else:
            self._run = _Run(touch.button, touch.at_us)
        self._down_us[touch.button] = touch.at_us

    def _release(self, touch: Touch) -> Iterator[Command]:
        run = self._run
        if run is None or run.button != touch.button or not run.is_down:
            return
        held_us, is_table = self._since(run.since_us, touch.at_us), touch.button == TABLE_BUTTON
        self._run = None
        if not touch.witnessed or held_us > LONGEST_HOLD_US:
            return
        if held_us < HOLD_US:
            self._run = _Run(run.button, touch.at_us, is_down=False, taps=run.taps + 1)
            yield Command("table" if is_table else "tap", run.button)
        else:
            yield Command("menu" if is_table else "hold", run.button, held_us)
            if run.taps == 2 and GESTURE_HOLD_US <= held_us <= LONGEST_GESTURE_US and not is_table:
                yield Command("gesture", run.button)
