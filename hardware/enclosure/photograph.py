"""Takes a picture of a scene, with a depth buffer and no graphics card."""

from io import BytesIO
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from hardware.enclosure.engraving import FONT
from hardware.enclosure.joinery import Vector
from hardware.enclosure.mockup import Prism

Array = NDArray[np.float64]

_WIDTH, _MOST_HEIGHT, _BORDER, _OVERSAMPLING = 1100, 800, 45, 2
_LETTERING, _INK = 24, (20, 70, 150)
_AZIMUTH, _DISTANCE = radians(18), 1700
_LIGHT = np.array([-0.25, -0.5, 0.83])
_PAPER, _SHADOW = (255, 255, 255), (176, 170, 164)


class Caption(NamedTuple):
    words: str
    about: Vector
    away: tuple[int, int]
    """From that point to the words, in pixels to the right and down."""


class Scene(NamedTuple):
    prisms: list[Prism]
    elevation: float
    """Of the eye, in degrees."""
    captions: list[Caption]


def solid(prism: Prism) -> Manifold:
    section = CrossSection([np.array(ring) for ring in prism.rings])
    lying = Manifold.extrude(section, prism.face - prism.back).translate((0, 0, prism.back))
    return lying.transform(np.array([*prism.frame, prism.frame.out, (0, 0, 0)], float).T)


def photograph(scene: Scene) -> bytes:
    meshes = [_triangles(prism) for prism in scene.prisms]
    corners = np.concatenate([triangles for triangles, _ in meshes])
    colours = np.concatenate([shades for _, shades in meshes])
    pointed = np.array([[caption.about] * 3 for caption in scene.captions]).reshape(-1, 3, 3)
    seen, size = _on_film(_projected(np.concatenate([corners, pointed]), radians(scene.elevation)))
    nearest, nearness = _nearest(seen[: len(corners)], size)
    pixels = colours.clip(0, 255).astype(np.uint8)[nearest]
    pixels[_is_outline(nearness)] //= 2
    mask = Image.fromarray(np.uint8(255) * (nearest >= 0))
    picture = _backdrop(mask)
    picture.paste(Image.fromarray(pixels), mask=mask)
    picture = _captioned(picture, scene.captions, seen[len(corners) :, 0, :2].tolist())
    stream = BytesIO()
    few_colours = picture.reduce(_OVERSAMPLING).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    few_colours.save(stream, "PNG", optimize=True)
    return stream.getvalue()


def _triangles(prism: Prism) -> tuple[Array, Array]:
    """Each triangle's corners, and its colour in the light."""
    mesh = solid(prism).to_mesh()
    corners = np.asarray(mesh.vert_properties, float)[:, :3][np.asarray(mesh.tri_verts)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)
    is_face = np.abs(normals @ prism.frame.out) > 0.5
    paint = np.where(is_face[:, None], prism.colour, prism.edge_colour)
    return corners, paint * (0.76 + 0.29 * normals @ _LIGHT)[:, None]


def _projected(corners: Array, elevation: float) -> Array:
    """Across, down and nearness, which is linear across a triangle as depth is not."""
    right = np.array([cos(_AZIMUTH), sin(_AZIMUTH), 0])
    to_eye = np.array([right[1] * cos(elevation), -right[0] * cos(elevation), sin(elevation)])
    nearness = 1 / (_DISTANCE - corners @ to_eye)
    down = corners @ np.cross(right, to_eye)
    return np.stack([corners @ right * nearness, down * nearness, nearness], axis=-1)


def _on_film(seen: Array) -> tuple[Array, tuple[int, int]]:
    low, high = seen.min(axis=(0, 1)), seen.max(axis=(0, 1))
    span = (high - low)[:2]
    scale = min((np.array([_WIDTH, _MOST_HEIGHT]) - 2 * _BORDER) / span)
    width, height = (round(length * scale) + 2 * _BORDER for length in span)
    seen[..., :2] = ((seen[..., :2] - low[:2]) * scale + _BORDER) * _OVERSAMPLING
    return seen, (height * _OVERSAMPLING, width * _OVERSAMPLING)


def _nearest(seen: Array, size: tuple[int, int]) -> tuple[NDArray[np.int64], Array]:
    """For each pixel, the triangle in front, or -1, and how near it is."""
    nearest, nearness = np.full(size, -1), np.zeros(size)
    for index, ((ax, ay, a), (bx, by, b), (cx, cy, c)) in enumerate(seen.tolist()):
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if area > -1e-6:  # it faces away
            continue
        rows = slice(int(min(ay, by, cy)), int(max(ay, by, cy)) + 2)
        columns = slice(int(min(ax, bx, cx)), int(max(ax, bx, cx)) + 2)
        y, x = np.ogrid[rows, columns]
        to_b = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area
        to_c = ((y - ay) * (bx - ax) - (x - ax) * (by - ay)) / area
        here = a + to_b * (b - a) + to_c * (c - a)
        inside = (to_b >= -1e-9) & (to_c >= -1e-9) & (to_b + to_c <= 1 + 1e-9)
        shows = inside & (here > nearness[rows, columns])
        nearness[rows, columns][shows] = here[shows]
        nearest[rows, columns][shows] = index
    return nearest, nearness


def _is_outline(nearness: Array) -> NDArray[np.bool_]:
    """Where the distance jumps by several millimetres from one pixel to the next."""
    steps = (np.abs(np.diff(nearness, axis=axis, prepend=0)) for axis in (0, 1))
    return np.asarray(np.maximum(*steps) * _DISTANCE**2 > 3)


def _captioned(
    scene: Image.Image, captions: list[Caption], spots: list[list[float]]
) -> Image.Image:
    """On more paper, where the words need it."""
    unit = _OVERSAMPLING
    font, spare = ImageFont.truetype(FONT, _LETTERING * unit), 400 * unit
    picture = Image.new("RGB", (scene.width + 2 * spare, scene.height + 2 * spare), _PAPER)
    picture.paste(scene, (spare, spare))
    pen = ImageDraw.Draw(picture)
    used = [(spare, spare, spare + scene.width, spare + scene.height)]
    for (words, _, (right, down)), (across, along) in zip(captions, spots, strict=True):
        x, y = round(across) + spare, round(along) + spare
        at = (x + right * unit, y + down * unit)
        half_x, half_y = round(font.getlength(words) / 2) + 12 * unit, _LETTERING * unit
        label = (at[0] - half_x, at[1] - half_y, at[0] + half_x, at[1] + half_y)
        pen.line([(x, y), at], _INK, 3 * unit)
        pen.circle((x, y), 6 * unit, _INK, _PAPER, unit)
        pen.rounded_rectangle(label, 12 * unit, _INK)
        pen.text(at, words, _PAPER, font, "mm")
        used.append((label[0] - 20, label[1] - 20, label[2] + 20, label[3] + 20))
    lefts, tops, rights, bottoms = zip(*used, strict=True)
    return picture.crop((min(lefts), min(tops), max(rights), max(bottoms)))


def _backdrop(mask: Image.Image) -> Image.Image:
    shadow = Image.new("L", mask.size)
    shadow.paste(mask, (6 * _OVERSAMPLING, 12 * _OVERSAMPLING))
    picture = Image.new("RGB", mask.size, _PAPER)
    picture.paste(_SHADOW, mask=shadow.filter(ImageFilter.GaussianBlur(10 * _OVERSAMPLING)))
    return picture
