"""Turns one picture file into a small upright print. The only user of Pillow, so import it late."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from snapbox.errors import SnapboxError
from snapbox.screen.art.mounting import WINDOW

RAW_SUFFIXES = {".dng", ".cr2", ".cr3", ".nef", ".arw", ".orf", ".raf", ".rw2"}
SUFFIXES = {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".avif"),
    *(".gif", ".bmp", ".tif", ".tiff"),
    # These cannot be used, but people think of them as pictures and should hear why not.
    *(".heic", ".heif", ".hif", ".jxl", ".svg", ".psd", *RAW_SUFFIXES),
}

MAX_MEGABYTES = 100
MAX_JPEG_MEGAPIXELS = 120
MAX_OTHER_MEGAPIXELS = 50
"""Only a baseline JPEG can be decoded small. The rest take up to four bytes a pixel."""

_WIDTH, _HEIGHT = 2 * WINDOW[0], 2 * WINDOW[1]
"""Sharp on a card 560 pixels high."""
_BEHIND_TRANSPARENCY = (226, 222, 212, 255)
"""Grey enough for white drawings to show, as well as black ones."""
_FORMATS = {"JPEG", "MPO", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"}
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1"}
_EXPORT, _SAVE_SMALLER = "Export it as a JPEG", "Save a smaller copy"


class Print(NamedTuple):
    size: tuple[int, int]
    rgb: bytes
    likeness: bytes
    """The picture as 24 by 24 patches of colour."""

    def looks_like(self, other: "Print") -> bool:
        """True of a copy too that was shrunk or compressed again, as messaging apps do."""
        gaps = [abs(a - b) for a, b in zip(self.likeness, other.likeness, strict=True)]
        return max(gaps) <= 24 and sum(gaps) <= 2 * len(gaps)


def check_header(path: Path) -> None:
    """Raises for whatever can be found wrong without decoding."""
    with _opened(path):
        pass


def develop(path: Path) -> Print:
    with _opened(path) as image:
        picture = _flattened(_trimmed(_upright(_reduced(image))))
    likeness = picture.resize((24, 24), Image.Resampling.BILINEAR)
    return Print(picture.size, picture.tobytes(), likeness.tobytes())


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    try:
        _check_file(path)
        # Pillow warns of large pictures and odd metadata, neither of which is the family's concern.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            _check_kind_and_size(image)
            yield image
    except SnapboxError:
        raise
    except Exception as error:  # Decoders raise nearly every kind of error on a damaged file.
        raise _explained(error, path) from None


def _check_file(path: Path) -> None:
    # Most raw files pass for TIFFs, and would come out as their thumbnail or as noise.
    if path.suffix.lower() in RAW_SUFFIXES:
        raise SnapboxError("It is a camera's raw file", _EXPORT)
    if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise SnapboxError(f"It is over {MAX_MEGABYTES} MB", _SAVE_SMALLER)


def _check_kind_and_size(image: Image.Image) -> None:
    if image.format not in _FORMATS:
        raise UnidentifiedImageError
    decodes_small = image.format in {"JPEG", "MPO"} and not image.info.get("progressive")
    limit = MAX_JPEG_MEGAPIXELS if decodes_small else MAX_OTHER_MEGAPIXELS
    if image.width * image.height > limit * 1_000_000:
        raise SnapboxError(f"It is over {limit} megapixels", _SAVE_SMALLER)


def _explained(error: Exception, path: Path) -> SnapboxError:
    match error:
        case Image.DecompressionBombError():
            return SnapboxError(f"It is over {MAX_JPEG_MEGAPIXELS} megapixels", _SAVE_SMALLER)
        case MemoryError():
            return SnapboxError("It is too large for this computer's memory", _SAVE_SMALLER)
        case OSError(strerror=str(why)):
            return SnapboxError(f"It cannot be read ({why})", "Copy it again, readable by all")
        case _ if _is_heic(path):
            return SnapboxError("It is in HEIC format", _EXPORT)
        case UnidentifiedImageError():
            return SnapboxError("It is damaged or in an unknown format", _EXPORT)
    return SnapboxError("It is damaged or cut short", "Copy it again from the original")


def _is_heic(path: Path) -> bool:
    """By content, because renaming it to .jpg is the first thing that people try."""
    with suppress(OSError), path.open("rb") as file:
        header = file.read(12)
        return header[4:8] == b"ftyp" and header[8:] in _HEIC_BRANDS
    return False


def _reduced(image: Image.Image) -> Image.Image:
    image.draft(None, (_HEIGHT, _HEIGHT))
    if image.mode.startswith("I"):
        # A plain conversion from 16 bits would clip all but the darkest greys to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    elif image.mode not in {"RGB", "RGBA", "L"} or "transparency" in image.info:
        image = image.convert("RGBA")
    return image.reduce(max(min(image.size) // _HEIGHT, 1))


def _upright(image: Image.Image) -> Image.Image:
    with suppress(Exception):  # Broken metadata is no reason to lose a good picture.
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _trimmed(image: Image.Image) -> Image.Image:
    """A tall picture fills the card. A wide one would lose the people at its sides that way.

    So it gives up only a quarter of its width, as far as that leaves it between square and 3:2.
    """
    shape = image.width / image.height
    wide_height = round(_WIDTH / min(max(0.75 * shape, 1), 1.5))
    size = _WIDTH, _HEIGHT if shape < 0.9 else wide_height
    return ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=(0.5, 0.4))


def _flattened(image: Image.Image) -> Image.Image:
    backing = Image.new("RGBA", image.size, _BEHIND_TRANSPARENCY)
    return Image.alpha_composite(backing, image.convert("RGBA")).convert("RGB")
