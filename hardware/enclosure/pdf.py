"""Just enough PDF to print lines at their true size. Pages are drawn in millimetres."""

from itertools import accumulate

from hardware.enclosure.outlines import Point, Ring
from hardware.rounding import figure

DASHED, SOLID = "[3 2] 0 d", "[] 0 d"
_POINTS_PER_MM = 72 / 25.4


def colour(rgb: tuple[int, int, int]) -> str:
    parts = " ".join(figure(part / 255) for part in rgb)
    return f"{parts} RG {parts} rg"


def line(start: Point, end: Point) -> str:
    return f"{_at(start)} m {_at(end)} l S"


def stroked(rings: list[Ring]) -> str:
    return f"{_path(rings)} S"


def filled(rings: list[Ring]) -> str:
    return f"{_path(rings)} B*"


def text(x: float, y: float, words: str) -> str:
    """`words` is ASCII, without brackets."""
    return f"BT /F 3.2 Tf {_at((x, y))} Td ({words}) Tj ET"


def document(pages: list[str], size: Point, shared: str) -> str:
    """`shared` is stored once, and drawn wherever a page says `/Shared Do`."""
    font, scale = "/Font << /F 3 0 R >>", figure(_POINTS_PER_MM, 6)
    paper = _at((size[0] * _POINTS_PER_MM, size[1] * _POINTS_PER_MM))
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 {paper}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        _stream(shared, f"/Subtype /Form /BBox [-2000 -2000 2000 2000] /Resources << {font} >> "),
    ]
    for page in pages:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R "
            f"/Resources << {font} /XObject << /Shared 4 0 R >> >> >>",
            _stream(f"{scale} 0 0 {scale} 0 0 cm\n{page}"),
        ]
    return _indexed(objects)


def _at(point: Point) -> str:
    return f"{figure(point[0], 2)} {figure(point[1], 2)}"


def _path(rings: list[Ring]) -> str:
    return "\n".join(
        f"{_at(first)} m {' '.join(f'{_at(point)} l' for point in rest)} h"
        for first, *rest in rings
    )


def _stream(content: str, keys: str = "") -> str:
    return f"<< {keys}/Length {len(content)} >>\nstream\n{content}\nendstream"


def _indexed(objects: list[str]) -> str:
    chunks = ["%PDF-1.6\n", *(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))]
    *starts, end = accumulate(map(len, chunks))
    index = "".join(f"{start:010} 00000 n \n" for start in starts)
    return (
        f"{''.join(chunks)}xref\n0 {len(chunks)}\n0000000000 65535 f \n{index}"
        f"trailer\n<< /Size {len(chunks)} /Root 1 0 R >>\nstartxref\n{end}\n%%EOF\n"
    )
