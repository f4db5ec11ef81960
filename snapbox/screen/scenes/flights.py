"""Cards in the air: the deal, a turn, a sweep and a fine. They pass under any face-up card."""

from collections.abc import Iterator, Mapping
from math import cos, pi, sin
from typing import NamedTuple

from snapbox.game.cards import Card
from snapbox.game.events import Dealt, Fined, Tied, Won
from snapbox.game.rules import MS, SECOND
from snapbox.game.standing import Finish
from snapbox.game.table import MIDDLE
from snapbox.screen.art.faces import CardArt
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Decal, Drawing, Motion
from snapbox.screen.drawing.palette import GOLD
from snapbox.screen.drawing.shapes import halo
from snapbox.screen.scenes import piles
from snapbox.screen.scenes.mats import down_slot, up_slot
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.views import TableScene

_TURN_US = 200 * MS
_OVERDUE_US = 100 * MS
_LINGER_US = 450 * MS
"""The matching cards lie still for this long after the call, for all to see what matched."""
_SWEEP_US = 400 * MS
_FINE_US = 700 * MS
_DEAL_US, _DEALT_CARD_US, _DEALT_ROUNDS = 1_000 * MS, 350 * MS, 2
_MOST_FINES_FLYING = 2
_LIFT, _LIFT_US = 1.08, 120 * MS


class Field(NamedTuple):
    """Where cards fly from and to."""

    mats: Mapping[int, Area]
    pot_slot: Area | None
    middle: Area

    def up_slot(self, place: int) -> Area:
        return (self.pot_slot or self.middle) if place == MIDDLE else up_slot(self.mats[place])

    def face(self, place: int, art: CardArt, card: Card) -> Decal:
        """The pot zooms a seat's card, so that a deck is painted in one size only."""
        slot, usual = self.up_slot(place), up_slot(next(iter(self.mats.values())))
        decal = piles.face(slot.at(0, 0, usual.width, usual.height), art, card)
        return decal.zoomed(slot.height / usual.height) if place == MIDDLE else decal


def flights(moment: Moment, scene: TableScene, field: Field) -> Drawing:
    if scene.finish:
        yield from _sweep(moment, scene.finish, field)
    if moment.look.reduced_motion:
        return
    for event in scene.recent:
        if isinstance(event, Dealt):
            yield from _deal(moment, field, event)
        elif isinstance(event, Fined) and event.payee and not _is_in_a_storm(event, scene):
            yield _fine(moment, field, event, event.payee)
    yield from _turn(moment, scene, field)


def is_tie_in_the_air(moment: Moment, scene: TableScene) -> bool:
    call = scene.finish and scene.finish.call
    return isinstance(call, Tied) and moment.is_before(call.at_us + _LINGER_US + _SWEEP_US)


def is_deal_in_the_air(moment: Moment, scene: TableScene) -> bool:
    deals = (event for event in scene.recent if isinstance(event, Dealt))
    is_flying = any(moment.is_before(deal.at_us + _DEALT_CARD_US) for deal in deals)
    return is_flying and not moment.look.reduced_motion


def is_turning(moment: Moment, scene: TableScene) -> bool:
    due_us = _turn_due_us(moment, scene)
    if due_us is None or moment.is_before(due_us - _TURN_US):
        return False
    return moment.is_before(due_us + _OVERDUE_US)


def _turn_due_us(moment: Moment, scene: TableScene) -> int | None:
    seat = scene.next_turner
    if seat is None or moment.look.reduced_motion or not scene.table.hand(seat).down:
        return None
    return scene.turn_due_us


