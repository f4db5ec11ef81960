"""Tells a copy of a picture, even one shrunk and compressed again, from one much like it."""

from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

_SIDE = 96
_PATCHES = 12
_COLOUR_GAP = 10
_EDGE_SHARE = 0.2
"""Of the step in brightness nearby: an edge may move a little, but no line may come or go."""


class Likeness(NamedTuple):
    shape: float
    colours: Image.Image
    greys: Image.Image
    leeway: Image.Image
    noise: int
    """How far compression may have moved a grey. Less, the more pixels went into it."""

    @classmethod
    def of(cls, picture: Image.Image, pixels: int) -> "Likeness":
        """`pixels` is how many the file has."""
        small = picture.resize((_SIDE, _SIDE), Image.Resampling.BILINEAR)
        greys = small.convert("L")
        lightest, darkest = ImageFilter.MaxFilter(3), ImageFilter.MinFilter(3)
        steps = ImageChops.subtract(greys.filter(lightest), greys.filter(darkest), 1 / _EDGE_SHARE)
        noise = min(2 + round(12 * _SIDE / pixels**0.5), 10)
        return cls(
            picture.width / picture.height, small.reduce(_SIDE // _PATCHES), greys, steps, noise
        )

    def is_copy_of(self, other: "Likeness") -> bool:
        if abs(self.shape / other.shape - 1) > 0.03:
            return False
        if max(ImageChops.difference(self.colours, other.colours).tobytes()) > _COLOUR_GAP:
            return False
        gaps = ImageChops.difference(self.greys, other.greys)
        beyond = ImageChops.subtract(gaps, ImageChops.darker(self.leeway, other.leeway))
        return not any(beyond.histogram()[max(self.noise, other.noise) + 1 :])
