"""Starts the real box, and runs it until it is told to stop."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from snapbox.cli.process import Process
from snapbox.errors import SnapboxError
from snapbox.store import places
from snapbox.store.choices import Choices
from snapbox.store.loading import load_settings, with_values

if TYPE_CHECKING:
    from snapbox.box.loop import Box
    from snapbox.box.modes.mode import Mode


class Launch(NamedTuple):
    first_mode: Callable[["Box"], "Mode"]
    config: Path | None
    flags: Mapping[str, object]
    """Settings by their dotted keys. They beat the menu's choices, which beat the file."""
    seed: int | None = None
    kiosk: bool = False
    choices_folder: Path | None = None

    def run(self) -> None:
        with closing(Process(kiosk=self.kiosk)) as process:
            while True:
                try:
                    return self._try(process)
                except SnapboxError as error:
                    process.report(error)

    def _try(self, process: Process) -> None:
        written = load_settings(self.config)
        choices = Choices(self.choices_folder or places.data_folder(), written)
        settings = with_values(choices.apply(), self.flags)
        process.open_window(settings.screen)
        # Only now, with the title on show: this is most of the program.
        from snapbox.cli.fittings import fit_out

        with ExitStack() as opened:
            box = fit_out(self, settings, written, choices, opened)
            box.mode = self.first_mode(box)
            process.run(box)
