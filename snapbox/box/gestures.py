"""What people mean by a button, outside a race.

The one gesture is tap, tap, hold, let go, on one button with no other down. A child who leans,
drums or hammers does not make it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from snapbox.buttons.switch import STUCK_US, TOUCH_US, Touch
from snapbox.game.rules import MS
from snapbox.pinout import CHANGE_BUTTON, MENU_BUTTON, NEXT_BUTTON, TABLE_BUTTON
from snapbox.screen.views import Gesture

Kind = Literal["press", "tap", "hold", "gesture", "table", "menu"]

GAP_US = 600 * MS
HOLD_US = 700 * MS
GESTURE_HOLD_US = 1_500 * MS
LONGEST_HOLD_US = 4_000 * MS
_SHORTCUTS: dict[int, Kind] = {MENU_BUTTON: "menu", NEXT_BUTTON: "tap", CHANGE_BUTTON: "hold"}


class Command(NamedTuple):
    """`press` is any seat's button going down. `tap` and `hold` are a lone button coming up."""

    kind: Kind
    button: int


@dataclass(slots=True)
class _Run:
    """Presses of one button, close together, with no other button down."""

    button: int
    since_us: int
    is_down: bool = True
    taps: int = 0


class Gestures:
    def __init__(self) -> None:
        self._down_us: dict[int, int] = {}
        self._run: _Run | None = None

    def hear(self, touches: Iterable[Touch], now_us: int) -> list[Command]:
        commands = [command for touch in touches for command in self._hear(touch)]
        if run := self._run:
            patience_us = LONGEST_HOLD_US if run.is_down else GAP_US
            if now_us - run.since_us > patience_us + TOUCH_US:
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
        run = self._run
        return min(1, round((now_us - run.since_us) / of_us, 2)) if run and run.is_down else 0

    def _hear(self, touch: Touch) -> Iterator[Command]:
        if touch.button in _SHORTCUTS:
            if touch.down and touch.witnessed:
                yield Command(_SHORTCUTS[touch.button], touch.button)
        elif not touch.down:
            self._down_us.pop(touch.button, None)
            yield from self._release(touch)
        elif touch.witnessed:
            self._press(touch)
            if touch.button != TABLE_BUTTON:
                yield Command("press", touch.button)

    def _press(self, touch: Touch) -> None:
        run = self._run
        if any(touch.at_us - since_us < STUCK_US for since_us in self._down_us.values()):
            self._run = None
        elif run and run.button == touch.button and touch.at_us - run.since_us <= GAP_US:
            run.since_us, run.is_down = touch.at_us, True
        else:
            self._run = _Run(touch.button, touch.at_us)
        self._down_us[touch.button] = touch.at_us

    def _release(self, touch: Touch) -> Iterator[Command]:
        run = self._run
        if run is None or run.button != touch.button or not run.is_down:
            return
        held_us, is_table = touch.at_us - run.since_us, touch.button == TABLE_BUTTON
        self._run = None
        if not touch.witnessed or held_us > LONGEST_HOLD_US:
            return
        if held_us < HOLD_US:
            self._run = _Run(run.button, touch.at_us, is_down=False, taps=run.taps + 1)
            yield Command("table" if is_table else "tap", run.button)
        else:
            yield Command("menu" if is_table else "hold", run.button)
            if run.taps == 2 and held_us >= GESTURE_HOLD_US and not is_table:
                yield Command("gesture", run.button)
