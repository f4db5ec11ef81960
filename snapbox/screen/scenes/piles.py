"""Cards on the table."""

import pygame

from snapbox.game.cards import SUITS, Card, Deck
from snapbox.screen.art.faces import CARD_RATIO, CardArt
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Decal, Drawing, kept
from snapbox.screen.drawing.palette import CREAM, GOLD, INK, css, mixed
from snapbox.screen.drawing.shapes import Size, blank, glow, plate, rounded, vector
from snapbox.screen.drawing.text import fitted, outlined

ROUNDNESS = 0.09
_THICKNESSES = (2, 5, 12)
"""A pile shows one more edge at each of these numbers of cards."""
_TAIL = f'<path d="M0 0H100L50 96Z" fill="{css(GOLD)}"/>'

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


def sample(rank: str) -> Card:
    """Stands for its rank. It is always of one suit, so that its face tells nothing more."""
    return Card(rank, SUITS[0])


def call(area: Area, art: CardArt, deck: Deck, rank: str) -> Drawing:
    """A speech bubble that names a rank: by its letter or, in any other deck, by a card."""
    bubble = area.part(0, 0, 1, 0.86)
    yield plate(bubble, GOLD, GOLD, 0.24)
    yield vector(area.part(0.35, 0.78, 0.3, 0.26), _TAIL)
    if deck.name == "standard":
        yield outlined(rank, fitted("10", *bubble.scaled(0.84, 1).size).px, CREAM).at(bubble)
    else:
        yield face(card_in(bubble.scaled(0.86)), art, sample(rank))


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
