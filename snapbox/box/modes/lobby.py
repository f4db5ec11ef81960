"""Slap to join. The game starts when nobody more has come for a few seconds."""

from collections.abc import Iterable

from snapbox.box.host import Host
from snapbox.box.live_settings import LiveSettings
from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.game.rules import SECOND
from snapbox.screen.views import Cue, LobbyScene

WAIT_US = 4 * SECOND
REMATCH_WAIT_US = 2 * SECOND
_EMPTY_US = 30 * SECOND


class Lobby(Mode):
    def __init__(
        self,
        now_us: int,
        host: Host,
        live: LiveSettings,
        people: Iterable[int],
        wait_us: int = WAIT_US,
    ) -> None:
        super().__init__()
        self._host = host
        self._settings = live.settings
        self._joined_us = {seat: now_us for seat in people if seat <= self._settings.seats}
        self._ends_us = now_us + (wait_us if self._joined_us else _EMPTY_US)
        self._held_back = False
        self.cues += [Cue("join", seat) for seat in self._joined_us][:1]

    @property
    def people(self) -> frozenset[int]:
        return frozenset(self._joined_us)

    def step(self, tick: Tick) -> Exit | None:
        if tick.has("menu", "gesture"):
            return "menu"
        for seat in tick.pressed(self._settings.seats):
            if seat not in self._joined_us:
                self._joined_us = {**self._joined_us, seat: tick.now_us}
                self._ends_us = tick.now_us + WAIT_US
                self.cues.append(Cue("join", seat))
        self._held_back = tick.gesture is not None
        if tick.now_us >= self._ends_us and not self._held_back:
            return "done" if self._joined_us else "idle"
        return "done" if self._joined_us and tick.has("table") else None

    def scene(self, now_us: int) -> LobbyScene:
        is_waiting = not self._joined_us or (self._held_back and now_us >= self._ends_us)
        bots = self._host.bots_for(self.people)
        starts_us = None if is_waiting else self._ends_us
        return LobbyScene(self._joined_us, bots, self._settings.preset, starts_us)

    def lamps(self, now_us: int) -> frozenset[int]:
        return self.people
