"""Snap's moves on a bare table, with nothing shuffled, for tests that stage one."""

from snapbox.game.rules import Rules
from snapbox.game.variants.snap import Snap

SNAP = Snap(Rules())


def after_turn(table):
    return SNAP.step(table, 0, tuple).table
