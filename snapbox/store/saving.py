"""Saved games, as the box uses them: trouble with the disk is a notice, never an error."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Literal, NamedTuple, Self, TypeVar

import msgspec

from snapbox.game.events import Dealt, Event, Resumed, Slapped
from snapbox.game.standing import Standing
from snapbox.store import archive
from snapbox.store.archive import (
    Entry,
    Record,
    SavedGame,
    checksum,
    feats_of,
    read_game,
    store_fault,
    summary_of,
)
from snapbox.store.database import (
    DamagedError,
    StoreError,
    TooNewError,
    reading,
    set_aside,
    writing,
)
from snapbox.store.facts import Codec, read_events

__all__ = ["Games", "Notice", "Record", "SavedGame", "read_game", "store_fault"]

_PATIENCE_S = 1
"""How long reading may wait for writing. It is done between games, in the loop's thread."""
Notice = Literal["not-saving", "store-set-aside", "store-too-new", "store-forgets"]

_T = TypeVar("_T")
MAX_WAITING = 20_000
MAX_EVENTS = 100_000
"""In one game, since it is kept in memory."""

PATIENCE_S = 5


class Games:
    def __init__(self, folder: Path, *, forgets: bool = False) -> None:
        """`forgets` says that the folder is only in memory."""
        self._forgets = forgets
        self._trouble = Trouble(folder)
        self._writer = Writer(self._trouble)
        self._offered: dict[int, Callable[[], Recording]] = {}
        self._shift_us = 0
        self._trouble.attempt(_look_in)

    @property
    def notice(self) -> Notice | None:
        """`not-saving` goes when saving works again. `store-set-aside` stays."""
        notice = self._trouble.notice or ("store-forgets" if self._forgets else None)
        return "not-saving" if self._writer.is_dropping and notice != "store-too-new" else notice

    def record(self, event: Event) -> None:
        """Returns at once. `Dealt` starts a game, and `Resumed` goes on with the unfinished one."""
        if isinstance(event, Dealt):
            self._shift_us = 0
            self._writer.begin(partial(Recording, event))
        elif isinstance(event, Resumed):
            self._shift_us = event.shift_us
            self.resume(event.saved_id)
        else:
            self._writer.add(replace(event, at_us=event.at_us + self._shift_us))

    def unfinished(self) -> SavedGame | None:
        """The latest game, if it has not ended and its record goes as far as play did."""
        self._writer.flush(_PATIENCE_S)
        return self._trouble.attempt(self._offer)

    def resume(self, game_id: int) -> None:
        """Add what is recorded next to this game, which is the unfinished one."""
        if game_id not in self._offered:
            self.unfinished()
        self._writer.begin(self._offered.pop(game_id, None))

    def fame(self, count: int = 5) -> tuple[Sequence[Record], Sequence[Record]]:
        """People's fastest slaps and closest wins, best first."""
        self._writer.flush(_PATIENCE_S)
        return self._trouble.attempt(partial(_fame, count)) or ([], [])

    def flush(self) -> None:
        """Wait, a few seconds at most, until all that was recorded is on the disk."""
        self._writer.flush()

    def close(self) -> None:
        """Flush, and record no more."""
        self._writer.close()

    def _offer(self, folder: Path) -> SavedGame | None:
        with reading(folder, _PATIENCE_S) as database:
            entry = archive.latest_entry(database)
            if entry is None or entry.summary.ending or entry.behind:
                return None
            lines = archive.lines_of(database, entry)
        events = read_events(lines)
        self._offered = {entry.id: partial(Recording.resumed, entry, lines, events)}
        return SavedGame(entry.id, events)


def _look_in(folder: Path) -> None:
    with reading(folder, _PATIENCE_S) as database:
        archive.latest_entry(database)


def _fame(count: int, folder: Path) -> tuple[list[Record], list[Record]]:
    with reading(folder, _PATIENCE_S) as database:
        return archive.hall_of_fame(database, count)


