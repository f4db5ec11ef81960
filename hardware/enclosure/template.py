"""A lid at full size on office paper, for people with a drill and no laser."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from hardware.enclosure.outlines import circle, rectangle, rings
from hardware.enclosure.pdf import DASHED, SOLID, colour, document, filled, line, stroked, text
from hardware.enclosure.woodwork import M4_HOLE, Enclosure, lid_badge, screen_bolts, window
from hardware.rounding import figure
from snapbox.screen.emblems import EMBLEMS

PAGE = (297, 210)
TILE = (250, 165)  # within a printer's margins on both A4 and US Letter
_LEFT, _BOTTOM = (PAGE[0] - TILE[0]) / 2, 26
_BLACK, _GREY = colour((0, 0, 0)), colour((130, 130, 130))


def template(box: Enclosure, lid: str) -> str:
    columns, rows = _odd(box.width / TILE[0]), _odd(box.depth / TILE[1])
    pages = []
    for row, column in product(range(rows), range(columns)):
        x = _LEFT + TILE[0] * (columns / 2 - column)
        y = _BOTTOM + TILE[1] * (row + 1 - rows / 2)
        where = f"Row {row + 1} of {rows} from the back, column {column + 1} of {columns}."
        pages.append("\n".join(_page(f"1 0 0 1 {figure(x)} {figure(y)} cm /Shared Do", where)))
    return document(pages, PAGE, shared="\n".join(_lid(box, lid)))


def _odd(tiles: float) -> int:
    """With an odd number of pages each way, no seam runs through the middle holes."""
    return ceil(tiles) // 2 * 2 + 1


def _page(lid: str, where: str) -> Iterator[str]:
    frame = f"{figure(_LEFT)} {_BOTTOM} {TILE[0]} {TILE[1]} re"
    yield f"q {frame} W n\n{lid}\nQ"
    yield f"0.15 w {_GREY} {frame} S {_BLACK}"
    yield text(_LEFT, 194, f"{where} Trim to the grey frame and tape the pages edge to edge.")
    yield line((_LEFT, 18), (_LEFT + 100, 18))
    yield from (line((_LEFT + x, 18), (_LEFT + x, 21)) for x in range(0, 101, 10))
    yield text(_LEFT + 104, 18, "Print at actual size: this ruler must measure 100 mm.")


def _lid(box: Enclosure, lid: str) -> Iterator[str]:
    sizes = box.sizes
    yield f"0.4 w {_BLACK}"
    yield stroked(rings(rectangle(0, 0, box.width, box.depth)))
    for number, seat in box.buttons[lid].items():
        yield from _hole(seat.x, seat.y, sizes.hole)
        yield f"{_GREY} {stroked(rings(circle(seat.x, seat.y, sizes.button)))}"
        yield colour(EMBLEMS[number].colour) if number in EMBLEMS else _BLACK
        yield filled(rings(lid_badge(number, seat, sizes.button)))
    if lid == "flat":
        for x, y in screen_bolts(sizes):
            yield from _hole(x, y, M4_HOLE)
        yield f"{DASHED} {stroked(rings(rectangle(0, 0, *window(sizes))))} {SOLID}"
        yield text(-18, window(sizes)[1] / 2 - 6, "Saw out for the screen")


def _hole(x: float, y: float, width: float) -> Iterator[str]:
    yield f"{_BLACK} {stroked(rings(circle(x, y, width)))}"
    yield line((x - 5, y), (x + 5, y))
    yield line((x, y - 5), (x, y + 5))
    yield text(x - 8, y - max(width / 2, 5) - 4, f"Drill {figure(width)} mm")
