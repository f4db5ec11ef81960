"""How a game stands, worked out from its events alone: for the screen, results and resuming."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from snapbox.game.events import (
    Dealt,
    Ended,
    Event,
    Fined,
    Joined,
    Paused,
    Shown,
    Slapped,
    Tied,
    Turned,
    Won,
)
from snapbox.game.table import Table


class Standing:
    def __init__(self, dealt: Dealt) -> None:
        self.dealt = dealt
        self.table = dealt.table
        self.players = dealt.players
        self.bots = dealt.bots
        self.barred = frozenset[int]()
        self.mistakes = Counter[int]()
        self.races_won = Counter[int]()
        self.best_reaction_us: dict[int, int] = {}
        self.slappers: set[int] = set()
        self.has_turned = False
        self.paused: Paused | None = None
        self.ended: Ended | None = None
        self._shown_us: int | None = None
        self._played_us = 0
        self._held_cards_us: dict[int, int] = {}

    @classmethod
    def after(cls, events: Iterable[Event]) -> Self:
        dealt, *rest = events
        assert isinstance(dealt, Dealt)
        standing = cls(dealt)
        for event in rest:
            standing.see(event)
        return standing

    @property
    def people(self) -> frozenset[int]:
        return self.players - self.bots

    @property
    def is_running(self) -> bool:
        """The face-up cards show and slaps count."""
        return self._shown_us is not None

    def played_us(self, at_us: int) -> int:
        return self._played_us + (0 if self._shown_us is None else at_us - self._shown_us)

    def time_up_us(self) -> int | None:
        """T10, while a timed game is running."""
        clock_us = self.dealt.rules.clock_us
        if clock_us is None or self._shown_us is None:
            return None
        return self._shown_us + max(0, clock_us - self._played_us)

    def places(self) -> dict[int, int]:
        """Best first: by cards, and then by who held some the longest. Equals share a place."""
        merits = {seat: self._merit(seat) for seat in sorted(self.players)}
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        return {seat: 1 + sum(merit > merits[seat] for merit in merits.values()) for seat in ranked}

    def see(self, event: Event) -> None:
        match event:
            case Turned():
                self.has_turned = True
                self._lay(event.table, event.at_us)
            case Slapped():
                self._time(event)
            case Won() | Tied() | Fined():
                self._lay(event.table, event.at_us)
                self._count(event)
            case Joined():
                self.players, self.bots = self.players | {event.seat}, self.bots - {event.seat}
            case Shown():
                self.paused, self._shown_us = None, event.at_us
            case Paused():
                self.paused = event
                self._stop_clock(event.at_us)
            case Ended():
                self.ended = event
                self._stop_clock(event.at_us)

    def _time(self, slap: Slapped) -> None:
        self.slappers.add(slap.seat)
        # A late slap counts too: a child who never wins a race still has a best.
        if slap.reaction_us is not None and slap.reaction_us >= self.dealt.rules.guess_us:
            best_us = self.best_reaction_us.get(slap.seat, slap.reaction_us)
            self.best_reaction_us[slap.seat] = min(best_us, slap.reaction_us)

    def _count(self, call: Won | Tied | Fined) -> None:
        if isinstance(call, Won):
            self.races_won[call.seat] += 1
        elif isinstance(call, Fined):
            self.mistakes[call.seat] += 1
            if call.payee is None:
                self.barred |= {call.seat}

    def _lay(self, table: Table, at_us: int) -> None:
        if self.barred and self.table.matched_ranks() - table.matched_ranks():
            self.barred = frozenset()
        self._held_cards_us |= dict.fromkeys(self.table.holders(), at_us)
        self.table = table

    def _stop_clock(self, at_us: int) -> None:
        self._played_us, self._shown_us = self.played_us(at_us), None

    def _merit(self, seat: int) -> tuple[int, int]:
        cards = self.table.hand(seat).size
        return cards, 0 if cards else self._held_cards_us.get(seat, 0)