def _turn(moment: Moment, scene: TableScene, field: Field) -> Drawing:
    """The back swings up on its edge, like a page. The face then shows whole, in one frame."""
    due_us = _turn_due_us(moment, scene)
    mat = field.mats.get(scene.next_turner or 0)
    if due_us is None or mat is None:
        return
    low, high = down_slot(mat), up_slot(mat)
    hinge, card = high.part(-0.07, 0, 0, 1), piles.back(low, moment.art)

    def pose(done: float) -> list[Decal]:
        risen = done**2
        size = 1 + (high.height / low.height - 1) * risen
        x, y = low.x + (hinge.x - low.x) * risen, low.y + (hinge.y - low.y) * risen
        decal = card._replace(x=round(x), y=round(y))
        return [decal.zoomed(size * max(cos(done * pi / 2), 0.08), size)]

    yield Motion(due_us - _TURN_US, _TURN_US, pose)
    yield Motion(due_us, _OVERDUE_US, lambda _: pose(1), is_held=True)


def _sweep(moment: Moment, finish: Finish, field: Field) -> Drawing:
    call = finish.call
    leave_us = call.at_us + _LINGER_US
    if not moment.is_before(leave_us + _SWEEP_US):
        return
    is_lying = moment.look.reduced_motion or moment.is_before(leave_us)
    is_lifted = not moment.is_before(call.at_us + _LIFT_US)
    goal = down_slot(field.mats[call.seat]) if isinstance(call, Won) else field.up_slot(MIDDLE)
    for place in call.piles:
        slot, top = (
            field.up_slot(place),
            field.face(place, moment.art, finish.table.face_up(place)[0]),
        )
        if is_lying:
            yield from _lifted(slot, top) if is_lifted else [top]
        elif slot != goal:
            yield _flight(top, slot, goal, field.middle, leave_us, _SWEEP_US)


def _lifted(slot: Area, card: Decal) -> Drawing:
    yield halo(slot.scaled(_LIFT), GOLD, piles.ROUNDNESS)
    yield card.zoomed(card.zoom[0] * _LIFT)


def _is_in_a_storm(fine: Fined, scene: TableScene) -> bool:
    """The mats show every fine, but too many cards in the air would flicker."""
    fines = (event for event in scene.recent if isinstance(event, Fined))
    return sum(0 < fine.at_us - other.at_us < SECOND for other in fines) >= _MOST_FINES_FLYING


def _fine(moment: Moment, field: Field, fine: Fined, payee: int) -> Motion:
    """One card stands for them all: a stream of them would strobe."""
    start, goal = down_slot(field.mats[fine.seat]), down_slot(field.mats[payee])
    return _flight(piles.back(start, moment.art), start, goal, field.middle, fine.at_us, _FINE_US)


def _deal(moment: Moment, field: Field, deal: Dealt) -> Iterator[Motion]:
    if not moment.is_before(deal.at_us + _DEAL_US):
        return
    order = sorted(field.mats, key=lambda seat: (seat <= deal.table.last_turner, seat))
    order *= _DEALT_ROUNDS
    for index, seat in enumerate(order):
        goal = down_slot(field.mats[seat])
        start = goal._replace(x=field.middle.x, y=field.middle.y)
        leave_us = deal.at_us + index * (_DEAL_US - _DEALT_CARD_US) // (len(order) - 1)
        yield _flight(piles.back(goal, moment.art), start, goal, start, leave_us, _DEALT_CARD_US)


def _flight(
    card: Decal, start: Area, goal: Area, via: Area, leave_us: int, length_us: int
) -> Motion:
    """On a curve that bends towards `via`, growing or shrinking to the size of its goal."""

    def pose(done: float) -> list[Decal]:
        far = sin(done * pi / 2) ** 2
        a, b, c = (1 - far) ** 2, 2 * far * (1 - far), far**2
        x, y = a * start.x + b * via.x + c * goal.x, a * start.y + b * via.y + c * goal.y
        size = card.zoom[0] * (1 + (goal.height / start.height - 1) * far)
        turn = start.turn if far < 0.5 else goal.turn
        return [Decal(card.sprite, round(x), round(y), turn, (size, size))]

    return Motion(leave_us, length_us, pose)
