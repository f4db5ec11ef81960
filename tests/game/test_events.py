from snapbox.game.events import Invited, Joined, Shown


def test_events_are_equal_by_kind_and_values():
    events = [Joined(1, 2), Joined(1, 2), Joined(1, 3), Invited(1, 2), Shown(1), Shown(1)]
    assert len(set(events)) == 4
    assert Joined(1, 2) != Invited(1, 2)
    assert Joined(1, 2) != (1, 2)


def test_an_event_prints_its_fields():
    assert repr(Joined(1, 2)) == "Joined(at_us=1, seat=2)"
