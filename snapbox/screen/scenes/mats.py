"""One seat's mat: its emblem, its two piles and their counts, and how things stand with it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from snapbox.game.cards import Card
from snapbox.screen.art.faces import CardArt
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Drawing, remembered
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import (
    CORAL,
    CREAM,
    DUSK,
    GOLD,
    MIST,
    PANEL,
    RAISED,
    Colour,
    legible_on,
    mixed,
)
from snapbox.screen.drawing.shapes import halo, plate
from snapbox.screen.drawing.text import paragraph, text
from snapbox.screen.scenes import piles
from snapbox.screen.scenes.parts import TIME_SHAPE, captioned, tag
from snapbox.screen.scenes.stickers import Face, colour_of, emblem

Mood = Literal["calm", "next", "first", "fined"]
Hindrance = Literal["fined", "locked", "barred", "faulty"]

_FOOT = 0.165
_FACES: dict[Mood, Face] = {"first": "glad", "fined": "sorry"}
_HALOS = {"next": CREAM, "first": GOLD, "fined": CORAL}
_SIGNS = {
    "fined": ("cross", CORAL),
    "locked": ("lock", RAISED),
    "barred": ("hourglass", CORAL),
    "faulty": ("warning", GOLD),
}


class SeatView(NamedTuple):
    seat: int
    down: int
    up: int
    top: Card | None = None
    """None while the face-up cards are hidden."""
    tag: str = ""
    mood: Mood = "calm"
    hindrance: Hindrance | None = None
    note: str = ""
    """Takes the place of the face-up count: a reaction time, or a fault."""
    handicap: str = ""
    absence: tuple[str, str] | None = None
    """An icon and words for a seat with no cards."""
    is_turning: bool = False
    """Its top face-down card is in the air."""


@lru_cache(maxsize=32)
def down_slot(mat: Area) -> Area:
    return piles.card_in(mat.part(0.05, 0.375, 0.31, 0.42))


@lru_cache(maxsize=32)
def up_slot(mat: Area) -> Area:
    return piles.card_in(mat.part(0.395, 0.045, 0.56, 0.75))


@remembered
def seat_mat(mat: Area, view: SeatView, art: CardArt) -> Drawing:
    yield from _body(mat, view._replace(note="", handicap=""), art)
    yield from _foot(mat, view)


@remembered
def _body(mat: Area, view: SeatView, art: CardArt) -> Drawing:
    yield from _mat(mat, view)
    yield from _down(mat, view, art)
    yield from _up(mat, view, art)


def _edge(view: SeatView) -> Colour:
    return RAISED if view.absence else colour_of(view.seat)


def _mat(mat: Area, view: SeatView) -> Drawing:
    if view.mood != "calm":
        yield halo(mat, _HALOS[view.mood])
    tint = 1 if view.mood == "first" and not view.absence else 0.12
    yield plate(mat, mixed(PANEL, _edge(view), tint), _edge(view), 0.09, _FOOT)
    face = _FACES.get(view.mood, "asleep" if view.absence else None)
    yield emblem(mat.part(0.05, 0.045, 0.31, 0.31), view.seat, face)


def _down(mat: Area, view: SeatView, art: CardArt) -> Drawing:
    slot = down_slot(mat)
    if view.down > view.is_turning:
        yield from piles.pile(slot, view.down, piles.back(slot, art))
    else:
        yield piles.hollow(slot)
    if view.hindrance:
        yield sign(slot.scaled(0.98), *_SIGNS[view.hindrance])
    elif view.tag:
        yield from tag(slot.shaped(1).scaled(0.72), view.tag)
    elif view.up and not view.down:
        yield icon(slot.scaled(0.6), "again", DUSK)


def _up(mat: Area, view: SeatView, art: CardArt) -> Drawing:
    slot = up_slot(mat)
    if view.top:
        yield from piles.pile(slot, view.up, piles.face(slot, art, view.top)._replace(on_top=True))
    elif view.up:
        yield from piles.pile(slot, view.up, piles.back(slot, art))
    else:
        yield piles.hollow(slot)
    if view.absence:
        picture, words = view.absence
        yield icon(slot.part(0.15, 0.08, 0.7, 0.5), picture, MIST)
        yield from paragraph(slot.part(0.04, 0.6, 0.92, 0.36), words, MIST)


def _foot(mat: Area, view: SeatView) -> Drawing:
    ink = legible_on(_edge(view))
    left, right = mat.part(0.04, 1 - _FOOT, 0.33, _FOOT), mat.part(0.37, 1 - _FOOT, 0.59, _FOOT)
    yield text(left, str(view.down), ink)
    if view.note:
        yield text(right.shaped(TIME_SHAPE), view.note, ink)
    elif view.handicap:
        count, extra = right.columns(1, 3)
        yield text(count, str(view.up), ink)
        yield from captioned(extra.scaled(1, 0.66), "hourglass", view.handicap, ink)
    else:
        yield text(right, str(view.up), ink)
