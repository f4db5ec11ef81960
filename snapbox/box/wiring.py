"""Changes which pin, key or pad belongs to which seat, while the box runs."""

import logging
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from snapbox.box.preferences import Preferences
from snapbox.buttons.panel import Panel
from snapbox.buttons.source import Source
from snapbox.errors import SnapboxError
from snapbox.store.loading import with_values
from snapbox.store.settings import Settings

log = logging.getLogger(__name__)

# Where each input's buttons and lamps are listed in the settings.
_LISTS = {
    "gpio": ("pins.buttons", "pins.lamps"),
    "mock": ("pins.buttons", "pins.lamps"),
    "pico": ("pico.buttons", "pico.lamps"),
    "gamepad": ("gamepad.buttons", None),
    "keyboard": ("keys.seats", None),
}


class Wiring:
    def __init__(
        self,
        preferences: Preferences,
        panel: Panel,
        open_buttons: Callable[[Settings], Source],
        most_seats: int,
    ) -> None:
        """`most_seats` is what the settings file says, which an earlier run may have cut down."""
        self._preferences = preferences
        self._panel = panel
        self._open_buttons = open_buttons
        self._most_seats = most_seats

    def open_all(self) -> tuple[int, int]:
        """Listen to every button that might be there. Returns how many, and how many lamps."""
        settings = self._preferences.settings
        try:
            settings = with_values(settings, {"seats": max(settings.seats, self._most_seats)})
        except SnapboxError as error:
            log.warning("The wizard listens to %d seats only. %s", settings.seats, error)
        self._reopen(settings)
        _, lamps_key = _LISTS[self._panel.main.name]
        return settings.seats, len(
            attrgetter(lamps_key)(settings)[: settings.seats] if lamps_key else ()
        )

    def save(self, buttons: Sequence[int], lamps: Mapping[int, int]) -> bool:
        """`buttons` has each seat's old number, and `lamps` the old number of each seat's lamp."""
        settings = self._preferences.settings
        buttons_key, lamps_key = _LISTS[self._panel.main.name]
        values: dict[str, object] = {
            "seats": len(buttons),
            "bots": min(settings.bots, len(buttons) - 1),
        }
        for key, found in ((buttons_key, dict(enumerate(buttons, 1))), (lamps_key, lamps)):
            if key:
                values[key] = _reordered(attrgetter(key)(settings), found)
        saved = self._preferences.choose(values)
        self.restore()
        return saved

    def restore(self) -> None:
        self._reopen(self._preferences.settings)

    def _reopen(self, settings: Settings) -> None:
        self._panel.replace_main(self._open_buttons(settings))


def _reordered(old: Sequence[object], found: Mapping[int, int]) -> list[object]:
    """Those that were not found fill the gaps, so that a later run can still find them."""
    placed = {seat: old[number - 1] for seat, number in found.items() if seat <= len(old)}
    spare = (item for item in old if item not in placed.values())
    return [placed[seat] if seat in placed else next(spare) for seat in range(1, len(old) + 1)]
