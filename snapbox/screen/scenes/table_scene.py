"""A game in play: every seat, the pot, the cards in the air, and what is announced."""

from snapbox.game.cards import Card
from snapbox.game.events import Fined
from snapbox.game.rules import MS, Rules
from snapbox.game.table import MIDDLE
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Drawing
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import CREAM, DUSK, GOLD, INK, MIST, PANEL
from snapbox.screen.drawing.shapes import halo, plate
from snapbox.screen.drawing.text import text
from snapbox.screen.scenes import flights, piles
from snapbox.screen.scenes.announcements import announcement
from snapbox.screen.scenes.flights import Field
from snapbox.screen.scenes.mats import Hindrance, Mood, SeatView, seat_mat
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import tag_of
from snapbox.screen.scenes.ring import Ring, ring
from snapbox.screen.views import TableScene
from snapbox.screen.words import times
from snapbox.screen.words.names import MARKS

_POT_SHAPE = 0.68
_TIES_ARE_LIKELY_US = 20 * MS
_FINE_SHOWN_US = 1_600 * MS


def table(moment: Moment, scene: TableScene) -> Drawing:
    around, seat_views = ring(moment, scene.players), SeatViews(moment, scene)
    pot_mat, middle = _staged(around, scene)
    field = Field(around.seats, _pot_slot(pot_mat) if pot_mat else None, around.hub)
    for seat, mat in around.seats.items():
        yield from seat_mat(mat, seat_views.of(seat), moment.art)
    if pot_mat:
        yield from _pot(moment, pot_mat, field, seat_views.pot())
    if scene.role == "demo" and not seat_views.is_hidden:
        yield from _spotlight(scene, field)
    yield from announcement(moment, middle, scene, seat_views.fines)
    yield from flights.flights(moment, scene, field)


def is_pot_likely(rules: Rules) -> bool:
    """Otherwise a tie is a rare dead heat, and the pot takes no room until there is one."""
    return rules.tie_window_us >= _TIES_ARE_LIKELY_US


def _staged(around: Ring, scene: TableScene) -> tuple[Area | None, Area]:
    """The pot's mat, if it has a part to play, and what is left of the stage."""
    stage = around.stage
    is_taken = scene.finish is not None and MIDDLE in scene.finish.call.piles
    if not (scene.table.middle or is_pot_likely(scene.rules) or is_taken):
        return None, stage
    tallest = max((mat.height * 1.1 for mat in around.seats.values()), default=stage.height)
    if stage.width > stage.height:
        height = min(tallest, stage.height, stage.width * 0.36)
        first, rest = stage.cut(height * _POT_SHAPE * 1.1)
        return first.at(0, 0, height * _POT_SHAPE, height), rest
    height = min(tallest, stage.height * 0.38)
    first, rest = stage.rows(height * 1.06, stage.height - height * 1.06)
    return first.at(0, -0.03 * height, height * _POT_SHAPE, height), rest


def _pot_slot(mat: Area) -> Area:
    return piles.card_in(mat.part(0, 0.15, 1, 0.68))


def _pot(moment: Moment, mat: Area, field: Field, pot: tuple[int, Card | None]) -> Drawing:
    slot, (count, top) = _pot_slot(mat), pot
    yield plate(mat, PANEL, GOLD if count else DUSK, 0.12, 0.14)
    yield text(mat.part(0.06, 0.025, 0.88, 0.12), moment.say("Snap Pot"), GOLD if count else MIST)
    if top:
        yield from piles.pile(
            slot, count, field.face(MIDDLE, moment.art, top)._replace(on_top=True)
        )
    else:
        yield from (piles.hollow(slot), icon(slot.scaled(0.6), "pot", DUSK))
    yield text(mat.part(0, 0.862, 1, 0.135), str(count), INK if count else CREAM)


def _spotlight(scene: TableScene, field: Field) -> Drawing:
    """For a demo alone: in a real game the box must not give a match away."""
    matched = scene.matched
    for place in matched:
        slot = field.up_slot(place)
        yield halo(slot, GOLD, piles.ROUNDNESS)
        yield sign(slot.part(0.72, -0.05, 0.4, 0.29), "hand", GOLD)._replace(on_top=True)
    for seat in field.mats if matched else ():
        if seat not in matched and scene.table.hand(seat).up:
            yield piles.hollow(field.up_slot(seat))._replace(on_top=True)


class SeatViews:
    def __init__(self, moment: Moment, scene: TableScene) -> None:
        self._moment, self._scene = moment, scene
        self.is_hidden = scene.paused is not None or scene.countdown_ends_us is not None
        self.fines = [
            event
            for event in scene.recent
            if isinstance(event, Fined) and moment.is_before(event.at_us + _FINE_SHOWN_US)
        ]
        self._fined = {fine.seat for fine in self.fines}
        # The mats go back to normal with the lamps, though the board may linger.
        finish = scene.finish
        if finish and not moment.is_before(finish.call.at_us + scene.rules.grace_us):
            finish = None
        self._firsts, hands = (finish.firsts, finish.hands) if finish else ((), ())
        self._reactions_us = {hand.seat: hand.reaction_us for hand in hands}
        self._is_undealt = flights.is_deal_in_the_air(moment, scene)

    def of(self, seat: int) -> SeatView:
        scene = self._scene
        down, up = scene.table.hand(seat)
        handicap_us = scene.handicaps_us.get(seat)
        return SeatView(
            seat,
            0 if self._is_undealt else len(down),
            len(up),
            up[0] if up and not self.is_hidden else None,
            tag_of(self._moment.look, seat, is_bot=seat in scene.bots),
            self._mood(seat),
            self._hindrance(seat),
            self._note(seat),
            times.handicap(handicap_us) if handicap_us else "",
            None if down or up else self._absence(),
            len(down) == 1
            and seat == scene.next_turner
            and flights.is_turning(self._moment, scene),
        )

    def pot(self) -> tuple[int, Card | None]:
        """How many cards it has, and the one on show. A tie's cards show when they land."""
        cards = self._scene.table.middle
        if (finish := self._scene.finish) and flights.is_tie_in_the_air(self._moment, self._scene):
            return len(cards), finish.table.middle[0] if MIDDLE in finish.call.piles else None
        return len(cards), cards[0] if cards and not self.is_hidden else None

    def _mood(self, seat: int) -> Mood:
        if seat in self._fined:
            return "fined"
        if self._firsts:
            return "first" if seat in self._firsts else "calm"
        return "next" if seat == self._scene.next_turner else "calm"

    def _hindrance(self, seat: int) -> Hindrance | None:
        if seat in self._moment.frame.marks:
            return "faulty"
        if seat in self._fined:
            return "fined"
        if seat in self._scene.barred:
            return "barred"
        return "locked" if seat in self._scene.locked and seat not in self._reactions_us else None

    def _note(self, seat: int) -> str:
        say = self._moment.say
        if (reaction_us := self._reactions_us.get(seat)) is not None:
            return times.duration(reaction_us, self._scene.resolution_us, say)
        mark = self._moment.frame.marks.get(seat)
        return say(MARKS[mark]) if mark else ""

    def _absence(self) -> tuple[str, str]:
        say = self._moment.say
        return (
            ("hand", say("Slap back in!")) if self._scene.rules.comeback else ("sleep", say("Out"))
        )
