"""Every slap of a saved game, with what came of it."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from snapbox.game.events import Verdict
from snapbox.store.facts import skim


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
