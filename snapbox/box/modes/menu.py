"""A list worked with one button: a tap moves on, and a hold changes or chooses."""

from collections.abc import Sequence

from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.box.options import CHOICES, Options
from snapbox.game.rules import SEATS, SECOND
from snapbox.screen.views import Cue, MenuItem, MenuRow, MenuScene

_STAYS_US = 30 * SECOND


class Menu(Mode):
    def __init__(
        self, opening: Tick, items: Sequence[MenuItem], options: Options, opened_from: Mode
    ) -> None:
        super().__init__()
        self.opened_from = opened_from
        self._items = items
        self._options = options
        self._rows = self._read_rows()
        self._selected = 0
        self._hold = 0.0
        self._ends_us = opening.now_us + _STAYS_US
        # Whoever made the gesture works the menu, and other children's hands do not.
        owners = {button for kind, button in opening.commands if kind == "gesture"}
        self._ignored = set(SEATS) - owners if owners else set()

    def step(self, tick: Tick) -> Exit | None:
        self._hold = tick.held_share
        for kind in (kind for kind, button in tick.commands if button not in self._ignored):
            if kind == "menu":
                return "back"
            if kind == "tap":
                self._selected = (self._selected + 1) % len(self._items)
            elif kind in ("hold", "table"):
                if (item := self._items[self._selected]) not in CHOICES:
                    return item
                self._options.change(item)
                self._rows = self._read_rows()
            else:
                continue
            self._ends_us = tick.now_us + _STAYS_US
            self.cues.append(Cue("click"))
        return "idle" if tick.now_us >= self._ends_us else None

    def scene(self, now_us: int) -> MenuScene:
        return MenuScene(self._rows, self._selected, self._hold)

    def _read_rows(self) -> tuple[MenuRow, ...]:
        values = self._options.values()
        return tuple(MenuRow(item, values.get(item, "")) for item in self._items)
