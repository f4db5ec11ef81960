"""Saved games, as the box uses them: trouble with the disk is a notice, never an error."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from snapbox.game.events import Dealt, Event
from snapbox.store import archive
from snapbox.store.archive import Record, SavedGame, read_game, store_fault
from snapbox.store.database import reading
from snapbox.store.facts import read_events
from snapbox.store.recording import Recording
from snapbox.store.trouble import Notice, Trouble
from snapbox.store.writer import Writer

__all__ = ["Games", "Notice", "Record", "SavedGame", "read_game", "store_fault"]

_PATIENCE_S = 1
"""How long reading may wait for writing. It is done between games, in the loop's thread."""


class Games:
    def __init__(self, folder: Path) -> None:
        self._trouble = Trouble(folder)
        self._writer = Writer(self._trouble)
        self._offered: dict[int, Callable[[], Recording]] = {}
        self._trouble.attempt(_look_in)

    @property
    def notice(self) -> Notice | None:
        """`not-saving` goes when saving works again. `store-set-aside` stays."""
        notice = self._trouble.notice
        return "not-saving" if self._writer.is_dropping and notice != "store-too-new" else notice

    def record(self, event: Event) -> None:
        """Returns at once. `Dealt` starts a game and `Ended` finishes it."""
        if isinstance(event, Dealt):
            self._writer.begin(partial(Recording, event))
        else:
            self._writer.add(event)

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
