"""Which box is being checked: the kiosk, or the one that `snapbox play` would start."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from snapbox.buttons.chip import is_raspberry_pi
from snapbox.buttons.pico.ports import pico_ports
from snapbox.errors import SnapboxError
from snapbox.store import places
from snapbox.store.choices import standing_choices
from snapbox.store.loading import load_settings
from snapbox.store.settings import InputName, Settings
from snapbox.store.values import replaced


class Subject(NamedTuple):
    file: Path | None
    settings: Settings | None
    """With the choices made on the box. None if the file is at fault."""

    @property
    def is_kiosk(self) -> bool:
        return self.file == places.KIOSK_SETTINGS

    @property
    def input(self) -> InputName | None:
        """What `auto` comes to, if a Pico that is plugged in answers."""
        if self.settings is None:
            return None
        if self.settings.input != "auto":
            return self.settings.input
        if self.settings.pico.port or pico_ports():
            return "pico"
        return "gpio" if is_raspberry_pi() else "keyboard"

    def games_folder(self) -> Path:
        return places.games_folder() if self.is_kiosk else places.data_folder()


def find_subject(config: Path | None) -> Subject:
    usual = places.KIOSK_SETTINGS if places.kiosk_is_running() else places.settings_file()
    subject = Subject(config or usual, None)
    # The checks of the settings and of the disk report what is passed over here.
    with suppress(SnapboxError):
        settings = load_settings(subject.file)
        subject = subject._replace(settings=settings)
        chosen = standing_choices(subject.games_folder(), settings)
        subject = subject._replace(settings=replaced(settings, chosen))
    return subject
