"""How closely the proof of completeness follows, and what the lamps do."""

import select

import pytest

from snapbox.game.evenup import LONGEST_HANDICAP_US
from tests.pico.emulator.pico import COLLECTION_NS

COLLECTION_US = COLLECTION_NS // 1_000
PING_US = (
    5_500  # the longest that reading a ping, and the commands that come with it, holds up a beat
)


def worst_lag(rig, us, step_us=500):
    lags = []
    for _ in range(us // step_us):
        rig.wait(step_us, step_us)
        lags.append(rig.lag_us)
    return max(lags)


def wakes(rig, us):
    """How often a loop that waits on the board's descriptor would wake."""
    count = 0
    for _ in range(us // 1_000):
        rig.stall(1_000)
        if select.select(rig.board.filenos(), [], [], 0)[0]:
            count += 1
            rig.read()
    return count


def test_after_an_edge_the_proof_follows_closely_through_a_tie_window(rig):
    rig.wait(100_000)
    rig.wiggle(0, [0], after_us=0)
    rig.wait(COLLECTION_US + PING_US, step_us=500)
    assert worst_lag(rig, 25_000) <= COLLECTION_US + PING_US


def test_in_a_race_it_follows_closely_through_the_longest_handicap(rig):
    rig.pico.collects = False
    rig.board.keep_steady(True)
    rig.wiggle(0, [0], after_us=0)
    rig.wait(PING_US, step_us=500)
    assert worst_lag(rig, LONGEST_HANDICAP_US + 30_000, step_us=1_000) <= PING_US


@pytest.mark.parametrize("steady", [False, True])
def test_an_idle_board_seldom_wakes_the_host(rig, steady):
    rig.board.keep_steady(steady)
    rig.slap(0)
    rig.wait(LONGEST_HANDICAP_US + 600_000 if steady else 150_000, step_us=25_000)
    assert 20 <= wakes(rig, 1_000_000) <= 32


@pytest.mark.parametrize("stall_us", [200_000, 1_500_000])
def test_a_stalled_host_finds_the_board_up_to_date_and_the_lamps_lit(rig, stall_us):
    rig.board.keep_steady(True)
    rig.board.light(frozenset({2}))
    rig.slap(0)
    rig.wait(5_000)
    rig.stall(stall_us - 100_000)
    assert rig.pico.lamps == 0b10
    rig.stall(100_000)
    rig.read()
    assert rig.lag_us < 50_000
    assert rig.pico.lamps == 0b10
    assert not rig.losses


def test_a_stall_that_fills_the_port_does_not_pass_for_a_lost_board(rig, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: rig.stall(round(seconds * 1e6)))
    for pin in range(12):
        rig.wiggle(pin, range(0, 4_000, 100), after_us=1_000 + pin)
    rig.stall(400_000)
    rig.read()
    assert rig.lag_us < 100_000
    assert len(rig.edges) == 12 * 40
    assert not rig.losses


def test_lamps_start_dark_and_follow_the_wiring(bare_rig):
    assert bare_rig.plug_in().lamps == 0
    bare_rig.start(lamps=(9, 0, 15)).light(frozenset({1, 3, 4}))
    bare_rig.stall(15_000)
    assert bare_rig.pico.lamps == 1 << 9 | 1 << 15


def test_a_lost_lamp_command_is_made_good(rig):
    hear, rig.pico.hear = rig.pico.hear, lambda data: None
    rig.board.light(frozenset({1}))
    rig.stall(1_000)
    assert rig.pico.lamps == 0
    rig.pico.hear = hear
    rig.wait(150_000)
    assert rig.pico.lamps == 1


def test_closing_darkens_the_lamps(rig):
    rig.board.light(frozenset({1, 12}))
    rig.stall(15_000)
    assert rig.pico.lamps == 0b1000_0000_0001
    rig.board.close()
    rig.stall(15_000)
    assert rig.pico.lamps == 0


@pytest.mark.parametrize("edges", [0, 800], ids=["quiet", "with its port full"])
def test_a_host_that_stops_loses_its_lamps_and_gets_them_back(rig, edges):
    rig.board.light(frozenset({1}))
    rig.wiggle(5, range(0, 1_000 * edges, 1_000))
    rig.stall(3_000_000)
    assert rig.pico.lamps == 0
    rig.wait(30_000)
    assert rig.pico.lamps == 1
    assert rig.lag_us < 50_000
    assert rig.losses[-1].button is None


def test_a_slow_start_of_the_host_is_over_at_once_and_is_not_blamed_on_the_cable(rig):
    rig.stall(2_200_000)
    rig.wait(30_000)
    assert rig.lag_us < 10_000
    assert rig.board.health()["disconnections"] == "0"
