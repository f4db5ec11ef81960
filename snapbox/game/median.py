"""The middle of some times. `statistics` has this too, but loading it slows every start."""

from collections.abc import Iterable


def median_low(times_us: Iterable[int]) -> int:
    """Always one of them: of two in the middle, the lower. There must be at least one."""
    ordered = sorted(times_us)
    return ordered[(len(ordered) - 1) // 2]
