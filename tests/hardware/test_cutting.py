"""The files that go to the laser and the printer, read back."""

import re
from functools import cache
from io import StringIO
from itertools import combinations
from xml.etree import ElementTree

import ezdxf
import pytest
from shapely import Polygon, box

from hardware.enclosure import laser
from hardware.enclosure.kit import kit
from hardware.enclosure.template import TILE, template
from hardware.parameters import Parameters

SIZES = [Parameters(4), Parameters(3, thickness=4.1, kerf=0.35, sheet_width=1200)]


@cache
def planned(sizes):
    wood = kit(sizes)
    return wood, wood.named_sheets()


def cut_paths(sheet):
    root = ElementTree.fromstring(laser.as_svg(sheet))
    assert root.get("viewBox") == f"0 0 {root.get('width')[:-2]} {root.get('height')[:-2]}"
    paths = (re.findall(r"([\d.]+),([\d.]+)", path.get("d")) for path in root.find("*[@id='cut']"))
    return [Polygon([(float(x), sheet.height - float(y)) for x, y in path]) for path in paths]


def pieces(sheet, kerf):
    """What falls out of the sheet once the beam has burnt its width."""
    found, holes = [], []
    for path in cut_paths(sheet):
        if path.exterior.is_ccw:  # an outline, which must come after its holes
            found.append(Polygon(path.exterior, [hole.exterior for hole in holes]))
            holes = []
        else:
            holes.append(path)
    assert all(piece.is_valid for piece in found)
    return [piece.buffer(-kerf / 2, join_style="mitre") for piece in found]


@pytest.mark.parametrize("sizes", SIZES)
def test_every_part_fits_its_sheet_and_clears_the_others(sizes):
    for sheet in planned(sizes)[1].values():
        parts = pieces(sheet, kerf=0)
        assert len(parts) == len(sheet.names)
        assert all(
            box(4, 4, sizes.sheet_width - 4, sizes.sheet_height - 4).contains(p) for p in parts
        )
        assert all(a.distance(b) > 2 for a, b in combinations(parts, 2))


@pytest.mark.parametrize("sizes", SIZES)
def test_after_the_kerf_is_burnt_away_the_pieces_are_the_panels(sizes):
    wooden, sheets = planned(sizes)
    cut = [
        piece
        for name, sheet in sheets.items()
        if name not in ("test-piece", "guard")
        for piece in pieces(sheet, sizes.kerf)
    ]
    panels = [
        panel.outline
        for made in (wooden.box, wooden.hub, *wooden.pods.values())
        for panel in sum(made.lids.values(), made.body)
    ]
    assert sorted(p.area for p in cut) == pytest.approx(sorted(p.area for p in panels), abs=3)


def test_the_test_piece_has_a_50_mm_key_and_holes_either_side_of_the_one_asked_for():
    plate, key = pieces(planned(SIZES[0])[1]["test-piece"], SIZES[0].kerf)

    def width(shape):
        return round(shape.bounds[2] - shape.bounds[0], 2)

    assert width(key) == 50
    assert sorted(map(width, plate.interiors)) == [25, 26, 27]


def test_the_dxf_holds_what_the_svg_does():
    sheet = planned(SIZES[0])[1]["lid-tv"]
    drawing = ezdxf.read(StringIO(laser.as_dxf(sheet).decode())).modelspace()
    cuts = drawing.query("POLYLINE[layer=='CUT']")
    assert all(line.is_closed for line in cuts)
    for line, path in zip(cuts, cut_paths(sheet), strict=True):
        assert Polygon([(p.x, p.y) for p in line.points()]).equals_exact(path, 1e-6)
    assert len(drawing.query("POLYLINE[layer=='ENGRAVE']")) == len(sheet.marks) > 8


@pytest.mark.parametrize("lid", ["tv", "flat"])
def test_the_paper_template_is_full_size_and_its_pages_cover_the_lid(lid):
    made = planned(SIZES[0])[0].box
    pdf = template(made, lid)
    (scale,) = set(re.findall(r"^(\S+) 0 0 \1 0 0 cm$", pdf, re.MULTILINE))
    assert float(scale) * 25.4 == pytest.approx(72)
    uncovered = box(-made.width / 2, -made.depth / 2, made.width / 2, made.depth / 2)
    for numbers in re.findall(r"q (\S+) (\S+) \S+ \S+ re W n\n1 0 0 1 (\S+) (\S+) cm", pdf):
        left, bottom, x, y = map(float, numbers)
        uncovered -= box(left - x, bottom - y, left - x + TILE[0], bottom - y + TILE[1])
    assert uncovered.is_empty
    assert all(
        f"{x - 5:g} {y + 0:g} m {x + 5:g} {y + 0:g} l S" in pdf
        for x, y, _ in made.buttons[lid].values()
    )


def test_the_paper_templates_index_points_at_its_objects():
    pdf = template(planned(SIZES[0])[0].box, "tv").encode("ascii")
    index = pdf[int(pdf.split()[-2]) :]
    assert index.startswith(b"xref")
    starts = re.findall(rb"(\d{10}) 00000 n", index)
    assert len(starts) == pdf.count(b"endobj")
    assert all(pdf.startswith(b"%d 0 obj" % n, int(at)) for n, at in enumerate(starts, 1))
