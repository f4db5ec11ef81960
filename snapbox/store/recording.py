"""The game in play, and how the file is brought up to date with it.

The whole game is kept in memory. So a save that failed is made good by the next one, and if the
file no longer holds the game as it was left (it was set aside, or another snapbox went on with the
same game) the game is saved anew from its deal. Either way a saved game never has a gap.
"""

import sqlite3
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from snapbox.game.events import Dealt, Event
from snapbox.store.archive import Entry, checksum
from snapbox.store.database import writing
from snapbox.store.facts import Codec
from snapbox.store.summary import Scorer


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
        self._scorer = Scorer(deal)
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
        self._lines.append(self._codec.write(event))
        self._scorer.see(event)

    def save(self, folder: Path) -> None:
        with writing(folder) as database:
            if database.execute(f"SELECT id FROM games {_AS_LEFT}", self._saved).fetchone():
                earlier, feats_saved = self._saved, self._feats_saved
            else:
                earlier, feats_saved = _Saved(self._next_id(database)), 0
            saved = self._write_facts(database, earlier)
            self._write_entry(database, saved)
            self._write_feats(database, feats_saved)
        self._saved, self._feats_saved = saved, len(self._scorer.feats)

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
        summary = msgspec.json.encode(self._scorer.summary).decode()
        row = (saved.id, started, summary, saved.length, saved.checksum)
        database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, 0)", row)

    def _write_feats(self, database: sqlite3.Connection, first: int) -> None:
        day = self._started.date().isoformat()
        rows = [(*feat, day) for feat in self._scorer.feats[first:]]
        database.executemany("INSERT INTO feats VALUES (?, ?, ?, ?, ?, ?)", rows)
