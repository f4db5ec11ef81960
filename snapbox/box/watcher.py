"""Turns a game's events into what is seen and heard, for a live game and a replay alike."""

from math import ceil

from snapbox.game.cards import Card
from snapbox.game.events import Dealt, Event, Fined, Joined, Shown, Slapped, Tied, Turned, Won
from snapbox.game.finish import Camera, Finish
from snapbox.game.rules import SECOND
from snapbox.game.standing import Standing
from snapbox.game.table import POT
from snapbox.screen.views import Cue, TableScene

RECENT_US = 3 * SECOND


class Watcher:
    def __init__(self, standing: Standing) -> None:
        """Whoever has the events keeps `standing` up to date."""
        self.standing = standing
        self.cues: list[Cue] = []
        self._rules = standing.dealt.rules
        self._table = standing.table
        self._camera = Camera()
        self._recent: tuple[Dealt | Won | Tied | Fined | Joined, ...] = ()
        self._swept: dict[int, Card] = {}
        self._locked_until_us: dict[int, int] = {}

    def see(self, event: Event) -> None:
        self._camera.see(event)
        if cue := _cue(event):
            self.cues.append(cue)
        if isinstance(event, Slapped) and event.verdict in ("locked", "mistake"):
            self._locked_until_us[event.seat] = event.at_us + self._rules.lock_us
        if isinstance(event, Won | Tied):
            self._swept = {place: self._top_card(place) for place in event.piles}
        if isinstance(event, Dealt | Won | Tied | Fined | Joined):
            self._recent = (*self._since(event.at_us - RECENT_US), event)
        if isinstance(event, Turned | Won | Tied | Fined):
            self._table = event.table

    def finish(self, now_us: int, linger_us: int = 0) -> Finish | None:
        """The latest race's, while its grace runs."""
        finish = self._camera.finish
        if finish and now_us < finish.call.at_us + self._rules.grace_us + linger_us:
            return finish
        return None

    def lamps(self, now_us: int) -> frozenset[int]:
        finish = self.finish(now_us)
        return frozenset(finish.firsts if finish else ())

    def scene(self, now_us: int) -> TableScene:
        standing, clock_us = self.standing, self._rules.clock_us
        left_us = None if clock_us is None else max(0, clock_us - standing.played_us(now_us))
        return TableScene(
            standing.table,
            standing.players,
            standing.bots,
            self._rules,
            next_turner=None if standing.ended else standing.table.next_turner(),
            recent=self._since(now_us - RECENT_US),
            swept=self._swept,
            finish=self.finish(now_us, linger_us=self._rules.between_cards_us // 3),
            resolution_us=standing.dealt.resolution_us,
            paused=standing.paused.reason if standing.paused else None,
            locked=frozenset(s for s, until in self._locked_until_us.items() if now_us < until),
            barred=standing.barred,
            seconds_left=None if left_us is None else ceil(left_us / SECOND),
        )

    def _since(self, from_us: int) -> tuple[Dealt | Won | Tied | Fined | Joined, ...]:
        return tuple(event for event in self._recent if event.at_us > from_us)

    def _top_card(self, place: int) -> Card:
        return (self._table.pot if place == POT else self._table.hand(place).up)[0]


def _cue(event: Event) -> Cue | None:
    match event:
        case Turned():
            return Cue("turn")
        case Slapped(verdict="claim") if event.handicap_us:
            return Cue("click")  # the verdict is a while off, and the button must not feel dead
        case Won():
            return Cue("win", event.seat)
        case Tied():
            return Cue("tie")
        case Fined():
            return Cue("fine")
        case Joined():
            return Cue("join", event.seat)
        case Shown():
            return Cue("go")
    return None
