"""`snapbox config`: check the settings and print those in force."""

import os
from pathlib import Path

import click

from snapbox.box.own_deck import OwnDeck
from snapbox.errors import SnapboxError
from snapbox.store import places
from snapbox.store.advice import nearest, quoted
from snapbox.store.choices import standing_choices
from snapbox.store.loading import load_settings
from snapbox.store.printing import as_toml
from snapbox.store.settings import BUILT_IN_DECKS, Settings


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
def config(file: Path | None) -> None:
    """Check the settings, and print those in force as TOML to save and edit."""
    file = file or places.settings_file()
    settings = load_settings(file)
    _check_deck(file, settings.screen.deck)
    toml = as_toml(settings, _chosen_on_the_box(file, settings))
    click.echo(toml.encode(errors="replace"), nl=False)  # TOML is UTF-8, whatever the locale
    if file:
        click.echo(f"Checked {click.format_filename(file)}: all is well.", err=True)
    else:
        place = click.format_filename(places.own_settings_file())
        click.echo(f"There is no settings file. To start one, save this as {place}", err=True)


def _check_deck(file: Path | None, deck: str | None) -> None:
    """Only here: a game goes on with another deck when, say, a USB stick has been pulled."""
    if deck is None or deck in BUILT_IN_DECKS:
        return
    if os.path.exists(deck):  # noqa: PTH110
        if not os.path.isdir(deck):  # noqa: PTH112
            OwnDeck(Path(deck))
        return
    meant = nearest(Path(deck).name.lower(), BUILT_IN_DECKS)
    raise SnapboxError(
        f"{file}: screen.deck: there is no folder or table {deck!r}",
        f"Name a table or a folder of pictures, or write {quoted(meant or BUILT_IN_DECKS[0])}",
    )


def _chosen_on_the_box(file: Path | None, settings: Settings) -> dict[str, object]:
    try:
        folder = places.games_folder() if file == places.KIOSK_SETTINGS else places.data_folder()
    except SnapboxError as error:
        click.echo(f"Choices made on the box are not shown. {error}", err=True)
        return {}
    return standing_choices(folder, settings)
