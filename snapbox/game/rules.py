"""The figures and house rules by which one game is played. docs/rules.md has the rules whole."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

MS = 1_000
SECOND = 1_000_000
MINUTE = 60 * SECOND

MIN_SEATS = 2
MAX_SEATS = 12
SEATS = range(1, MAX_SEATS + 1)

Penalty = Literal["card", "rising", "sit-out"]
PaceName = Literal["gentle", "normal", "fast"]


class Pace(NamedTuple):
    between_cards_us: int
    grace_us: int


PACES: dict[PaceName, Pace] = {
    "gentle": Pace(2_200 * MS, 2_500 * MS),
    "normal": Pace(1_300 * MS, 1_500 * MS),
    "fast": Pace(900 * MS, 1_000 * MS),
}


@dataclass(frozen=True, slots=True)
class Rules:
    tie_window_us: int = 0
    comeback: bool = False
    penalty: Penalty = "card"
    lock_us: int = 500 * MS  # R2
    guess_us: int = 100 * MS  # R3
    grace_us: int = PACES["normal"].grace_us  # R4
    between_cards_us: int = PACES["normal"].between_cards_us  # P1
    clock_us: int | None = None  # T10
