"""A list worked with one button: a tap moves on, and a hold changes or chooses."""

from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from snapbox.box.deck_shelf import DeckShelf
from snapbox.box.live_settings import LiveSettings, Values
from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.game.presets import PRESETS
from snapbox.game.rules import PACES, SEATS, SECOND, Turning
from snapbox.game.variants import VARIANTS
from snapbox.screen.views import Cue, Language, Layout, MenuItem, MenuRow, MenuScene
from snapbox.store.settings import BUILT_IN_DECKS

T = TypeVar("T")

ADJUSTABLE: tuple[MenuItem, ...] = (
    "game", "preset", "turning", "pace", "deck", "bots", "layout", "language", "volume",
    "output", "motion", "margin", "rotate",
)  # fmt: skip
_VOLUMES = (0, 1, 3, 5, 7, 10)
_STAYS_US = 30 * SECOND


class Adjuster:
    def __init__(
        self, live: LiveSettings, decks: DeckShelf, outputs: Callable[[], Sequence[str]]
    ) -> None:
        self._live = live
        self._decks = decks
        self._outputs = outputs

    def values(self) -> dict[MenuItem, str]:
        live, settings = self._live, self._live.settings
        return {
            "game": settings.rules.game,
            "preset": settings.preset,
            "turning": live.preset.turning,
            "pace": live.preset.pace,
            "deck": self._decks.name(live.preset.deck),
            "bots": str(settings.bots),
            "layout": settings.screen.layout,
            "language": settings.screen.language,
            "volume": str(settings.sound.volume),
            "output": settings.sound.output,
            "motion": "reduced" if settings.screen.reduced_motion else "full",
            "margin": f"{settings.screen.margin_percent:g}%",
            "rotate": f"{settings.screen.rotate}°",
        }

    def change(self, item: MenuItem) -> None:
        self._live.choose(self._next()[item]())

    def _next(self) -> dict[MenuItem, Callable[[], Values]]:
        settings, preset = self._live.settings, self._live.preset
        screen, sound = settings.screen, settings.sound
        louder = next((volume for volume in _VOLUMES if volume > sound.volume), 0)
        return {
            "game": lambda: {"rules.game": _after(settings.rules.game, list(VARIANTS))},
            "preset": self._next_preset,
            "turning": lambda: {"rules.turning": _after(preset.turning, get_args(Turning))},
            "pace": lambda: {"rules.pace": _after(preset.pace, list(PACES))},
            "deck": lambda: {"screen.deck": _after(preset.deck, self._decks.choices())},
            "bots": lambda: {"bots": _after(settings.bots, range(settings.seats))},
            "layout": lambda: {"screen.layout": _after(screen.layout, get_args(Layout))},
            "language": lambda: {"screen.language": _after(screen.language, get_args(Language))},
            "volume": lambda: {"sound.volume": louder},
            "output": lambda: {"sound.output": _after(sound.output, ["", *self._outputs()])},
            "motion": lambda: {"screen.reduced_motion": not screen.reduced_motion},
            "margin": lambda: {"screen.margin_percent": _after(screen.margin_percent, range(8))},
            "rotate": lambda: {"screen.rotate": (screen.rotate + 90) % 360},
        }

    def _next_preset(self) -> Values:
        """A preset brings its own pace, turning and deck, but leaves people's own deck out."""
        settings = self._live.settings
        values = {
            "preset": _after(settings.preset, list(PRESETS)),
            "rules.pace": None,
            "rules.turning": None,
        }
        if self._live.preset.deck in BUILT_IN_DECKS:
            values["screen.deck"] = None
        if settings.rules.clock_minutes == 0:  # which a preset with comeback would refuse
            values["rules.clock_minutes"] = None
        return values


def _after(value: T, values: Sequence[T]) -> T:
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


class Menu(Mode):
    def __init__(
        self, opening: Tick, items: Sequence[MenuItem], adjuster: Adjuster, opened_from: Mode
    ) -> None:
        super().__init__()
        self.opened_from = opened_from
        self._items = items
        self._adjuster = adjuster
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
                self.shows_test_card = self._items[self._selected] in ("margin", "rotate")
            elif kind in ("hold", "table"):
                if (item := self._items[self._selected]) not in ADJUSTABLE:
                    return item
                self._adjuster.change(item)
                self._rows = self._read_rows()
            else:
                continue
            self._ends_us = tick.now_us + _STAYS_US
            self.cues.append(Cue("click"))
        return "idle" if tick.now_us >= self._ends_us else None

    def scene(self, now_us: int) -> MenuScene:
        return MenuScene(self._rows, self._selected, self._hold)

    def _read_rows(self) -> tuple[MenuRow, ...]:
        values = self._adjuster.values()
        return tuple(MenuRow(item, values.get(item, "")) for item in self._items)
