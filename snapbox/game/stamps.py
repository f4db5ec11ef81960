"""What the buttons tell a game, in the order of the stamps."""

from typing import NamedTuple


class Slap(NamedTuple):
    at_us: int
    seat: int
    by_bot: bool = False


class Blind(NamedTuple):
    """For this while, anyone's slap may have gone unseen."""

    at_us: int
    until_us: int
    board_lost: bool = False


def in_order(stamp: Slap | Blind) -> tuple[int, int]:
    """A sort key. At equal stamps doubt comes first, then slaps by seat."""
    return stamp.at_us, stamp.seat if isinstance(stamp, Slap) else 0
