import pytest

from snapbox.box.modes.replay import Replay
from snapbox.game.events import Ended, Fined, Shown, Turned
from snapbox.game.rules import MS, SECOND
from snapbox.store.saving import read_game
from tests.box.rig import Rig, seat_1_wins


@pytest.fixture
def cut_off(tmp_path):
    """A timed game in which seat 2 has erred once, and then the plug is pulled."""
    rig = Rig({"rules.penalty": "rising", "rules.clock_minutes": 2}, folder=tmp_path)
    rig.wait(100)
    rig.start([1, 2, 3])
    rig.script.press(rig.turns(1) + 300 * MS, 2)
    rig.turns(10)
    rig.games.close()
    return rig


def test_a_game_that_was_cut_off_goes_on_with_its_cards_rules_and_clock(cut_off, tmp_path):
    rig = Rig(folder=tmp_path)
    rig.wait(0.1)
    assert (rig.mode, rig.scene.table, rig.lit) == ("Offer", cut_off.standing.table, {1, 2, 3})
    rig.tap(3)
    rig.until(lambda: rig.seen(Shown))
    assert rig.scene.seconds_left == cut_off.scene.seconds_left
    rig.until(lambda: not rig.standing.table.matched_ranks())
    rig.tap(2)
    rig.play_out(seat_1_wins)
    rig.games.close()

    saved = read_game(tmp_path, 1).events
    assert saved == (*cut_off.events, *rig.events)
    assert [event.at_us for event in saved] == sorted(event.at_us for event in saved)
    assert [event.cards for event in saved if type(event) is Fined and event.seat == 2] == [1, 2]
    assert Rig(folder=tmp_path).mode == "Attract"


def test_the_gesture_drops_the_offer_for_good(cut_off, tmp_path):
    rig = Rig(folder=tmp_path)
    rig.gesture(1)
    rig.games.close()
    assert rig.mode == Rig(folder=tmp_path).mode == "Attract"


def test_a_game_is_offered_even_if_the_box_has_fewer_seats_now(cut_off, tmp_path):
    rig = Rig({"seats": 2}, folder=tmp_path)
    rig.tap(1)
    rig.until(lambda: rig.seen(Turned))
    assert rig.frame.look.seats == 4


def test_demos_are_not_saved(tmp_path):
    rig = Rig(folder=tmp_path)
    rig.wait(60)
    assert rig.scene.table.last_turner
    assert rig.games.unfinished() is None


def test_a_replay_shows_every_table_of_the_game_and_its_results(tmp_path):
    played = Rig({"rules.clock_minutes": 1}, folder=tmp_path)
    played.start([1, 2])
    played.gesture(1)
    played.wait(200)
    played.tap(1)
    played.play_out(seat_1_wins)
    played.games.close()

    rig, tables, placings = Rig(), [None], None
    rig.box.mode = Replay(0, read_game(tmp_path, 1).events)
    with pytest.raises(SystemExit):  # noqa: PT012
        while True:
            rig.box.step()
            placings = getattr(rig.scene, "placings", None)
            if not placings and rig.scene.table != tables[-1]:
                tables.append(rig.scene.table)
    assert tables[1:] == [event.table for event in played.events if hasattr(event, "table")]
    assert placings == played.scene.placings
    assert rig.now_us < played.seen(Ended)[0].at_us - 150 * SECOND
