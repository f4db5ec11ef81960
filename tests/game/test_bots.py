from random import Random
from statistics import mean

import pytest

from snapbox.game.bots import USUAL_REACTION_US, Bots
from snapbox.game.events import Joined
from snapbox.game.rules import MS
from tests.game.card_table import CardTable

TRIES = 4_000


def answers(at, event, reactions_us=()):
    bots = Bots(Random(1), dict(reactions_us))
    return [slap for _ in range(TRIES) for slap in bots.react(event, at.standing)]


@pytest.mark.parametrize(("cards", "least", "most"), [(1, 0.001, 0.01), (2, 0.94, 0.98)])
def test_a_bot_slaps_at_nearly_every_match_and_hardly_ever_at_none(cards, least, most):
    at = CardTable("7H 2C", "7S 2D", bots=(2,))
    at.turn(cards)
    slaps = answers(at, at.events[-1])
    assert least < len(slaps) / TRIES < most
    assert {(slap.seat, slap.by_bot) for slap in slaps} == {(2, True)}


def test_each_bot_takes_its_own_time_on_average():
    at = CardTable("7H 2C", "7S 2D", bots=(1, 2))
    shown_us = at.turn(2)
    slaps = answers(at, at.events[-1], {1: 300 * MS})
    means_us = [mean(slap.at_us - shown_us for slap in slaps if slap.seat == s) for s in (1, 2)]
    assert means_us == pytest.approx([300 * MS, USUAL_REACTION_US], rel=0.007)


def test_a_bot_answers_only_to_cards_that_come_on_show():
    at = CardTable("7H 2C", "7S 2D", bots=(2,))
    at.turn(2)
    turn = at.events[-1]
    assert not answers(at, Joined(at.now_us, 1))
    at.pause()
    assert not answers(at, turn)
    at.go_on()
    assert answers(at, at.events[-1])
