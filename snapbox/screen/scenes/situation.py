"""How things stand with each seat, read from a table scene."""

from snapbox.game.cards import Card
from snapbox.game.events import Fined
from snapbox.game.rules import MS
from snapbox.game.table import POT
from snapbox.screen.scenes import flights
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import tag_of
from snapbox.screen.scenes.seat import Hindrance, Mood, SeatView
from snapbox.screen.views import TableScene
from snapbox.screen.words import times
from snapbox.screen.words.names import MARKS

_FINE_SHOWN_US = 1_600 * MS


class Situation:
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
        cards = self._scene.table.pot
        if flights.is_tie_in_the_air(self._moment, self._scene):
            return len(cards), self._scene.swept.get(POT)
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
        # A late hand is locked too, but losing a race should not look like a punishment.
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
