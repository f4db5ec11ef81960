"""One game as the box plays it: with its bots, its picture and its sounds."""

from collections.abc import Callable, Iterable
from math import ceil

from msgspec.structs import replace

from snapbox.buttons.script import Script
from snapbox.game.bots import Bots
from snapbox.game.cards import Card
from snapbox.game.events import (
    Dealt,
    Ended,
    Event,
    Fined,
    Joined,
    Shown,
    Slapped,
    Tied,
    Turned,
    Won,
)
from snapbox.game.finish import Camera, Finish
from snapbox.game.game import Game
from snapbox.game.rules import MS, SECOND
from snapbox.game.stamps import Blind, Slap
from snapbox.game.standing import Standing
from snapbox.game.table import POT
from snapbox.screen.views import Cue, TableScene

Record = Callable[[Event], None]
_BOT_BOUNCE_US = 2 * MS
RECENT_US = 3 * SECOND


class LiveGame:
    def __init__(self, game: Game, bots: Bots, hands: Script, record: Record) -> None:
        """The bots press their buttons through `hands`."""
        self.game = game
        self.standing = game.standing
        self.presenter = Presenter(game.standing)
        self._bots = bots
        self._hands = hands
        self._record = record
        self._is_filed = False  # hands that land after the end are for the photo finish only

    def hear(self, stamps: Iterable[Slap | Blind], complete_us: int) -> None:
        self.tell(self.game.hear(stamps, complete_us))

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            if not self._is_filed:
                self._record(event)
                self._is_filed = isinstance(event, Ended)
            self.presenter.see(event)
            for slap in self._bots.react(event, self.standing):
                self._hands.press(slap.at_us, slap.seat, bounce_us=slap.at_us % _BOT_BOUNCE_US)

    def scene(self, now_us: int) -> TableScene:
        game, scene = self.game, self.presenter.scene(now_us)
        scene = replace(scene, handicaps_us=game.referee.handicaps_us)
        if game.staged:
            table = game.staged.table
            return replace(scene, table=table, next_turner=table.next_turner(), paused=None)
        if game.countdown_ends_us is None:
            return replace(scene, turn_due_us=game.due_us())
        paused = scene.paused if scene.paused == "void-race" else None
        return replace(scene, countdown_ends_us=game.countdown_ends_us, paused=paused)


class Presenter:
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
