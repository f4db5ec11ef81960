from random import Random

import pytest

from snapbox.game.evening import Evening, Tally
from snapbox.game.events import Fined, Slapped, Won
from snapbox.game.standing import Standing
from tests.store.played import played

MEASURES = {
    "quickest": ("best_us", min),
    "closest": ("closest_us", min),
    "improved": ("improved_us", max),
    "comeback": ("comeback", max),
    "haul": ("haul", max),
    "races": ("races_won", max),
    "keenest": ("hands", max),
}


def random_tally(seat, rng):
    if rng.random() < 0.2:
        return Tally(seat, games=1)
    counts = [rng.randrange(3) for _ in range(5)]
    times_us = [rng.choice([300, 400, 500]) for _ in range(4)]
    return Tally(seat, "", False, 2, *counts[:2], 5, counts[2], *times_us, *counts[3:])


@pytest.mark.parametrize("seed", range(30))
def test_everybody_gets_an_award_and_it_is_true(seed):
    rng = Random(seed)
    people = [random_tally(seat, rng) for seat in range(1, rng.randint(2, 12) + 1)]
    awards = Evening(2, tuple(people)).awards()
    for tally in people:
        name, figure = awards[tally.who]
        if name in MEASURES:
            field, best = MEASURES[name]
            rivals = [getattr(other, field) for other in people if getattr(other, field)]
            assert 0 < figure == getattr(tally, field) == best(rivals)
        elif name == "never-wrong":
            assert (tally.mistakes, figure) == (0, tally.hands)
        else:
            assert figure == (tally.best_us if name == "best-slap" else tally.games)


def test_a_bot_neither_gets_an_award_nor_stands_in_the_way_of_one():
    bot, child = Tally(1, is_bot=True, games=1, best_us=200), Tally(2, games=1, best_us=900)
    assert Evening(1, (bot, child)).awards() == {"seat 2": ("quickest", 900)}


def test_a_tally_adds_up_what_happened():
    games, evening = [played(1), played(2)], Evening()
    for events in games:
        evening = evening.after(Standing.after(events))
    mine = [event for events in games for event in events if getattr(event, "seat", 0) == 1]
    (tally,) = (tally for tally in evening.tallies if tally.seat == 1)
    assert tally.wins == sum(1 in events[-1].winners for events in games)
    assert tally.races_won == sum(isinstance(event, Won) for event in mine) > 0
    assert tally.mistakes == sum(isinstance(event, Fined) for event in mine) > 0
    assert tally.best_us == min(e.reaction_us or 10**9 for e in mine if isinstance(e, Slapped))
    assert [each.wins for each in evening.tallies] == sorted(
        (each.wins for each in evening.tallies), reverse=True
    )
