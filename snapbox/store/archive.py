"""Reads saved games. Nothing here writes, so it works beside a running kiosk."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from snapbox.errors import SnapboxError
from snapbox.game.events import (
    Event,
    Verdict,
    Won,
)
from snapbox.game.rules import MAX_SEATS
from snapbox.game.standing import Finish, Standing
from snapbox.store.database import BadRowError, reading
from snapbox.store.facts import read_events, skim

FeatKind = Literal["fastest", "closest"]
_BATCH = 200
_T = TypeVar("_T")


class Summary(Struct):
    """Saved as JSON under these names, and so part of the format."""

    preset: str
    people: list[int]
    bots: list[int]
    turns: int = 0
    races: int = 0
    played_us: int = 0
    """Pauses do not count."""
    winners: tuple[int, ...] = ()
    ending: str | None = None

    @property
    def is_finished(self) -> bool:
        return self.ending not in (None, "given-up")


class Feat(NamedTuple):
    kind: FeatKind
    time_us: int
    at_us: int
    seat: int
    resolution_us: int


def summary_of(standing: Standing) -> Summary:
    ended = standing.ended
    return Summary(
        standing.dealt.preset,
        sorted(standing.people),
        sorted(standing.bots),
        standing.turns,
        len(standing.finishes),
        standing.played_us(standing.latest_us),
        ended.winners if ended else (),
        ended.reason if ended else None,
    )


def feats_of(finish: Finish, resolution_us: int) -> Iterator[Feat]:
    """Bots set no records, and nor does a match that had been seen before a pause."""
    hands, call = [hand for hand in finish.hands if hand.seat not in finish.bots], finish.call
    if not finish.is_timed:
        return
    if hands:
        time_us, at_us, seat = min((hand.reaction_us or 0, hand.at_us, hand.seat) for hand in hands)
        yield Feat("fastest", time_us, at_us, seat, resolution_us)
    if isinstance(call, Won) and call.seat not in finish.bots and finish.margin_us is not None:
        yield Feat("closest", finish.margin_us, call.at_us, call.seat, resolution_us)


class SavedGame(NamedTuple):
    """From the deal on, with no gap. It has an `Ended` only if it was saved to its end."""

    id: int
    events: tuple[Event, ...]


class Record(NamedTuple):
    # Records have no checksum, so the limits keep a damaged one from the screen.
    seat: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEATS)]
    time_us: int
    resolution_us: Annotated[int, msgspec.Meta(ge=1)]
    day: str
    """Such as 2026-12-25."""


class Entry(NamedTuple):
    """A row of `games`."""

    id: int
    started: datetime
    summary: Summary
    length: int
    checksum: int
    behind: bool


def read_game(folder: Path, game_id: int) -> SavedGame:
    return SavedGame(game_id, read_events(game_lines(folder, game_id)))


def game_lines(folder: Path, game_id: int) -> list[str]:
    with reading(folder) as database:
        found = _entries(database, "WHERE id = ?", game_id) if abs(game_id) < 2**63 else []
        if not found:
            raise SnapboxError(f"There is no game {game_id}", "`snapbox history` lists them")
        return lines_of(database, found[0])


def entries(folder: Path) -> Iterator[Entry]:
    """Oldest first. The file is let go between batches, so a slow reader holds nobody up."""
    after = 0
    while True:
        with reading(folder) as database:
            batch = _entries(database, "WHERE id > ? ORDER BY id LIMIT ?", after, _BATCH)
        if not batch:
            return
        yield from batch
        after = batch[-1].id


def store_fault(folder: Path) -> SnapboxError | None:
    """Checks every game, so it takes a while where there are many."""
    try:
        for entry in entries(folder):
            game_lines(folder, entry.id)
        with reading(folder) as database:
            hall_of_fame(database, count=100)
    except SnapboxError as error:
        return error
    return None


def latest_entry(database: sqlite3.Connection) -> Entry | None:
    return next(iter(_entries(database, "ORDER BY id DESC LIMIT 1")), None)


def lines_of(database: sqlite3.Connection, entry: Entry) -> list[str]:
    rows = database.execute("SELECT lines FROM facts WHERE game = ? ORDER BY first", [entry.id])
    lines = [line for (text,) in _typed(rows, list[tuple[str]]) for line in text.split("\n")]
    if (len(lines), checksum(lines)) != (entry.length, entry.checksum):
        raise BadRowError(f"game {entry.id} is not as it was written")
    return lines


def checksum(lines: Iterable[str], of_earlier_lines: int = 0) -> int:
    return zlib.crc32("".join(lines).encode(), of_earlier_lines)


def hall_of_fame(database: sqlite3.Connection, count: int) -> tuple[list[Record], list[Record]]:
    return _records(database, "fastest", count), _records(database, "closest", count)


def _records(database: sqlite3.Connection, kind: FeatKind, count: int) -> list[Record]:
    rows = database.execute(
        "SELECT seat, time_us, resolution_us, day FROM feats"
        " WHERE kind = ? ORDER BY time_us, rowid LIMIT ?",
        [kind, count],
    )
    return _typed(rows, list[Record])


def _entries(database: sqlite3.Connection, clause: str, *values: int) -> list[Entry]:
    columns = "id, started, summary, length, checksum, behind"
    rows = database.execute(f"SELECT {columns} FROM games {clause}", values)
    unpacked = ((*row[:2], msgspec.json.decode(str(row[2])), *row[3:]) for row in rows)
    return _typed(unpacked, list[Entry])


def _typed(rows: Iterable[Any], kind: type[_T]) -> _T:
    try:
        return msgspec.convert(list(rows), kind, strict=False)
    except msgspec.DecodeError as error:
        raise BadRowError(error) from None


class SlapRow(NamedTuple):
    turn: int
    """How many cards had been turned."""
    seat: int
    player: Literal["person", "bot"]
    stamp_us: int
    verdict: Verdict
    reaction_us: int | None
    handicap_us: int
    outcome: str = ""
    """Of a claim: `won`, `tied` or `lost`. Empty if its race was void."""


def slap_rows(lines: Iterable[str]) -> list[SlapRow]:
    rows: list[SlapRow] = []
    bots: set[int] = set()
    turn = settled = 0
    for kind, fact in skim(lines):
        match kind:
            case "turn":
                turn += 1
            case "slap":
                rows.append(_row(fact, turn, fact["seat"] in bots))
            case "win" | "tie" | "pause":
                rows[settled:] = [_settled(row, kind, fact) for row in rows[settled:]]
                settled = len(rows)
            case "deal":
                bots = set(fact["bots"])
            case "join":
                bots.discard(fact["seat"])
    return rows


def _row(slap: Mapping[str, Any], turn: int, is_bot: bool) -> SlapRow:
    judged = (slap["at_us"], slap["verdict"], slap["reaction_us"], slap["handicap_us"])
    return SlapRow(turn, slap["seat"], "bot" if is_bot else "person", *judged)


def _settled(row: SlapRow, kind: str, call: Mapping[str, Any]) -> SlapRow:
    if row.verdict != "claim" or kind == "pause":
        return row
    if kind == "win":
        return row._replace(outcome="won" if row.seat == call["seat"] else "lost")
    return row._replace(outcome="tied" if row.seat in call["seats"] else "lost")
