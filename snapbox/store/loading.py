"""From a file, flags or the menu to settings that have been checked."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from snapbox.errors import SnapboxError
from snapbox.game.presets import PRESETS, Preset
from snapbox.game.rules import MIN_SEATS
from snapbox.store import places
from snapbox.store.settings import BUILT_IN_DECKS, VERSION, Settings
from snapbox.store.values import converted, replaced, value_of
from snapbox.store.wiring import BUTTON_LISTS, check_wiring

COMEBACK_CLOCK_MINUTES = 5

PRESET_FIELDS = {
    f"{'screen' if field == 'deck' else 'rules'}.{field}": field for field in Preset._fields
}
"""The settings that a preset fills in, and their names there."""


def load_settings(path: Path | None) -> Settings:
    """With no path: the file in the usual place or, failing that, the defaults."""
    path = path or places.settings_file()
    if path is None:
        return Settings()
    from snapbox.store.toml_file import read_values

    try:
        return with_values(Settings(), read_values(path), beside=path.parent)
    except SnapboxError as error:
        raise SnapboxError(f"{path}: {error.cause}", error.cure) from None


def with_values(
    settings: Settings, values: Mapping[str, object], *, beside: Path = Path()
) -> Settings:
    """`values` has dotted keys. A deck's folder is taken to be relative to `beside`."""
    _refuse_newer(values.get("version"))
    given = {key: _tidied(key, converted(key, value), beside) for key, value in values.items()}
    lengths = [len(given[key]) for key in BUTTON_LISTS if key in given]
    given.setdefault("seats", max(MIN_SEATS, min([settings.seats, *lengths])))
    settings = replaced(settings, given)
    check_wiring(settings)
    _check_clock(settings)
    return settings


def preset_in_force(settings: Settings) -> Preset:
    """The preset, with the house rules and the deck laid over it."""
    own = {field: value_of(settings, key) for key, field in PRESET_FIELDS.items()}
    preset = PRESETS[settings.preset]._replace(**{f: v for f, v in own.items() if v is not None})
    if preset.comeback and not preset.clock_minutes:  # T7
        return preset._replace(clock_minutes=COMEBACK_CLOCK_MINUTES)
    return preset


def _refuse_newer(version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise SnapboxError(
            f"it is for a newer snapbox: this one reads settings of version {VERSION}",
            "Upgrade snapbox",
        )


def _tidied(key: str, value: Any, beside: Path) -> Any:
    if key == "keys.seats":
        return tuple("space" if name == " " else name.strip().lower() for name in value)
    if isinstance(value, str) and any(character < " " for character in value):
        raise SnapboxError(
            f"{key} has a control character in {value[:60]!r}",
            "Put text that has a \\ in single quotes",
        )
    return _deck(value, beside) if key == "screen.deck" and value is not None else value


def _deck(name: str, beside: Path) -> str:
    if name.lower() in BUILT_IN_DECKS:
        return name.lower()
    if not name.strip():
        raise SnapboxError("screen.deck is empty", 'Write "standard", "pictures" or a folder')
    # Path.expanduser would raise where there is no such home.
    return str((beside / os.path.expanduser(name)).absolute())  # noqa: PTH111


def _check_clock(settings: Settings) -> None:
    if settings.rules.clock_minutes == 0 and preset_in_force(settings).comeback:
        source = "rules.comeback" if settings.rules.comeback else f"the {settings.preset} preset"
        raise SnapboxError(
            f"rules.clock_minutes is 0, but with comeback (from {source}) a game runs for hours",
            "Give it some minutes, or write comeback = false",
        )
