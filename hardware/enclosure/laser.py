"""A sheet as a laser cutter reads it, in millimetres: red lines are cut and black is engraved."""

from io import StringIO

from ezdxf.addons.r12writer import R12FastStreamWriter

from hardware.enclosure.outlines import Ring
from hardware.enclosure.sheets import Sheet
from hardware.rounding import figure

_DXF_RED, _DXF_BLACK = 1, 7


def as_svg(sheet: Sheet) -> str:
    def path(ring: Ring) -> str:
        return "M" + " ".join(f"{figure(x)},{figure(sheet.height - y)}" for x, y in ring) + "Z"

    width, height = figure(sheet.width), figure(sheet.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}">',
            '<path id="engrave" fill="#000000" fill-rule="evenodd" d="',
            *map(path, sheet.marks),
            '"/>',
            '<g id="cut" fill="none" stroke="#ff0000" stroke-width="0.2">',
            *(f'<path d="{path(ring)}"/>' for ring in sheet.cuts),
            "</g>\n</svg>\n",
        ]
    )


def as_dxf(sheet: Sheet) -> bytes:
    """Release 12, which every cutter's software opens, and which holds no dates or ids."""
    stream = StringIO()
    drawing = R12FastStreamWriter(stream)
    layers = (("ENGRAVE", _DXF_BLACK, sheet.marks), ("CUT", _DXF_RED, sheet.cuts))
    for layer, colour, outlines in layers:
        for ring in outlines:
            drawing.add_polyline_2d(ring, closed=True, layer=layer, color=colour)
    drawing.close()
    return stream.getvalue().encode()
