"""Pieces that several scenes share."""

from math import ceil

from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Drawing, remembered
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import (
    CORAL,
    CREAM,
    GOLD,
    INK,
    RAISED,
    Colour,
    legible_on,
    mixed,
)
from snapbox.screen.drawing.shapes import plate, rays, slab
from snapbox.screen.drawing.text import ELLIPSIS, fitted, headline, label, outlined, text, width_of
from snapbox.screen.emblems import EMBLEMS
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.stickers import colour_of, emblem
from snapbox.screen.views import Look
from snapbox.screen.words.names import SHAPES

ROBOT = "\N{ROBOT FACE}"
"""Stands for the robot where a seat's key would be."""
NAME = "snapbox"
TIME_SHAPE = 4.6
"""Width over height of an area that any reaction time fits, so that all have one size of type."""

_LOGO_SEATS = (1, 6, 5, 2, 1, 6, 5)
_MOST_ABREAST = 4


def name_of(moment: Moment, seat: int) -> str:
    return moment.say(SHAPES[EMBLEMS[seat].shape])


def tag_of(look: Look, seat: int, *, is_bot: bool = False) -> str:
    if is_bot:
        return ROBOT
    return look.keys[seat - 1].upper() if seat <= len(look.keys) else ""


def tag(area: Area, name: str) -> Drawing:
    """Who works a seat: the robot, a key, or nothing for a button."""
    if name == ROBOT:
        yield sign(area, "robot", RAISED)
    elif name:
        yield from keycap(area, name)


def keycap(area: Area, name: str) -> Drawing:
    yield slab(area, mixed(CREAM, INK, 0.45), 0.24)
    top = area.part(0, 0, 1, 0.88)
    yield slab(top, CREAM, 0.25)
    yield text(top.scaled(0.9, 1), name, INK)


@remembered
def captioned(area: Area, name: str, words: str, colour: Colour) -> Drawing:
    """An icon and then words, centred together. If there is room for only one, it is the words."""
    lead = area.height * 1.1
    line = fitted(words, *area.cut(lead)[1].size)
    if line.words.endswith(ELLIPSIS):
        yield text(area, words, colour)
        return
    first, second = area.at(0, 0, lead + line.width, area.height).cut(lead)
    yield icon(first.cut(area.height)[0].scaled(0.85), name, colour, legible_on(colour))
    yield label(line.words, line.px, colour).at(second)


def invitation(area: Area, words: str, key: str = "") -> Drawing:
    """What a slap does now. It looks the same everywhere, for those who cannot read it."""
    pill = area.shaped(4.6, 6.5)
    yield plate(pill, GOLD, mixed(GOLD, CREAM, 0.55), 0.5)
    yield from prompt(pill.scaled(0.88, 0.68), words, INK, key)


def prompt(area: Area, words: str, colour: Colour, key: str) -> Drawing:
    """A hand and then words, or a key where there are no buttons to be seen."""
    if not key:
        yield from captioned(area, "hand", words, colour)
        return
    cap, _, rest = area.shaped(5.6, 6.4).columns(0.42, 0.04, 0.54)
    yield from keycap(cap, key)
    yield text(rest, words, colour, "left")


def way_in(moment: Moment, on_buttons: str) -> tuple[str, str]:
    """The words and the key that lead to the lobby, which shows every seat's own."""
    say = moment.say
    return (say("to play!"), say("Space")) if moment.look.keys else (on_buttons, "")


@remembered
def logo(area: Area) -> Drawing:
    """Letters in the seats' colours, jumping a little, as cards do on a slapped table."""
    px = fitted(NAME, *area.scaled(0.84, 0.82).size).px
    widths = [width_of(letter, px) + 0.07 * px for letter in NAME]
    cells = area.at(0, -0.06 * px, sum(widths), area.height).columns(*widths)
    for index, (letter, cell, seat) in enumerate(zip(NAME, cells, _LOGO_SEATS, strict=True)):
        jump = px * 0.04 * (-1) ** index
        yield outlined(letter, px, colour_of(seat)).at(cell.at(0, jump, 0, 0))


@remembered
def winners(area: Area, seats: tuple[int, ...]) -> Drawing:
    """Their emblems, in a blaze of light."""
    yield rays(area, GOLD)
    columns = min(len(seats), _MOST_ABREAST)
    rows = ceil(len(seats) / columns)
    room = area.scaled(1, 0.68)
    for seat, cell in zip(seats, room.shaped(columns / rows).grid(columns, rows), strict=False):
        # Zoomed, so that a tie of any size needs no new sprite.
        alone = cell.at(0, 0, room.side, room.side)
        yield emblem(alone, seat, "glad").zoomed(cell.side / room.side)


def counter(area: Area, number: int) -> Drawing:
    yield rays(area, mixed(GOLD, CORAL, 0.35))
    yield headline(area.shaped(1), str(number), CREAM)
