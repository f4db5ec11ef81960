"""Paints stamps on a surface, touching only the areas where one came or went."""

from collections.abc import Iterable

import pygame

from snapbox.screen.drawing.shelf import Shelf
from snapbox.screen.drawing.stamps import Stamp

Blit = tuple[pygame.Surface, pygame.Rect]

# Enough for the largest cards, a whole deck of them, with all else that one game shows.
_SCREENS_OF_SPRITES = 7


def placed(stamp: Stamp, shelf: Shelf) -> Blit:
    surface = shelf.get(stamp.sprite)
    if stamp.zoom != (1, 1):
        across, down = stamp.zoom
        size = (max(round(surface.width * across), 1), max(round(surface.height * down), 1))
        surface = pygame.transform.smoothscale(surface, size)
    if stamp.turn:
        surface = pygame.transform.rotate(surface, -90 * stamp.turn)
    return surface, surface.get_rect(center=(stamp.x, stamp.y))


class _Layer:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._by_stamp: dict[Stamp, Blit] = {}
        self._blits: list[Blit] = []
        self._areas: list[pygame.Rect] = []

    def replace(self, stamps: Iterable[Stamp]) -> list[pygame.Rect]:
        """Returns the areas of the stamps that came and went."""
        gone, self._by_stamp, came = self._by_stamp, {}, []
        for stamp in stamps:
            blit = gone.pop(stamp, None)
            if blit is None:
                blit = placed(stamp, self._shelf)
                came.append(blit[1])
            self._by_stamp[stamp] = blit
        self._blits = list(self._by_stamp.values())
        self._areas = [area for _, area in self._blits]
        return came + [area for _, area in gone.values()]

    def touching(self, area: pygame.Rect) -> list[Blit]:
        return [self._blits[index] for index in area.collidelistall(self._areas)]


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.size = (0, 0)
        self.shelf = Shelf(0)
        self.reset(surface)

    def reset(self, surface: pygame.Surface) -> None:
        if surface.size != self.size:
            self.size = surface.size
            self.shelf = Shelf(_SCREENS_OF_SPRITES * surface.width * surface.height)
        self.surface = surface
        self._below, self._moving, self._above = (_Layer(self.shelf) for _ in range(3))
        self._spoilt: list[pygame.Rect] = []

    def lay(self, below: Iterable[Stamp], above: Iterable[Stamp]) -> None:
        self._spoilt += self._below.replace(below) + self._above.replace(above)

    def move(self, moving: Iterable[Stamp]) -> None:
        self._spoilt += self._moving.replace(moving)

    def touching(self, area: pygame.Rect) -> list[Blit]:
        """Back to front."""
        return self._below.touching(area) + self._moving.touching(area) + self._above.touching(area)

    def repaint(self) -> list[pygame.Rect]:
        areas, self._spoilt = _merged(self._spoilt), []
        for area in areas:
            self.surface.set_clip(area)
            self.surface.fblits(self.touching(area))
        self.surface.set_clip(None)
        return areas


def _merged(areas: list[pygame.Rect]) -> list[pygame.Rect]:
    """Areas that overlap become one, where that leaves fewer pixels to paint."""
    merged: list[pygame.Rect] = []
    for area in sorted(areas, key=_pixels, reverse=True):
        for index in area.collidelistall(merged):
            both = area.union(merged[index])
            if _pixels(both) <= _pixels(area) + _pixels(merged[index]):
                merged[index] = both
                break
        else:
            merged.append(area)
    return merged


def _pixels(area: pygame.Rect) -> int:
    return area.width * area.height
