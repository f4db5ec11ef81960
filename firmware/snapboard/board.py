"""The main loop: obey the host, and ship it the records.

Nothing in it allocates, so MicroPython never stops it to collect garbage.
"""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from snapboard.floods import FloodGuard
from snapboard.lamps import Lamps
from snapboard.link import Link
from snapboard.sampler import LAP, RECORD_BYTES, SLOTS, Sampler

PROTOCOL = 1
VERSION = b"1.1"

SILENCE_MS = 2000  # after this long without a command, the host has gone
IDLE_BEAT_MS = 45  # just inside the host's own idle wait, so that it is not woken twice
HURRY_MS = 40  # for this long after an edge, there is a beat every millisecond

_HELLO = b"H snapbox %d " % PROTOCOL + VERSION
_RECORDS_IN_A_LINE = 32
_SAFE_SLOTS = SLOTS - 8  # DMA's count lags a little behind its writes


class Board:
    """Timers count down to zero. A stored tick would come round again after six days."""

    def __init__(self) -> None:
        self._lamps = Lamps()
        self._link = Link()
        self._sampler = Sampler()
        self._guard = FloodGuard(self._sampler)
        self._serving = False
        self._unsent = 0
        self._levels = 0
        self._patience_ms = 0
        self._hurry_ms = 0
        self._beat_ms = 0

    def run(self) -> None:
        try:
            then = ticks_ms()
            while True:
                now = ticks_ms()
                self._step(ticks_diff(now, then))
                then = now
        finally:  # Ctrl-C, as from mpremote
            self._sampler.close()
            self._lamps.show(0)

    def _step(self, elapsed_ms: int) -> None:
        self._patience_ms = max(self._patience_ms - elapsed_ms, 0)
        self._hurry_ms = max(self._hurry_ms - elapsed_ms, 0)
        if self._link.receive():
            self._obey()
        self._guard.watch(elapsed_ms)
        if self._serving and not self._patience_ms:
            self._serving = False
            self._lamps.show(0)
        if self._serving:
            self._beat(elapsed_ms)
            self._ship()

    def _obey(self) -> None:
        link = self._link
        self._patience_ms = SILENCE_MS
        if link.command_is(b"#snapbox"):
            self._greet()
        elif not self._serving:
            return
        elif (token := link.number_after(b"#p")) >= 0:
            self._answer_ping(token)
        elif (outputs := link.number_after(b"#l")) >= 0:
            self._lamps.show(outputs)
        elif (hurry_ms := link.number_after(b"#h")) >= 0:
            self._hurry_ms = min(hurry_ms, HURRY_MS)

    def _greet(self) -> None:
        self._serving = True
        self._unsent = self._sampler.head()
        self._link.end_line()  # one may have been cut when the last host went
        self._link.begin(_HELLO)
        self._link.send()

    def _answer_ping(self, token: int) -> None:
        before = self._sampler.head()
        self._sampler.mark()
        head = self._sampler.head()
        if head != before:  # with the marker shorted, the newest record could be of any age
            self._link.begin(b"P ")
            self._link.add_number(token)
            self._add_records(head - 1, 1)
            self._link.send()

    def _beat(self, elapsed_ms: int) -> None:
        levels = self._sampler.levels(self._sampler.head() - 1)
        if levels != self._levels:
            self._levels = levels
            self._hurry_ms = HURRY_MS
        self._beat_ms -= elapsed_ms
        if self._beat_ms <= 0 or (self._hurry_ms and elapsed_ms):
            self._beat_ms = IDLE_BEAT_MS
            self._sampler.mark()

    def _ship(self) -> None:
        first = self._unsent
        waiting = self._sampler.since(first)
        if not waiting:
            return
        count = min(waiting, _RECORDS_IN_A_LINE, SLOTS - first % SLOTS)  # up to the ring's end
        self._link.begin(b"R ")
        self._link.add_number(first)
        self._link.add_number(self._guard.muted)
        self._add_records(first, count)
        if self._sampler.since(first) > _SAFE_SLOTS:  # overwritten, perhaps during the copy
            self._unsent = self._sampler.head()
            return
        self._link.send()
        self._unsent = (first + count) % LAP

    def _add_records(self, first: int, count: int) -> None:
        start = first % SLOTS * RECORD_BYTES
        self._link.add_base64(self._sampler.ring, start, count * RECORD_BYTES)
