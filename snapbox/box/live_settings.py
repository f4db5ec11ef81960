"""The settings in force, which the menu and the wiring wizard change."""

from collections.abc import Callable, Mapping

from snapbox.game.presets import Preset
from snapbox.screen.views import Look
from snapbox.store.loading import preset_in_force, with_values
from snapbox.store.settings import BUILT_IN_DECKS, Settings, replaced

Values = Mapping[str, object]


class LiveSettings:
    def __init__(
        self,
        settings: Settings,
        remember: Callable[[Values], bool] = lambda values: False,
        *,
        family_folder: str | None = None,
        family_pictures: int = 0,
        shows_keys: bool = False,
    ) -> None:
        self.settings = settings
        self.family_folder = family_folder
        self.family_pictures = family_pictures
        self._table_seats = 0
        self._remember = remember
        self._shows_keys = shows_keys
        self._look: Look | None = None

    @property
    def preset(self) -> Preset:
        return preset_in_force(self.settings)

    @property
    def deck(self) -> str:
        deck = self.preset.deck
        if deck in BUILT_IN_DECKS:
            return deck
        return "family" if self.family_pictures else "pictures"

    @property
    def look(self) -> Look:
        if self._look is None:
            settings, screen = self.settings, self.settings.screen
            self._look = Look(
                max(settings.seats, self._table_seats),
                screen.layout,
                screen.language,
                self.deck,
                screen.reduced_motion,
                settings.keys.seats[: settings.seats] if self._shows_keys else (),
            )
        return self._look

    def seat_table(self, seats: int, bots: int) -> None:
        """For this run only. Bots may sit where there are no buttons."""
        values = {"seats": min(seats, self.settings.seats), "bots": bots}
        self.settings, self._table_seats, self._look = replaced(self.settings, values), seats, None

    def choose(self, values: Values) -> bool:
        """Takes effect at once. Returns whether it will outlast a restart."""
        self.settings, self._look = with_values(self.settings, values), None
        return self._remember(values)
