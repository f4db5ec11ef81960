"""Handicaps that set themselves, so that a four-year-old can beat a parent.

Two parts add up. First, the gaps between the seats' quick reactions are closed. Closing those
between their means would overshoot, because slow players also vary more, and a race goes to the
lucky end of a spread. Second, each race costs its winner a little time and gives it to those who
lost.

A blind slap is a very quick reaction, so it earns a handicap, but only once it has won. Probation
takes away that free win from a seat that has already guessed wrong, and costs a slow hand little.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from snapbox.game.events import Event, Joined
from snapbox.game.finish import Camera, Finish
from snapbox.game.rules import MS

LONGEST_HANDICAP_US = 1_500 * MS
_MEMORY_RACES = 16
_FLUKE_RACES = 6
_STEER_US = 45 * MS


class EvenUp:
    """Outlives a game, so that handicaps carry into a rematch."""

    def __init__(self, *, automatic: bool = False) -> None:
        self.automatic = automatic
        self.fixed_us: Mapping[int, int] = {}
        self.probation = True
        self._camera = Camera()
        self._reactions_us = defaultdict[int, list[int]](list)
        self._steered_us = defaultdict[int, float](float)
        self._quick_us: dict[int, int] = {}

    def see(self, event: Event) -> None:
        if not self.automatic:
            return
        finish = self._camera.finish
        self._camera.see(event)
        if finish and not self._camera.finish:
            self._learn(finish)
        if isinstance(event, Joined):
            self.forget(event.seat)

    def forget(self, seat: int) -> None:
        """Someone else sits there now."""
        if finish := self._camera.finish:
            self._camera = Camera()
            self._learn(finish)
        for by_seat in (self._reactions_us, self._steered_us, self._quick_us):
            by_seat.pop(seat, None)

    def handicaps_us(self, players: Iterable[int]) -> dict[int, int]:
        """In whole milliseconds. A seat that has yet to slap has none."""
        quick_us = self._quick_us if self.automatic else {}
        leads = {s: self._steered_us[s] - quick_us[s] for s in players if s in quick_us}
        least = min(leads.values(), default=0)
        earned = {
            seat: min(LONGEST_HANDICAP_US, round((lead - least) / MS) * MS)
            for seat, lead in leads.items()
        }
        return {seat: time_us for seat, time_us in {**earned, **self.fixed_us}.items() if time_us}

    def floors_us(self) -> dict[int, int]:
        """Probation: the quickest that each seat's reaction can count, once it has erred."""
        if not (self.automatic and self.probation):
            return {}
        return {
            seat: min(quick_us, LONGEST_HANDICAP_US)
            for seat, quick_us in self._quick_us.items()
            if seat not in self.fixed_us
        }

    def _learn(self, finish: Finish) -> None:
        # Only those who slapped are steered: an empty chair must not slow everyone else down.
        for hand in finish.hands:
            reactions = self._reactions_us[hand.seat]
            reactions[:] = [*reactions, hand.reaction_us or 0][-_MEMORY_RACES:]
            self._quick_us[hand.seat] = _usual_best_us(reactions)
            won = (hand.seat in finish.firsts) / len(finish.firsts)
            steered = self._steered_us[hand.seat] + _STEER_US * (won - 1 / len(finish.hands))
            self._steered_us[hand.seat] = max(
                -LONGEST_HANDICAP_US, min(LONGEST_HANDICAP_US, steered)
            )


def _usual_best_us(reactions_us: Sequence[int]) -> int:
    """One lucky guess is soon forgotten, and two are not."""
    second_quickest = sorted(reactions_us)[:2][-1]
    return min(second_quickest, *reactions_us[-_FLUKE_RACES:])
