"""Flat shapes, and one way to list their corners whichever version of shapely made them."""

from collections.abc import Iterator
from math import cos, hypot, pi, sin

from shapely import MultiPolygon, Polygon, box, get_parts
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from hardware.rounding import tidy

Shape = BaseGeometry
Point = tuple[float, float]
Ring = tuple[Point, ...]
"""A closed outline with the material on its left: anticlockwise, or clockwise round a hole."""


def rectangle(x: float, y: float, width: float, height: float) -> Polygon:
    # Rounded, so that edges which should meet do meet, and leave no sliver between them.
    edges = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    left, bottom, right, top = (round(edge, 6) for edge in edges)
    return box(left, bottom, right, top)


def circle(x: float, y: float, width: float) -> Polygon:
    return slot(x, y, width, width)


def slot(x: float, y: float, width: float, height: float) -> Polygon:
    """A rectangle with round ends."""
    radius = min(width, height) / 2
    steps = 18 if radius > 5 else 5
    points = []
    for quarter, (across, up) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        mid_x, mid_y = x + across * (width / 2 - radius), y + up * (height / 2 - radius)
        for angle in (pi / 2 * (quarter + step / steps) for step in range(steps + 1)):
            points.append((tidy(mid_x + radius * cos(angle)), tidy(mid_y + radius * sin(angle))))
    return Polygon(points)


def together(shapes: list[Shape]) -> MultiPolygon:
    """Shapes that do not touch, as one."""
    return MultiPolygon([part for shape in shapes for part in get_parts(shape)])


def rings(shape: Shape) -> list[Ring]:
    """Holes come first, so that a laser cuts them while the part is still held."""
    polygons = [orient(part) for part in get_parts(shape) if not part.is_empty]
    holes = [_corners(list(hole.coords)) for each in polygons for hole in each.interiors]
    return sorted(holes) + sorted(_corners(list(each.exterior.coords)) for each in polygons)


def moved(ring: Ring, x: float, y: float) -> Ring:
    return tuple((tidy(across + x), tidy(up + y)) for across, up in ring)


def grown(ring: Ring, distance: float) -> Ring:
    """Every edge moved away from the material. Shapely's buffer rounds differently by version."""
    corners = []
    for before, (x, y), after in _with_neighbours(list(ring)):
        (ax, ay), (bx, by) = _outwards(before, (x, y)), _outwards((x, y), after)
        mitre = distance / (1 + ax * bx + ay * by)
        corners.append((tidy(x + (ax + bx) * mitre), tidy(y + (ay + by) * mitre)))
    return tuple(corners)


def _outwards(start: Point, end: Point) -> Point:
    across, up = end[0] - start[0], end[1] - start[1]
    return up / hypot(across, up), -across / hypot(across, up)


def _with_neighbours(points: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)


def _corners(coordinates: list[tuple[float, ...]]) -> Ring:
    points = [(tidy(x), tidy(y)) for x, y in coordinates[:-1]]
    distinct = [point for before, point, _ in _with_neighbours(points) if point != before]
    corners = [
        (x, y)
        for (ax, ay), (x, y), (bx, by) in _with_neighbours(distinct)
        if abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > 1e-8
    ]
    first = corners.index(min(corners))
    return tuple(corners[first:] + corners[:first])
