"""Paints decals on a surface, touching only the areas where one came or went."""

from collections import OrderedDict
from collections.abc import Iterable

import pygame

from snapbox.screen.drawing.decals import Decal, Sprite

Blit = tuple[pygame.Surface, pygame.Rect]

# Enough for the largest cards, a whole deck of them, with all else that one game shows.
_SCREENS_OF_SPRITES = 7


class Shelf:
    def __init__(self, budget_pixels: int) -> None:
        self.pixels = 0
        self._budget_pixels = budget_pixels
        self._surfaces: OrderedDict[Sprite, pygame.Surface] = OrderedDict()

    def get(self, sprite: Sprite) -> pygame.Surface:
        if surface := self._surfaces.get(sprite):
            self._surfaces.move_to_end(sprite)
            return surface
        surface = sprite.paint(*sprite.arguments)
        if sprite.is_kept:
            self._keep(sprite, surface)
        return surface

    def keep_only(self, sprites: Iterable[Sprite]) -> None:
        for sprite in self._surfaces.keys() - sprites:
            self._drop(sprite)

    def _keep(self, sprite: Sprite, surface: pygame.Surface) -> None:
        self._surfaces[sprite] = surface
        self.pixels += surface.width * surface.height
        while self.pixels > self._budget_pixels:
            self._drop(next(iter(self._surfaces)))

    def _drop(self, sprite: Sprite) -> None:
        dropped = self._surfaces.pop(sprite)
        self.pixels -= dropped.width * dropped.height


def placed(decal: Decal, shelf: Shelf) -> Blit:
    surface = shelf.get(decal.sprite)
    if decal.zoom != (1, 1):
        across, down = decal.zoom
        size = (max(round(surface.width * across), 1), max(round(surface.height * down), 1))
        surface = pygame.transform.smoothscale(surface, size)
    if decal.turn:
        surface = pygame.transform.rotate(surface, -90 * decal.turn)
    return surface, surface.get_rect(center=(decal.x, decal.y))


class _Layer:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._by_decal: dict[Decal, Blit] = {}
        self._blits: list[Blit] = []
        self._rects: list[pygame.Rect] = []

    def replace(self, decals: Iterable[Decal]) -> list[pygame.Rect]:
        """Returns the areas of the decals that came and went."""
        gone, self._by_decal, came = self._by_decal, {}, []
        for decal in decals:
            blit = gone.pop(decal, None)
            if blit is None:
                blit = placed(decal, self._shelf)
                came.append(blit[1])
            self._by_decal[decal] = blit
        self._blits = list(self._by_decal.values())
        self._rects = [rect for _, rect in self._blits]
        return came + [rect for _, rect in gone.values()]

    def touching(self, rect: pygame.Rect) -> list[Blit]:
        return [self._blits[index] for index in rect.collidelistall(self._rects)]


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

    def lay(self, below: Iterable[Decal], above: Iterable[Decal]) -> None:
        self._spoilt += self._below.replace(below) + self._above.replace(above)

    def move(self, moving: Iterable[Decal]) -> None:
        self._spoilt += self._moving.replace(moving)

    def touching(self, rect: pygame.Rect) -> list[Blit]:
        """Back to front."""
        return self._below.touching(rect) + self._moving.touching(rect) + self._above.touching(rect)

    def repaint(self) -> list[pygame.Rect]:
        rects, self._spoilt = _merged(self._spoilt), []
        for rect in rects:
            self.surface.set_clip(rect)
            self.surface.fblits(self.touching(rect))
        self.surface.set_clip(None)
        return rects


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Areas that overlap become one, where that leaves fewer pixels to paint."""
    merged: list[pygame.Rect] = []
    for rect in sorted(rects, key=_pixels, reverse=True):
        for index in rect.collidelistall(merged):
            both = rect.union(merged[index])
            if _pixels(both) <= _pixels(rect) + _pixels(merged[index]):
                merged[index] = both
                break
        else:
            merged.append(rect)
    return merged


def _pixels(rect: pygame.Rect) -> int:
    return rect.width * rect.height
