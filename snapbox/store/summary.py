"""What is worth knowing of a game without reading it through: its outcome and its feats."""

from typing import Literal, NamedTuple

from msgspec import Struct

from snapbox.game.events import Dealt, Ended, Event, Joined, Paused, Shown, Tied, Turned, Won
from snapbox.game.finish import Camera, Finish

FeatKind = Literal["fastest", "closest"]


class Summary(Struct):
    """Saved as JSON under these names, and so part of the format."""

    preset: str
    people: list[int]
    bots: list[int]
    turns: int = 0
    races: int = 0
    played_us: int = 0
    """Pauses do not count."""
    winners: tuple[int, ...] = ()
    ending: str | None = None

    @property
    def is_finished(self) -> bool:
        return self.ending not in (None, "given-up")


class Feat(NamedTuple):
    kind: FeatKind
    time_us: int
    at_us: int
    seat: int
    resolution_us: int


class Scorer:
    """Follows one game, from the event after its deal."""

    def __init__(self, deal: Dealt) -> None:
        self.summary = Summary(deal.preset, sorted(deal.players - deal.bots), sorted(deal.bots))
        self.feats: list[Feat] = []
        self._resolution_us = deal.resolution_us
        self._camera = Camera()
        self._running_since: int | None = deal.at_us

    def see(self, event: Event) -> None:
        self._run_clock(event)
        self._watch_race(event)
        summary = self.summary
        match event:
            case Turned():
                summary.turns += 1
            case Won() | Tied():
                summary.races += 1
            case Joined(seat=seat):
                summary.people = sorted({*summary.people, seat})
                summary.bots = [bot for bot in summary.bots if bot != seat]
            case Ended():
                summary.winners, summary.ending = event.winners, event.reason

    def _run_clock(self, event: Event) -> None:
        # What comes before a `Shown` is a countdown, or the time that the box was off.
        if self._running_since is not None and not isinstance(event, Shown):
            self.summary.played_us += event.at_us - self._running_since
        if isinstance(event, Paused):
            self._running_since = None
        elif isinstance(event, Shown) or self._running_since is not None:
            self._running_since = event.at_us

    def _watch_race(self, event: Event) -> None:
        """A race is scored once no more late hands can land in it."""
        finish = self._camera.finish
        if finish and isinstance(event, Turned | Paused | Won | Tied | Ended):
            self._score(finish)
        self._camera.see(event)

    def _score(self, finish: Finish) -> None:
        people, call = self.summary.people, finish.call
        reactions = [
            (hand.reaction_us, hand.at_us, hand.seat)
            for hand in finish.hands
            if hand.seat in people and hand.reaction_us is not None
        ]
        if reactions:
            self._keep("fastest", *min(reactions))
        margin_us = finish.margin_us
        if isinstance(call, Won) and call.seat in people and margin_us is not None:
            self._keep("closest", margin_us, call.at_us, call.seat)

    def _keep(self, kind: FeatKind, time_us: int, at_us: int, seat: int) -> None:
        self.feats.append(Feat(kind, time_us, at_us, seat, self._resolution_us))
