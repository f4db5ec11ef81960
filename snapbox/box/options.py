"""The choices in the menu: what each is now, and what comes next."""

from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from snapbox.box.preferences import Preferences, Values
from snapbox.game.presets import PRESETS
from snapbox.game.rules import PACES
from snapbox.screen.views import Language, Layout, MenuItem
from snapbox.store.settings import BUILT_IN_DECKS

T = TypeVar("T")

CHOICES: tuple[MenuItem, ...] = (
    "preset", "pace", "deck", "bots", "layout", "language", "volume", "output", "motion",
)  # fmt: skip
_VOLUMES = (0, 1, 3, 5, 7, 10)


class Options:
    def __init__(self, preferences: Preferences, outputs: Callable[[], Sequence[str]]) -> None:
        self._preferences = preferences
        self._outputs = outputs

    def values(self) -> dict[MenuItem, str]:
        preferences, settings = self._preferences, self._preferences.settings
        return {
            "preset": settings.preset,
            "pace": preferences.preset.pace,
            "deck": preferences.deck,
            "bots": str(settings.bots),
            "layout": settings.screen.layout,
            "language": settings.screen.language,
            "volume": str(settings.sound.volume),
            "output": settings.sound.output,
            "motion": "reduced" if settings.screen.reduced_motion else "full",
        }

    def change(self, item: MenuItem) -> None:
        self._preferences.choose(self._next()[item]())

    def _next(self) -> dict[MenuItem, Callable[[], Values]]:
        settings, preset = self._preferences.settings, self._preferences.preset
        screen, sound = settings.screen, settings.sound
        louder = next((volume for volume in _VOLUMES if volume > sound.volume), 0)
        return {
            "preset": self._next_preset,
            "pace": lambda: {"rules.pace": _after(preset.pace, list(PACES))},
            "deck": lambda: {"screen.deck": _after(preset.deck, self._decks())},
            "bots": lambda: {"bots": _after(settings.bots, range(settings.seats))},
            "layout": lambda: {"screen.layout": _after(screen.layout, get_args(Layout))},
            "language": lambda: {"screen.language": _after(screen.language, get_args(Language))},
            "volume": lambda: {"sound.volume": louder},
            "output": lambda: {"sound.output": _after(sound.output, ["", *self._outputs()])},
            "motion": lambda: {"screen.reduced_motion": not screen.reduced_motion},
        }

    def _next_preset(self) -> Values:
        """A preset brings its own pace and deck, but does not put the family's pictures away."""
        settings = self._preferences.settings
        values = {"preset": _after(settings.preset, list(PRESETS)), "rules.pace": None}
        if self._preferences.deck != "family":
            values["screen.deck"] = None
        if settings.rules.clock_minutes == 0:  # which a preset with comeback would refuse
            values["rules.clock_minutes"] = None
        return values

    def _decks(self) -> list[str]:
        folder = self._preferences.family_folder
        return [
            *BUILT_IN_DECKS,
            *([folder] if folder and self._preferences.family_pictures else []),
        ]


def _after(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]
