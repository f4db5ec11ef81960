"""The one thread that writes games, so that the disk never holds up a frame or a verdict."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from snapbox.game.events import Ended, Event
from snapbox.store.recording import Recording
from snapbox.store.trouble import Trouble

MAX_WAITING = 20_000
MAX_EVENTS = 100_000
"""In one game, since it is kept in memory."""

PATIENCE_S = 5


class Writer:
    """The public methods are the loop's. The private ones run in the thread."""

    def __init__(self, trouble: Trouble) -> None:
        self.is_dropping = False
        """The game in play has outrun a limit, and the rest of it is not being saved."""
        self._room = 0  # for more events of the game in play
        self._trouble = trouble
        # Bounded by `_is_full`, which leaves room to say that the bound was reached.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._recording: Recording | None = None
        self._has_news = False

    def begin(self, start: Callable[[], Recording] | None) -> None:
        """With None, a game begins that cannot be saved."""
        if start and not self._is_full():
            self._room, self.is_dropping = MAX_EVENTS, False
            self._put(partial(self._switch_to, start))
        else:
            self._room, self.is_dropping = 0, True

    def add(self, event: Event) -> None:
        if self._room == 1 or (self._room and self._is_full()):
            self.begin(None)
            self._put(self._abandon)
        elif self._room:
            self._room = 0 if isinstance(event, Ended) else self._room - 1
            self._put(partial(self._add, event))

    def flush(self, patience_s: float = PATIENCE_S) -> None:
        if self._thread and not self._is_full():
            done = threading.Event()
            self._put(self._save)
            self._put(done.set)
            done.wait(patience_s)

    def close(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join(PATIENCE_S)
        self._room = 0

    def _is_full(self) -> bool:
        return self._jobs.qsize() >= MAX_WAITING

    def _put(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        if self._thread is None:
            # A daemon, so that a disk which hangs cannot keep the box from stopping.
            self._thread = threading.Thread(target=self._run, name="store", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        while job := self._jobs.get():
            job()
            if self._jobs.empty():
                self._save()
        self._has_news = True  # a last try at whatever could not be saved
        self._save()

    def _switch_to(self, start: Callable[[], Recording]) -> None:
        self._save()
        self._recording, self._has_news = start(), True

    def _add(self, event: Event) -> None:
        assert self._recording
        self._recording.add(event)
        self._has_news = True

    def _save(self) -> None:
        recording, has_news, self._has_news = self._recording, self._has_news, False
        if recording and has_news and not recording.is_saved:
            self._trouble.attempt(recording.save)
            if recording.is_saved:
                self._trouble.clear()
            else:
                self._trouble.attempt(recording.mark_behind)

    def _abandon(self) -> None:
        assert self._recording
        self._save()
        self._trouble.attempt(self._recording.mark_behind)
        self._recording = None
