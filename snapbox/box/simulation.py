"""Bots play one game after another on mock pins and virtual time, in the real loop."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from snapbox.box.assembly import Parts, assemble
from snapbox.box.clock import VirtualClock
from snapbox.box.live_settings import LiveSettings
from snapbox.buttons.mock import MockButtons
from snapbox.buttons.script import Script
from snapbox.game.events import Event, Listener, Shown, Tied, Won
from snapbox.game.rules import MINUTE, MS, SECOND
from snapbox.game.standing import Standing
from snapbox.pinout import PI_BUTTONS, PI_LAMPS
from snapbox.store.settings import Settings, replaced

LONGEST_GAME_US = 24 * 60 * MINUTE


class Simulation:
    """Its games are rematches, so handicaps carry from each into the next."""

    def __init__(
        self,
        settings: Settings,
        reactions_us: Sequence[int],
        seed: int | None,
        listeners: Sequence[Listener] = (),
    ) -> None:
        self._seats = seats = range(1, len(reactions_us) + 1)
        # The stamps alone decide, so the loop need not wake for every edge.
        self._clock = VirtualClock(shortest_us=20 * MS, longest_us=5 * SECOND)
        self._standings: list[Standing] = []
        self._waits_us: list[int] = []
        self._last_race_us = 0
        hands, pins = Script(), (dict(zip(seats, p, strict=False)) for p in (PI_BUTTONS, PI_LAMPS))
        parts = Parts(
            self._clock,
            LiveSettings(replaced(settings, {"seats": len(seats)})),
            sources=(),
            seed=seed,
            listeners=[self._time_race, *listeners],
            bot_hands=hands,
            bot_buttons=MockButtons(hands, self._clock.now, *pins),
            bot_reactions_us=dict(enumerate(reactions_us, 1)),
        )
        self._box = assemble(parts)

    def play(self) -> Standing:
        box, began_us = self._box, self._clock.now_us
        box.mode = play = box.flow.play(began_us, frozenset(), frozenset(self._seats))
        while box.mode is play and self._clock.now_us - began_us < LONGEST_GAME_US:
            box.step()
        self._standings.append(play.standing)
        return play.standing

    def report(self) -> dict[str, Any]:
        """A shared win counts for each who shares it."""
        ends = [(game.ended, game) for game in self._standings if game.ended]
        wins = Counter(seat for ended, _ in ends for seat in ended.winners)
        minutes = [game.played_us(ended.at_us) / MINUTE for ended, game in ends]
        waits = [wait_us / SECOND for wait_us in self._waits_us]
        return {
            "games": len(self._standings),
            "finished": len(ends),
            "wins": [wins[seat] for seat in self._seats],
            "races_won": [sum(g.races_won[seat] for g in self._standings) for seat in self._seats],
            "mistakes": [sum(g.mistakes[seat] for g in self._standings) for seat in self._seats],
            "median_minutes": round(median(minutes), 2) if minutes else None,
            "median_wait_seconds": round(median(waits), 1) if waits else None,
        }

    def _time_race(self, event: Event) -> None:
        if isinstance(event, Won | Tied):
            self._waits_us.append(event.at_us - self._last_race_us)
        if isinstance(event, Won | Tied | Shown):
            self._last_race_us = event.at_us
