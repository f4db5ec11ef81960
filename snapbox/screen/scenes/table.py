"""A game in play: every seat, the pot, the cards in the air, and the board in the middle."""

from snapbox.game.cards import Card
from snapbox.game.rules import MS, Rules
from snapbox.game.table import POT
from snapbox.screen.drawing.box import Box
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import CREAM, DUSK, GOLD, INK, MIST, PANEL
from snapbox.screen.drawing.shapes import halo, plate
from snapbox.screen.drawing.stamps import Drawing
from snapbox.screen.drawing.text import text
from snapbox.screen.scenes import piles
from snapbox.screen.scenes.board import board
from snapbox.screen.scenes.flights import Field, flights
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.ring import Ring, ring
from snapbox.screen.scenes.seat import seat_mat
from snapbox.screen.scenes.situation import Situation
from snapbox.screen.views import TableScene

_POT_SHAPE = 0.68
_TIES_ARE_LIKELY_US = 20 * MS


def table(moment: Moment, scene: TableScene) -> Drawing:
    around, situation = ring(moment, scene.players), Situation(moment, scene)
    pot_mat, middle = _staged(around, scene)
    field = Field(around.seats, _pot_slot(pot_mat) if pot_mat else None, around.hub)
    for seat, mat in around.seats.items():
        yield from seat_mat(mat, situation.of(seat), moment.art)
    if pot_mat:
        yield from _pot(moment, pot_mat, field, situation.pot())
    if scene.role == "demo" and not situation.is_hidden:
        yield from _spotlight(scene, field)
    yield from board(moment, middle, scene, situation)
    yield from flights(moment, scene, field)


def is_pot_likely(rules: Rules) -> bool:
    """Otherwise a tie is a rare dead heat, and the pot takes no room until there is one."""
    return rules.tie_window_us >= _TIES_ARE_LIKELY_US


def _staged(around: Ring, scene: TableScene) -> tuple[Box | None, Box]:
    """The pot's mat, if it has a part to play, and what is left of the stage."""
    stage = around.stage
    is_taken = scene.finish is not None and POT in scene.finish.call.piles
    if not (scene.table.pot or is_pot_likely(scene.rules) or is_taken):
        return None, stage
    tallest = max((mat.height * 1.1 for mat in around.seats.values()), default=stage.height)
    if stage.width > stage.height:
        height = min(tallest, stage.height, stage.width * 0.36)
        first, rest = stage.cut(height * _POT_SHAPE * 1.1)
        return first.at(0, 0, height * _POT_SHAPE, height), rest
    height = min(tallest, stage.height * 0.38)
    first, rest = stage.rows(height * 1.06, stage.height - height * 1.06)
    return first.at(0, -0.03 * height, height * _POT_SHAPE, height), rest


def _pot_slot(mat: Box) -> Box:
    return piles.card_in(mat.part(0, 0.15, 1, 0.68))


def _pot(moment: Moment, mat: Box, field: Field, pot: tuple[int, Card | None]) -> Drawing:
    slot, (count, top) = _pot_slot(mat), pot
    yield plate(mat, PANEL, GOLD if count else DUSK, 0.12, 0.14)
    yield text(mat.part(0.06, 0.025, 0.88, 0.12), moment.say("Snap Pot"), GOLD if count else MIST)
    if top:
        yield from piles.pile(slot, count, field.face(POT, moment.art, top)._replace(on_top=True))
    else:
        yield from (piles.hollow(slot), icon(slot.scaled(0.6), "pot", DUSK))
    yield text(mat.part(0, 0.862, 1, 0.135), str(count), INK if count else CREAM)


def _spotlight(scene: TableScene, field: Field) -> Drawing:
    """For a demo alone: in a real game the box must not give a match away."""
    matched = scene.table.matched_piles()
    for place in matched:
        slot = field.up_slot(place)
        yield halo(slot, GOLD, piles.ROUNDNESS)
        yield sign(slot.part(0.72, -0.05, 0.4, 0.29), "hand", GOLD)._replace(on_top=True)
    for seat in field.mats if matched else ():
        if seat not in matched and scene.table.hand(seat).up:
            yield piles.hollow(field.up_slot(seat))._replace(on_top=True)
