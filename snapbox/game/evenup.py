"""Handicaps that set themselves, so that a four-year-old can beat a parent.

Two parts add up. First, the gaps between the seats' quick reactions are closed. Closing those
between their means would overshoot, because slow players also vary more, and a race goes to the
lucky end of a spread. Second, each race costs its winner a little time and gives it to those who
lost.

A blind slap is a very quick reaction, so it earns a handicap, but only once it has won. Probation
takes away that free win from a seat that has already guessed wrong, and costs a slow hand little.
"""

from collections.abc import Sequence

from snapbox.game.events import Event, Joined, Shown, TakenBack, Turned, Verdict
from snapbox.game.rules import MS, Form
from snapbox.game.standing import Finish, Standing

LONGEST_HANDICAP_US = 1_500 * MS
_MEMORY_RACES = 16
_FLUKE_RACES = 6
_STEER_US = 45 * MS


class EvenUp:
    """Starts from the forms in the deal, and learns from every race that the standing has."""

    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._given = standing.dealt.handicaps
        self._forms = dict(self._given.forms)
        self._learnt = 0
        self.handicaps_us: dict[int, int] = {}
        """In whole milliseconds. They change only as a card shows, never in a race."""
        self._set_handicaps()

    def see(self, event: Event) -> None:
        if isinstance(event, Joined):  # someone else sits there now
            self.forms().pop(event.seat, None)
            self._learnt_by_card = -1
        elif isinstance(event, TakenBack):
            self._forms, self._learnt = dict(self._given.forms), 0
            self._set_handicaps()
        elif isinstance(event, Turned | Shown) and self._learnt_by_card != len(
            self._standing.finishes
        ):
            self._set_handicaps()

    def forms(self) -> dict[int, Form]:
        """By seat, after every race so far: to carry into a rematch."""
        finishes = self._standing.finishes
        for finish in finishes[self._learnt :] if self._given.even_up else ():
            if finish.is_timed:
                self._learn(finish)
        self._learnt = len(finishes)
        return self._forms

    def added_us(self, seat: int, verdict: Verdict, reaction_us: int | None) -> int:
        """The seat's handicap and, on probation, as much as its claim beats its usual best by."""
        given, added_us = self._given, self.handicaps_us.get(seat, 0)
        has_erred = given.even_up and given.probation and self._standing.mistakes[seat]
        if has_erred and verdict == "claim" and seat in self._forms and seat not in given.fixed_us:
            floor_us = min(_usual_best_us(self._forms[seat].reactions_us), LONGEST_HANDICAP_US)
            added_us += max(0, floor_us - (reaction_us or 0)) // MS * MS
        return added_us

    def _set_handicaps(self) -> None:
        self._learnt_by_card = len(self._standing.finishes)
        leads = {
            seat: form.steered_us - _usual_best_us(form.reactions_us)
            for seat, form in self.forms().items()
            if self._given.even_up
        }
        least = min(leads.values(), default=0)
        earned = {
            seat: min(LONGEST_HANDICAP_US, round((lead - least) / MS) * MS)
            for seat, lead in leads.items()
        }
        self.handicaps_us = {s: us for s, us in {**earned, **self._given.fixed_us}.items() if us}

    def _learn(self, finish: Finish) -> None:
        # Only those who slapped are steered: an empty chair must not slow everyone else down.
        for hand in finish.hands:
            reactions_us, steered_us = self._forms.get(hand.seat, Form())
            won = (hand.seat in finish.firsts) / len(finish.firsts)
            steered_us += _STEER_US * (won - 1 / len(finish.hands))
            self._forms[hand.seat] = Form(
                (*reactions_us, hand.reaction_us or 0)[-_MEMORY_RACES:],
                max(-LONGEST_HANDICAP_US, min(LONGEST_HANDICAP_US, steered_us)),
            )


def _usual_best_us(reactions_us: Sequence[int]) -> int:
    """One lucky guess is soon forgotten, and two are not."""
    second_quickest = sorted(reactions_us)[:2][-1]
    return min(second_quickest, *reactions_us[-_FLUKE_RACES:])
