"""The SQLite file of saved games: its tables, and what can be wrong with it.

Every use opens the file, runs one short transaction and closes it. So nothing is held that would
keep another snapbox waiting, and a file that was moved, deleted or mended is simply found afresh.

The journal is a rollback journal, because a write-ahead log cannot be read by a user who may not
write its folder. It is kept between transactions, so that a full disk still has room for it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from snapbox.errors import SnapboxError
from snapbox.store import files

FILE_NAME = "games.db"
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"SNAP")
_PAGE_BYTES = 4096

_SCHEMA = f"""
PRAGMA page_size = {_PAGE_BYTES};
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,      -- by the wall clock, so only a label
    summary TEXT NOT NULL,      -- JSON, so that listing games need not read their facts
    length INTEGER NOT NULL,    -- how many facts
    checksum INTEGER NOT NULL,  -- their CRC-32
    behind INTEGER NOT NULL     -- 1 if play went on beyond the last of them
);
CREATE TABLE facts (
    game INTEGER NOT NULL REFERENCES games,
    first INTEGER NOT NULL,     -- how many of the game's facts come before these
    lines TEXT NOT NULL,
    UNIQUE (game, first)
);
CREATE TABLE feats (
    kind TEXT NOT NULL,
    time_us INTEGER NOT NULL,
    at_us INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    resolution_us INTEGER NOT NULL,
    day TEXT NOT NULL,
    UNIQUE (kind, time_us, at_us) ON CONFLICT IGNORE
);
"""
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # a table or a column has gone
    sqlite3.SQLITE_CONSTRAINT,
}


class StoreError(SnapboxError):
    """The file cannot be used now. It may be sound."""


class DamagedError(StoreError):
    def __init__(self, path: Path, how: object) -> None:
        cure = "Move it away, or put back a copy. With none, snapbox starts a new one"
        super().__init__(f"{path} is damaged ({ascii(str(how))[1:-1]:.80})", cure)


class TooNewError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was saved by a newer snapbox", "Upgrade snapbox")


class BadRowError(Exception):
    """SQLite is content with a row, but it is not what was written."""


@contextmanager
def reading(folder: Path, patience_s: float = 10) -> Iterator[sqlite3.Connection]:
    """Creates nothing. Where there is no file yet, the tables are empty."""
    path = folder / FILE_NAME
    with _explained(path):
        database = _opened(path, patience_s) if _exists(path) else _blank()
        with closing(database):
            yield database


@contextmanager
def writing(folder: Path, patience_s: float = 3) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    with _explained(path):
        if not _exists(path):
            _create(path)
        _opened(path, patience_s).close()  # read-only first: it may not be ours to touch
        with closing(_connect(path, "rw", patience_s)) as database:
            database.execute("PRAGMA journal_mode = PERSIST")
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.commit()


def set_aside(folder: Path) -> None:
    path = folder / FILE_NAME
    with _explained(path), suppress(FileNotFoundError):
        aside = files.set_aside(path)
        _journal(path).rename(_journal(aside))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadRowError, UnicodeDecodeError) as error:
        raise DamagedError(path, error) from error
    except sqlite3.Error as error:
        # With no code, it is Python that could not read a row's text.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
            raise DamagedError(path, error) from error
        raise _unusable(path, error) from error
    except OSError as error:
        raise _unusable(path, error.strerror) from error


def _unusable(path: Path, why: object) -> StoreError:
    cure = "Check the disk, who may read the file, and that no other program holds it"
    return StoreError(f"{path} cannot be used ({why})", cure)


def _opened(path: Path, patience_s: float) -> sqlite3.Connection:
    try:
        return _checked(_connect(path, "ro", patience_s), path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    # A crash cut a commit short. SQLite undoes it, if this user may write the file.
    try:
        return _checked(_connect(path, "rw", patience_s), path)
    except sqlite3.OperationalError as error:
        cure = "Start the box once, which puts that right"
        raise StoreError(f"{path} was being written when the box stopped", cure) from error


def _connect(path: Path, mode: str, patience_s: float) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(address, timeout=patience_s, uri=True, isolation_level=None)


def _checked(database: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    try:
        database.execute("BEGIN")
        if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise TooNewError(path)
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise DamagedError(path, "empty, or not a file of saved games")
        if path.stat().st_size % _PAGE_BYTES:  # SQLite would read the rest as zeros
            raise DamagedError(path, "cut short")
    except BaseException:
        database.close()
        raise
    return database


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file always means damage."""
    if _exists(_journal(path)) and not _exists(path):
        _journal(path).unlink(missing_ok=True)  # SQLite would roll it back into the new file
    with closing(_blank()) as database:
        files.create_file(path, database.serialize())


def _blank() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:")
    database.executescript(_SCHEMA)
    return database


def _exists(path: Path) -> bool:
    """A folder that may not be entered is an error, not an empty one."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")
