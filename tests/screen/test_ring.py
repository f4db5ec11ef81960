"""Where the seats are, and how large their cards."""

from itertools import combinations, pairwise
from math import atan2, tau

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snapbox.screen.seating import CLOCKWISE, places
from snapbox.screen.views import Frame, Look
from snapbox.store.settings import Keys
from tests.gallery import tables
from tests.screen.looking import LARGE, SMALL, card_of, decals, faces, rect


def cards_by_seat(seats, players, size=SMALL, layout="tv", keys=()):
    scene, look = tables.waiting(seats, players), Look(seats, layout, keys=keys)
    by_card = {card_of(s): s for s in faces(decals(Frame(look, scene), size=size))}
    return {seat: by_card[scene.table.hand(seat).up[0]] for seat in sorted(scene.players)}


@st.composite
def parties(draw):
    seats = draw(st.integers(2, 12))
    return seats, draw(st.sets(st.integers(1, seats), min_size=2))


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(parties(), st.sampled_from(["tv", "flat"]))
def test_any_party_sits_apart_on_the_screen_and_each_by_their_own_side(party, layout):
    cards, screen = cards_by_seat(*party, layout=layout), pygame.Rect((0, 0), SMALL)
    assert not any(
        rect(one).colliderect(rect(other)) for one, other in combinations(cards.values(), 2)
    )
    for seat, card in cards.items():
        side, found = places(party[0])[seat].side, rect(card)
        assert screen.contains(found)
        assert abs(getattr(found, side) - getattr(screen, side)) < found.width
        assert card.turn == (CLOCKWISE.index(side) if layout == "flat" else 0)


@pytest.mark.parametrize("seats", range(3, 13))
def test_seats_run_clockwise(seats):
    cards = list(cards_by_seat(seats, None).values())
    angles = [atan2(card.y - 240, card.x - 400) for card in cards + cards[:1]]
    assert sum((after - before) % tau for before, after in pairwise(angles)) == pytest.approx(tau)


def test_on_a_laptop_q_is_on_the_left_and_p_on_the_right():
    q, p = cards_by_seat(12, {1, 2}, keys=Keys().seats).values()
    assert q.x < SMALL[0] / 3
    assert p.x > SMALL[0] * 2 / 3


def test_twelve_seats_have_cards_a_fifth_of_the_screen_high():
    assert rect(cards_by_seat(12, None, LARGE)[1]).height >= 1080 / 5


@pytest.mark.parametrize("players", [{1, 2}, {1, 2, 3}, {1, 7}, {1, 5, 10}])
def test_empty_seats_give_their_room_to_those_who_play(players):
    assert (
        rect(cards_by_seat(12, players)[1]).height > 1.5 * rect(cards_by_seat(12, None)[1]).height
    )
