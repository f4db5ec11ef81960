"""Judges a written-down game, with the debouncer and the referee that judge a live one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Literal, NamedTuple

from snapbox.game.debounce import Debouncer
from snapbox.game.events import Event
from snapbox.game.referee import Referee
from snapbox.game.rules import Rules
from snapbox.game.table import Table


class Act(NamedTuple):
    at_us: int
    kind: Literal["turn", "slap", "down", "up"]
    seat: int = 0
    """0 for a turn, which so sorts before the slaps that share its stamp."""


class Case(NamedTuple):
    table: Table
    rules: Rules
    handicaps_us: Mapping[int, int]
    acts: Sequence[Act]


def play_out(case: Case) -> Iterator[Event]:
    referee = Referee(case.table, case.rules)
    referee.handicaps_us = case.handicaps_us
    yield from referee.end_if_decided(0)
    for at_us, seat in sorted(_stamps(case.acts)):
        yield from referee.settle(at_us)
        yield from referee.slap(at_us, seat) if seat else referee.turn(at_us)
    yield from referee.settle(inf)


def _stamps(acts: Sequence[Act]) -> Iterator[tuple[int, int]]:
    buttons = defaultdict[int, Debouncer](Debouncer)
    for at_us, kind, seat in sorted(acts, key=lambda act: act.at_us):
        if kind in ("turn", "slap"):
            yield at_us, seat
        elif (stamp := buttons[seat].edge(at_us, kind == "down")) is not None:
            yield stamp, seat
    for seat, button in buttons.items():
        if (stamp := button.advance(inf)) is not None:
            yield stamp, seat
