from itertools import product
from pathlib import Path
from typing import get_args

import click

from snapbox.screen.views import Language, Layout, Look
from tests.gallery.frames import frames
from tests.gallery.manual import write_manual_pictures
from tests.gallery.render import Renderer, contact_sheet, thumbnail
from tests.gallery.tables import NOW

SEATS = (2, 5, 12)
SIZES = ((800, 480), (1920, 1080))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--language", type=click.Choice(get_args(Language)), default="en")
@click.option("--manual", is_flag=True, help="Only the manual's pictures, for docs/pictures.")
def gallery(folder, language, manual):
    """Render every scene into FOLDER, at 2, 5 and 12 seats, in both layouts and two sizes."""
    folder.mkdir(parents=True, exist_ok=True)
    if manual:
        write_manual_pictures(folder)
        return
    for (width, height), layout, seats in product(SIZES, get_args(Layout), SEATS):
        name = f"{width}x{height}-{layout}-{seats}"
        _write_set(folder / name, Renderer((width, height)), Look(seats, layout, language))
        click.echo(folder / f"{name}.png")


def _write_set(folder, renderer, look):
    """A folder of pictures, and a contact sheet beside it."""
    folder.mkdir(exist_ok=True)
    thumbnails = {}
    for name, frame in frames(look).items():
        image = renderer.image_of(frame, NOW)
        image.save(folder / f"{name}.png", compress_level=1)
        thumbnails[name] = thumbnail(image)
    contact_sheet(thumbnails).save(folder.with_suffix(".png"), compress_level=1)


if __name__ == "__main__":
    gallery()
