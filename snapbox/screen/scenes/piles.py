"""Cards on the table."""

import pygame

from snapbox.game.cards import Card
from snapbox.screen.art.faces import CARD_RATIO, CardArt
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Decal, Drawing, kept
from snapbox.screen.drawing.palette import CREAM, INK, mixed
from snapbox.screen.drawing.shapes import Size, blank, glow, rounded

ROUNDNESS = 0.09
_THICKNESSES = (2, 5, 12)
"""A pile shows one more edge at each of these numbers of cards."""

_face = kept(CardArt.face)
_back = kept(CardArt.back)
_hollow = kept(rounded)


def card_in(area: Area) -> Area:
    return area.shaped(CARD_RATIO)


def face(area: Area, art: CardArt, card: Card) -> Decal:
    return _face(art, card, area.size[1]).at(area)


def back(area: Area, art: CardArt) -> Decal:
    return _back(art, area.size[1]).at(area)


def pile(area: Area, count: int, top: Decal) -> Drawing:
    yield _beneath(area.size, sum(count >= least for least in _THICKNESSES)).at(area)
    yield top


def hollow(area: Area) -> Decal:
    """Where a pile would be."""
    return _hollow(area.size, (*INK, 110), int(area.side * ROUNDNESS)).at(area)


@kept
def _beneath(size: Size, edges: int) -> pygame.Surface:
    """The shadow of a pile, and the edges of the cards under its top one."""
    width, height = size
    radius, step = int(width * ROUNDNESS), max(round(height / 110), 1)
    blur = 3 * step
    surface = blank((width + 2 * blur, height + 6 * blur))
    surface.blit(glow(size, (10, 0, 25, 170), radius, blur), (0, 2 * blur + (edges + 1) * step))
    for edge in range(edges, 0, -1):
        paper = mixed(CREAM, INK, 0.12 + 0.26 * (edge % 2))
        surface.blit(rounded(size, paper, radius), (blur, 3 * blur + edge * step))
    return surface