class Trouble:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._failure: Notice | None = None
        self._has_set_aside = False

    @property
    def notice(self) -> Notice | None:
        return self._failure or ("store-set-aside" if self._has_set_aside else None)

    def attempt(self, work: Callable[[Path], _T]) -> _T | None:
        """None if it failed. On a damaged file, it is done again once that is set aside."""
        try:
            return self._on_a_sound_file(work)
        except StoreError as error:
            self._failure = "store-too-new" if isinstance(error, TooNewError) else "not-saving"
            return None

    def clear(self) -> None:
        self._failure = None

    def _on_a_sound_file(self, work: Callable[[Path], _T]) -> _T:
        try:
            return work(self._folder)
        except DamagedError:
            set_aside(self._folder)
            self._has_set_aside = True
            return work(self._folder)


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

    def begin(self, start: Callable[[], "Recording"] | None) -> None:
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
            self._room -= 1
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

    def _switch_to(self, start: Callable[[], "Recording"]) -> None:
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


class _Saved(NamedTuple):
    """How far the file has the game."""

    id: int = 0
    length: int = 0
    checksum: int = 0


_AS_LEFT = "WHERE id = ? AND length = ? AND checksum = ?"


class Recording:
    def __init__(self, deal: Dealt) -> None:
        self._started = datetime.now().astimezone()
        self._codec = Codec()
        self._standing = Standing(deal)
        self._lines = [self._codec.write(deal)]
        self._saved = _Saved()
        self._feats_saved = 0

    @classmethod
    def resumed(cls, entry: Entry, lines: list[str], events: Sequence[Event]) -> Self:
        deal, *rest = events
        assert isinstance(deal, Dealt)
        recording = cls(deal)
        for event in rest:
            recording.add(event)
        recording._started, recording._lines = entry.started, lines
        recording._saved = _Saved(entry.id, entry.length, entry.checksum)
        return recording

    @property
    def is_saved(self) -> bool:
        return self._saved.length == len(self._lines)

    def add(self, event: Event) -> None:
        if self._standing.ended and not isinstance(event, Slapped):
            return  # only the deciding race's late hands come after the end
        self._lines.append(self._codec.write(event))
        self._standing.see(event)

    def save(self, folder: Path) -> None:
        with writing(folder) as database:
            if database.execute(f"SELECT id FROM games {_AS_LEFT}", self._saved).fetchone():
                earlier, feats_saved = self._saved, self._feats_saved
            else:
                earlier, feats_saved = _Saved(self._next_id(database)), 0
            saved = self._write_facts(database, earlier)
            self._write_entry(database, saved)
            self._write_feats(database, feats_saved)
        # Late hands may yet land in the latest race, so it is written again next time.
        self._saved, self._feats_saved = saved, max(0, len(self._standing.finishes) - 1)

    def mark_behind(self, folder: Path) -> None:
        """So that it is not offered again from long ago. This needs no more room on the disk."""
        if self._saved.id:
            with writing(folder) as database:
                database.execute(f"UPDATE games SET behind = 1 {_AS_LEFT}", self._saved)

    @staticmethod
    def _next_id(database: sqlite3.Connection) -> int:
        return int(database.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0])

    def _write_facts(self, database: sqlite3.Connection, earlier: _Saved) -> _Saved:
        lines = self._lines[earlier.length :]
        row = (earlier.id, earlier.length, "\n".join(lines))
        database.execute("INSERT INTO facts VALUES (?, ?, ?)", row)
        return _Saved(earlier.id, len(self._lines), checksum(lines, earlier.checksum))

    def _write_entry(self, database: sqlite3.Connection, saved: _Saved) -> None:
        started = self._started.isoformat(timespec="seconds")
        summary = msgspec.json.encode(summary_of(self._standing)).decode()
        row = (saved.id, started, summary, saved.length, saved.checksum)
        database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, 0)", row)

    def _write_feats(self, database: sqlite3.Connection, first: int) -> None:
        day = self._started.date().isoformat()
        finishes, resolution_us = (
            self._standing.finishes[first:],
            self._standing.dealt.resolution_us,
        )
        rows = [(*feat, day) for finish in finishes for feat in feats_of(finish, resolution_us)]
        database.executemany("INSERT INTO feats VALUES (?, ?, ?, ?, ?, ?)", rows)
