"""`snapbox service`."""

import logging
import os
from pathlib import Path

import click

from snapbox.cli import flags
from snapbox.cli.launch import Launch
from snapbox.store import places

log = logging.getLogger(__name__)


@click.command()
@flags.language
@flags.fullscreen
@flags.input_
@flags.port
@flags.config
def service(
    language: str | None,
    fullscreen: bool | None,
    input_name: str | None,
    port: str | None,
    config: Path | None,
) -> None:
    """Check the buttons, lamps and sound, or run the wiring wizard."""
    folder = places.games_folder()
    if folder == places.KIOSK_DATA and not (
        places.kiosk_is_running() or os.access(folder, os.W_OK)
    ):
        log.warning(
            "The wizard cannot save for the kiosk as this user. Run it from the box's menu."
        )
    settings = {
        "input": input_name,
        "pico.port": port,
        "screen.language": language,
        "screen.fullscreen": fullscreen,
    }
    Launch(
        lambda box: box.flow.service(box.clock.now()),
        config,
        flags.given(settings),
        choices_folder=folder,
    ).run()
