"""Tells a game in words."""

from collections.abc import Callable, Iterable, Iterator

from snapbox.game.events import Dealt, Ended, Event, Fined, Tied, Turned, Won
from snapbox.game.finish import Camera, Finish
from snapbox.game.rules import MS, SECOND
from snapbox.game.table import POT

_ENDINGS = {
    "last-holder": "nobody else has a card",
    "all-in-pot": "every card is in the pot",
    "stalemate": "no match can ever come",
    "clock": "time is up",
    "given-up": "the game was given up",
}


class Commentary:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._camera = Camera()
        self._began_us = 0
        self._holders: tuple[int, ...] = ()

    def tell(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self._began_us = event.at_us
        finish = self._camera.finish
        self._camera.see(event)
        if finish and isinstance(event, Turned) and finish.margin_us is not None:
            self._say(f"{'':8}{_photo_finish(finish, finish.margin_us)}")
        minutes, seconds = divmod((event.at_us - self._began_us) // SECOND, 60)
        for line in (*_lines(event), *self._who_is_out(event)):
            self._say(f"{minutes:3}:{seconds:02}  {line}")

    def _who_is_out(self, event: Event) -> Iterator[str]:
        if isinstance(event, Dealt | Won | Tied | Fined):
            before, self._holders = self._holders, event.table.holders()
            yield from (
                f"Seat {seat} has no cards." for seat in before if seat not in self._holders
            )


def _lines(event: Event) -> Iterator[str]:
    match event:
        case Dealt():
            yield f"Seat {event.table.last_turner} deals to {len(event.players)} players."
        case Turned():
            turns = "shuffles and turns" if event.shuffled else "turns"
            yield f"Seat {event.seat} {turns} {event.card}."
        case Won():
            call = "SNAP POT!" if POT in event.piles else "SNAP!"
            cards = event.table.hand(event.seat).size
            yield f"{call} Seat {event.seat} is first, and holds {cards}."
        case Tied():
            yield f"A tie between {_seats(event.seats)}. The pot holds {len(event.table.pot)}."
        case Fined(payee=None):
            yield f"Oops! Seat {event.seat} sits out the next match."
        case Fined():
            yield f"Oops! Seat {event.seat} pays {event.cards} to seat {event.payee}."
        case Ended():
            yield f"The win goes to {_seats(event.winners)}: {_ENDINGS[event.reason]}."


def _photo_finish(finish: Finish, margin_us: int) -> str:
    hands = [
        f"seat {hand.seat} {(hand.reaction_us or 0) / MS:.3f}"
        + (f" + {hand.handicap_us // MS}" if hand.handicap_us else "")
        for hand in finish.hands
    ]
    return f"By {margin_us / MS:.3f} ms: {', '.join(hands)}."


def _seats(seats: Iterable[int]) -> str:
    return " and ".join(f"seat {seat}" for seat in seats)
