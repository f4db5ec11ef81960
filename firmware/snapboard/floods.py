"""Keeps a chattering input from filling the ring that all the seats share."""

from snapboard.sampler import INPUTS, LAP, Sampler

WINDOW_MS = 100
TRIAL_MS = 1000

# Python is slow here, so ordinary play is not counted at all, and a flood only in part.
# The counts can only be too low: a bouncing switch is never blamed for its neighbour.
_UNCOUNTED_RECORDS = 256
_COUNTED_AT_ONCE = 128
_EDGES_IN_A_FLOOD = 512
_EDGES_IN_A_RELAPSE = 128


class FloodGuard:
    """Blocks an input that floods, and tries it again each second.

    It stays `muted` until it has gone through a whole trial without being blocked.
    """

    def __init__(self, sampler: Sampler) -> None:
        self.muted = 0
        self._blocked = 0
        self._sampler = sampler
        self._seen = sampler.head()
        self._trial_ms = TRIAL_MS
        self._window_ms = WINDOW_MS
        self._records = 0
        self._edges = {1 << n: 0 for n in range(INPUTS)}

    def watch(self, elapsed_ms: int) -> None:
        self._window_ms -= elapsed_ms
        if self._window_ms <= 0:
            self._open_window()
        self._trial_ms -= elapsed_ms
        if self._trial_ms <= 0:
            self._open_trial()
        fresh = self._sampler.since(self._seen)
        if fresh:
            self._seen = (self._seen + fresh) % LAP
            self._records += fresh
            if (excess := self._records - _UNCOUNTED_RECORDS) > 0:
                self._count_newest(min(fresh, excess, _COUNTED_AT_ONCE))

    def _open_window(self) -> None:
        self._window_ms = WINDOW_MS
        if self._records > _UNCOUNTED_RECORDS:
            for bit in self._edges:
                self._edges[bit] = 0
        self._records = 0

    def _open_trial(self) -> None:
        self._trial_ms = TRIAL_MS
        self.muted = self._blocked
        if self._blocked:
            self._block(0)

    def _count_newest(self, count: int) -> None:
        before = self._sampler.levels(self._seen - count - 1)
        for number in range(self._seen - count, self._seen):
            levels = self._sampler.levels(number)
            changed = (levels ^ before) & ~self._blocked
            before = levels
            while changed:
                lowest = changed & -changed
                changed ^= lowest
                self._count_edge(lowest)

    def _count_edge(self, bit: int) -> None:
        edges = self._edges[bit] = self._edges[bit] + 1
        if edges >= (_EDGES_IN_A_RELAPSE if self.muted & bit else _EDGES_IN_A_FLOOD):
            self.muted |= bit
            self._block(self._blocked | bit)

    def _block(self, inputs: int) -> None:
        self._blocked = inputs
        self._sampler.block(inputs)
