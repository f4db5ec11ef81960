"""Lays panels out on sheets, with the kerf allowed for."""

from dataclasses import dataclass, field
from math import ceil

from hardware.enclosure.joinery import Panel
from hardware.enclosure.outlines import Ring, grown, moved, rings, together
from hardware.parameters import Parameters
from snapbox.errors import SnapboxError

MARGIN, GAP = 5, 3


@dataclass
class Sheet:
    width: float
    height: float
    names: list[str] = field(default_factory=list)
    cuts: list[Ring] = field(default_factory=list)
    """The path of the beam's middle."""
    marks: list[Ring] = field(default_factory=list)


@dataclass
class _Shelf:
    sheet: Sheet
    bottom: float
    top: float
    filled: float = MARGIN


def nest(panels: list[Panel], sizes: Parameters) -> list[Sheet]:
    """Tallest first, each on the first shelf with room. Lengths stay along the grain."""
    height, width = sorted((sizes.sheet_width, sizes.sheet_height))
    sheets: list[Sheet] = []
    shelves: list[_Shelf] = []
    for panel in sorted(panels, key=lambda panel: _size(panel)[::-1], reverse=True):
        across, up = _size(panel)
        _must_fit(panel, width, height)
        shelf = next((each for each in shelves if each.filled + across <= width - MARGIN), None)
        if shelf is None:
            bottom = shelves[-1].top + GAP if shelves else height
            if bottom + up > height - MARGIN:
                sheets.append(Sheet(width, height))
                bottom = MARGIN
            shelves.append(shelf := _Shelf(sheets[-1], bottom, bottom + up))
        _put(panel, shelf, sizes.kerf)
    return sheets


def _size(panel: Panel) -> tuple[float, float]:
    left, bottom, right, top = panel.shadow(panel.blank).bounds
    return round(right - left, 3), round(top - bottom, 3)


def _must_fit(panel: Panel, width: float, height: float) -> None:
    across, up = (ceil(length + 2 * MARGIN) for length in _size(panel))
    if across > width or up > height:
        raise SnapboxError(
            f"The {panel.name} does not fit on a {width:g} × {height:g} mm sheet",
            f"Give --sheet-width {across} --sheet-height {up} or more, or make the box smaller "
            "with fewer --seats, a smaller --button or a smaller screen",
        )


def _put(panel: Panel, shelf: _Shelf, kerf: float) -> None:
    left, bottom, _, _ = panel.shadow(panel.blank).bounds
    x, y = shelf.filled - left, shelf.bottom - bottom
    shelf.sheet.names.append(panel.name)
    shelf.sheet.cuts += [moved(grown(ring, kerf / 2), x, y) for ring in rings(panel.outline)]
    shelf.sheet.marks += [moved(ring, x, y) for ring in rings(together(panel.marks))]
    shelf.filled += _size(panel)[0] + GAP
