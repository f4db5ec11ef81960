"""The pictures in the manual."""

from itertools import groupby

from PIL import Image

from snapbox.game.cards import Deck
from snapbox.game.rules import MS
from snapbox.screen.views import Look
from tests.gallery.film import race
from tests.gallery.frames import frames
from tests.gallery.render import Renderer
from tests.gallery.tables import NOW

_STILL_SIZE, _FILM_SIZE, _FILM_STEP_MS = (1024, 576), (800, 450), 40
_POSTER_MS = 1_800
"""The loop starts here, at the photo finish, for viewers that show only the first frame."""
_STILLS = {
    "table-12": (Look(12), "snap"),
    "lobby": (Look(8), "lobby"),
    "results": (Look(8), "results"),
    "flat": (Look(10, "flat", deck=Deck("pictures")), "table"),
    "service": (Look(12), "service"),
}


def write_manual_pictures(folder):
    renderer = Renderer(_STILL_SIZE)
    for name, (look, scene) in _STILLS.items():
        renderer.image_of(frames(look)[scene], NOW).save(folder / f"{name}.png", optimize=True)
    _write_film(folder / "race.gif")


def _write_film(path):
    renderer = Renderer(_FILM_SIZE)
    shots = [renderer.image_of(*shot) for shot in race(Look(12), _FILM_STEP_MS * MS, {1, 4, 9, 10})]
    poster = _POSTER_MS // _FILM_STEP_MS
    runs = [(shot, len(list(run))) for shot, run in groupby(shots[poster:] + shots[:poster])]
    first, *rest = _with_one_palette([shot for shot, _ in runs])
    lengths_ms = [count * _FILM_STEP_MS for _, count in runs]
    first.save(path, save_all=True, append_images=rest, duration=lengths_ms, loop=0)


def _with_one_palette(images):
    """So that the backdrop does not shimmer, and each frame stores only what changed."""
    width, height = _FILM_SIZE
    strip = Image.new("RGB", (width, height * len(images)))
    for index, image in enumerate(images):
        strip.paste(image, (0, height * index))
    strip = strip.quantize(255, kmeans=2)
    return [strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)]
