"""Where settings and games are kept, for a user and for the kiosk."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from snapbox.errors import SnapboxError

KIOSK_SETTINGS = Path("/etc/snapbox/snapbox.toml")
KIOSK_DATA = Path("/var/lib/snapbox")
KIOSK_RUNTIME = Path("/run/snapbox")
KIOSK_UNIT = Path("/etc/systemd/system/snapbox.service")

_NO_HOME = Path("/nonexistent/snapbox")
"""A user with no home plays with the defaults, and is told that games are not being saved."""


def settings_file() -> Path | None:
    """The user's own file, or else the kiosk's, or None if there is neither."""
    # Unlike Path.exists, this takes a folder that may not be entered for an empty one.
    return next(filter(os.path.exists, (own_settings_file(), KIOSK_SETTINGS)), None)


def own_settings_file() -> Path:
    return _own(platformdirs.user_config_path) / KIOSK_SETTINGS.name


def data_folder() -> Path:
    """Where this process saves games and choices."""
    return _unit_folder() or _own(platformdirs.user_data_path)


def games_folder() -> Path:
    """Where a command looks for games: in the kiosk's folder, if there is a kiosk."""
    own = data_folder()
    if _unit_folder() or not KIOSK_DATA.is_dir():
        return own
    # Uninstalling leaves the kiosk's games, which must not hide the user's own.
    if not KIOSK_UNIT.exists() and os.access(own, os.F_OK):
        return own
    if not os.access(KIOSK_DATA, os.R_OK | os.X_OK):
        raise SnapboxError(
            f"The kiosk's games are in {KIOSK_DATA}, which you may not read",
            "Run `sudo adduser $USER snapbox` and log in again",
        )
    return KIOSK_DATA


def kiosk_is_running() -> bool:
    """systemd makes the unit's runtime folder when it starts, and removes it when it stops."""
    return KIOSK_RUNTIME.exists()


def _unit_folder() -> Path | None:
    folders = os.environ.get("STATE_DIRECTORY")
    return Path(folders.split(os.pathsep)[0]) if folders else None


def _own(find: Callable[..., Path]) -> Path:
    try:
        folder = find("snapbox", appauthor=False)
    except RuntimeError:
        return _NO_HOME
    # With no home to be found, an older platformdirs leaves the ~ in.
    return folder if folder.is_absolute() else _NO_HOME
