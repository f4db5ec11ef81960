"""Plays a saved game back from its events, without judging anything again."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from snapbox.box.live_game import Presenter
from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.box.modes.results import Results
from snapbox.game.events import Event, Paused, Shown, Turned
from snapbox.game.evenup import EvenUp
from snapbox.game.game import COUNTDOWN_US
from snapbox.game.rules import SECOND
from snapbox.game.standing import Standing
from snapbox.screen.views import Look, Scene

_LONGEST_PAUSE_US = 5 * SECOND
_LAST_LOOK_US = 2 * SECOND
_RESULTS_US = 6 * SECOND


class Replay(Mode):
    def __init__(self, now_us: int, events: Sequence[Event]) -> None:
        self._events = deque(_from_now(events, now_us))
        self._results_us = self._events[-1].at_us + _LAST_LOOK_US
        self._standing = Standing.after([self._events[0]])
        super().__init__(self._standing.dealt)
        self._presenter = Presenter(self._standing)
        self._even_up = EvenUp(self._standing)
        self._results: Results | None = None
        self.cues = self._presenter.cues

    def step(self, tick: Tick) -> Exit | None:
        while self._events and self._events[0].at_us <= tick.now_us:
            self._standing.see(event := self._events.popleft())
            self._even_up.see(event)
            self._presenter.see(event)
        ended = self._standing.ended
        if tick.now_us >= self._results_us and ended and ended.winners and not self._results:
            self._results = Results(tick.now_us, self._standing)
            self.cues += self._results.cues
        ends_us = self._results_us + (_RESULTS_US if self._results else 0)
        return "quit" if tick.now_us >= ends_us or tick.has("menu", "gesture") else None

    def scene(self, now_us: int) -> Scene:
        if self._results:
            return self._results.scene(now_us)
        scene = replace(
            self._presenter.scene(now_us), role="replay", handicaps_us=self._even_up.handicaps_us
        )
        coming = next((e for e in self._events if isinstance(e, Turned | Shown | Paused)), None)
        if isinstance(coming, Turned):
            return replace(scene, turn_due_us=coming.at_us)
        if isinstance(coming, Shown) and (not scene.paused or coming.at_us - now_us < COUNTDOWN_US):
            return replace(scene, countdown_ends_us=coming.at_us, paused=None)
        return scene

    def look(self, usual: Look) -> Look:
        return replace(super().look(usual), keys=())

    def due_us(self) -> int | None:
        return self._events[0].at_us if self._events else None


def _from_now(events: Sequence[Event], now_us: int) -> Iterator[Event]:
    """The same events, starting now, with long pauses cut short."""
    shift_us, last_us, is_hidden = now_us - events[0].at_us, events[0].at_us, True
    for event in events:
        if is_hidden:
            shift_us -= max(0, event.at_us - last_us - _LONGEST_PAUSE_US)
        if isinstance(event, Shown | Paused):
            is_hidden = isinstance(event, Paused)
        last_us = event.at_us
        yield dataclasses.replace(event, at_us=event.at_us + shift_us)
