"""Cards on the table."""

import pygame

from snapbox.game.cards import Card
from snapbox.screen.art.cards import CARD_RATIO, CardArt
from snapbox.screen.drawing.box import Box
from snapbox.screen.drawing.palette import CREAM, INK, mixed
from snapbox.screen.drawing.shapes import Size, blank, glow, rounded
from snapbox.screen.drawing.stamps import Drawing, Stamp, kept

ROUNDNESS = 0.09
_THICKNESSES = (2, 5, 12)
"""A pile shows one more edge at each of these numbers of cards."""

_face = kept(CardArt.face)
_back = kept(CardArt.back)
_hollow = kept(rounded)


def card_in(box: Box) -> Box:
    return box.shaped(CARD_RATIO)


def face(box: Box, art: CardArt, card: Card) -> Stamp:
    return _face(art, card, box.size[1]).at(box)


def back(box: Box, art: CardArt) -> Stamp:
    return _back(art, box.size[1]).at(box)


def pile(box: Box, count: int, top: Stamp) -> Drawing:
    yield _beneath(box.size, sum(count >= least for least in _THICKNESSES)).at(box)
    yield top


def hollow(box: Box) -> Stamp:
    """Where a pile would be."""
    return _hollow(box.size, (*INK, 110), int(box.side * ROUNDNESS)).at(box)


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
