"""Painted sprites, up to a budget of memory. The one unused for longest goes first."""

from collections import OrderedDict
from collections.abc import Iterable

import pygame

from snapbox.screen.drawing.stamps import Sprite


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
