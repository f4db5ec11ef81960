from dataclasses import replace
from datetime import date

import pytest

from snapbox.game.events import Ended, Joined, Paused, Slapped, Tied, Won
from snapbox.store.archive import slap_rows
from snapbox.store.facts import Codec
from tests.store.played import played, record

DEAL = replace(played()[0], resolution_us=20)
BOT = 4
END = Ended(99_000_000, (1,), "clock")


def race(second, *hands):
    """Each hand is a seat and its reaction. The first wins, and the others are late."""
    shown_us = second * 1_000_000
    claim, *late = (Slapped(shown_us + after, seat, "late", after) for seat, after in hands)
    return [replace(claim, verdict="claim"), Won(claim.at_us, claim.seat, (), DEAL.table), *late]


@pytest.fixture
def fame(start):
    def after(*events, count=5):
        record(games := start(), [DEAL, *events, END])
        return [[(r.seat, r.time_us) for r in records] for records in games.fame(count)]

    return after


def test_the_fastest_and_closest_come_first(fame):
    fastest, closest = fame(
        *race(1, (1, 400_000), (2, 400_412)),
        *race(2, (2, 300_000), (3, 350_000), (1, 360_000)),
        *race(3, (3, 500_000), (1, 500_007)),
        count=2,
    )
    assert fastest == [(2, 300_000), (1, 400_000)]
    assert closest == [(3, 7), (1, 412)]


def test_a_bot_sets_no_record(fame):
    assert fame(*race(1, (BOT, 200_000), (1, 200_001))) == [[(1, 200_001)], []]


def test_a_latecomer_in_a_bots_seat_does(fame):
    assert fame(Joined(1, BOT), *race(1, (BOT, 200_000))) == [[(BOT, 200_000)], []]


def test_a_tie_is_no_win_and_a_void_race_is_nothing(fame):
    hands = [Slapped(300_000, 1, "claim", 300_000), Slapped(300_005, 2, "claim", 300_005)]
    void = [Slapped(2_200_000, 3, "claim", 200_000), Paused(2_200_001, "void-race")]
    assert fame(*hands, Tied(300_020, (1, 2), (), DEAL.table), *void) == [[(1, 300_000)], []]


def test_a_record_has_its_day_and_the_resolution_of_its_buttons(start):
    days = {date.today().isoformat()}
    record(games := start(), [DEAL, *race(1, (1, 400_000)), END])
    (fastest,), _ = games.fame()
    assert fastest.resolution_us == 20
    assert fastest.day in days | {date.today().isoformat()}


def test_each_claim_is_listed_with_what_came_of_it():
    claims = [Slapped(1, seat, "claim", 300_000) for seat in (1, 2, BOT)]
    events = [
        *(DEAL, *claims, Tied(2, (1, 2), (), DEAL.table)),
        *(claims[0], Paused(3, "void-race"), Joined(4, BOT)),
        *race(1, (BOT, 200_000), (2, 250_000)),
    ]
    rows = slap_rows(map(Codec().write, events))
    assert [(row.seat, row.player, row.verdict, row.outcome) for row in rows] == [
        (1, "person", "claim", "tied"),
        (2, "person", "claim", "tied"),
        (BOT, "bot", "claim", "lost"),
        (1, "person", "claim", ""),
        (BOT, "person", "claim", "won"),
        (2, "person", "late", ""),
    ]
