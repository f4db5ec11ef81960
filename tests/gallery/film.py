"""One race from the last cards before it to its photo finish, as timed frames."""

import dataclasses

from msgspec.structs import replace

from snapbox.game.rules import MS
from snapbox.screen.views import Frame
from tests.gallery import tables

_TURN_US, _LENGTH_US = 1_000 * MS, 4_600 * MS


def race(look, step_us, players=None):
    """Yields a frame and its time, every `step_us`."""
    before = replace(tables.waiting(look.seats, players), turn_due_us=_TURN_US)
    match = tables.turned(before)
    hands = tables.hands_of(match, _TURN_US)
    won = tables.called(match, hands)
    won = replace(won, rules=dataclasses.replace(won.rules, grace_us=_LENGTH_US))
    for now_us in range(0, _LENGTH_US, step_us):
        if landed := tuple(hand for hand in hands if hand.at_us <= now_us):
            scene = replace(won, finish=won.finish._replace(hands=landed))
        else:
            scene = before if now_us < _TURN_US else match
        yield Frame(look, scene), now_us
