"""From a clean slap's edge to the winner's lamp pin going high: the 99th percentile.

Twelve seats play at 1080p on the real clock. Flips block until the next 60 Hz frame, and the mock
pins are given the guard and the tie window of a Pi's. A slap counts as made at a moving picture if
a flip ended after it or in the frame before it. To save time the clock skips its waits until
60 ms before each slap.
"""

from random import Random
from statistics import quantiles
from unittest.mock import patch

import pygame

from snapbox.box.assembly import Parts, assemble
from snapbox.box.clock import IDLE_US, RealClock
from snapbox.box.inputs import pin_map
from snapbox.box.live_settings import LiveSettings
from snapbox.buttons.kernel import GUARD_US
from snapbox.buttons.mock import MockButtons
from snapbox.buttons.script import Script
from snapbox.game.debounce import FIRM_US
from snapbox.game.events import Turned
from snapbox.game.rules import MS, SECOND
from snapbox.pinout import PI_TIE_WINDOW_US
from snapbox.screen.sound.speaker import Speaker
from snapbox.store.places import data_folder
from snapbox.store.saving import Games
from snapbox.store.settings import Settings
from tests.bench.row import Row
from tests.game.snap import SNAP
from tests.screen.opening import open_display

RACES_OF_EACH_KIND = 200
FRAME_US = SECOND // 60
RUN_UP_US = 60 * MS
SEATS = frozenset(range(1, 13))


class Bench(RealClock):
    """The clock, the display's refresh and a player, in one, since each needs the others."""

    def __init__(self):
        self.script, self.rng = Script(), Random(1)
        self.skipped_us = self.flipped_us = 0
        self.slap_us = None
        self.still_us, self.moving_us = [], []

    def now(self):
        return super().now() + self.skipped_us

    def wait(self, until_us, filenos):
        now_us = self.now()
        until_us = min(now_us + IDLE_US, now_us + IDLE_US if until_us is None else until_us)
        real_from_us = until_us if self.slap_us is None else self.slap_us - RUN_UP_US
        self.skipped_us += max(0, min(until_us, real_from_us) - now_us)
        super().wait(until_us, filenos)

    def flip(self, *areas):
        self.wait((self.now() // FRAME_US + 1) * FRAME_US, ())
        self.flipped_us = self.now()

    def see(self, event):
        if isinstance(event, Turned) and SNAP.matches(event.table) and self.slap_us is None:
            # The picture moves shortly before the next card, so a slow hand meets it moving.
            due_us = self.box.mode.game.dealer.due_us
            is_slow = len(self.moving_us) < len(self.still_us)
            from_us = due_us - 250 * MS if is_slow else event.at_us + 250 * MS
            self.slap_us = from_us + self.rng.randrange(200 * MS)
            self.script.press(self.slap_us, self.rng.choice(event.table.holders()))

    def lit(self):
        if self.slap_us is not None and self.now() > self.slap_us:
            is_moving = self.flipped_us > self.slap_us - FRAME_US
            (self.moving_us if is_moving else self.still_us).append(self.now() - self.slap_us)
            self.slap_us = None


class PiLikePins(MockButtons):
    def __init__(self, bench):
        super().__init__(bench.script, bench.now, *pin_map(Settings()))
        self.bench, self.tie_window_us = bench, PI_TIE_WINDOW_US

    def read(self):
        reading = super().read()
        return reading._replace(complete_us=reading.complete_us - GUARD_US)

    def light(self, seats):
        super().light(seats)
        if len(seats) == 1:
            self.bench.lit()


def measure():
    bench, display = Bench(), open_display((1920, 1080))
    parts = Parts(bench, LiveSettings(Settings()), [PiLikePins(bench)], listeners=[bench.see])
    parts.display, parts.speaker, parts.games = display, Speaker(7, ""), Games(data_folder())
    box = bench.box = assemble(parts)
    with patch.multiple(pygame.display, flip=bench.flip, update=bench.flip):
        while min(len(bench.still_us), len(bench.moving_us)) < RACES_OF_EACH_KIND:
            box.mode = play = box.flow.play(bench.now(), SEATS, frozenset())
            while len(play.standing.table.holders()) > 8:
                box.step()
    parts.games.close()
    parts.speaker.close()
    for picture, times_us, frames in (("still", bench.still_us, 0), ("moving", bench.moving_us, 1)):
        slowest_us, limit_us = quantiles(times_us, n=100)[98], 5 * MS + frames * FRAME_US
        yield Row(
            f"slap to lamp, 99th percentile, {picture} picture (ms)",
            slowest_us / MS,
            (FIRM_US + frames * FRAME_US) / MS,
            f"{limit_us / MS:.3g} or less",
            slowest_us <= limit_us,
        )
