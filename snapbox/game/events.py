"""What happens in a game, as settled facts.

An event that moves cards carries the table as it is afterwards. So the screen, the store and a
replay follow a game without knowing its rules.
"""

from dataclasses import dataclass
from typing import Literal

from snapbox.game.cards import Card
from snapbox.game.rules import Rules
from snapbox.game.table import Table

Verdict = Literal["nothing", "locked", "claim", "late", "mistake"]
"""What a slap was: rules R1 to R5."""

Ending = Literal["last-holder", "all-in-pot", "stalemate", "clock", "given-up"]
PauseReason = Literal["asked", "players-left", "board-lost", "void-race"]


@dataclass(frozen=True, slots=True)
class Dealt:
    at_us: int
    table: Table
    players: frozenset[int]
    """People and bots."""
    bots: frozenset[int]
    rules: Rules
    preset: str = "index-card"
    deck: str = "standard"
    resolution_us: int = 1
    """The finest difference that the buttons' stamps can show."""


@dataclass(frozen=True, slots=True)
class Shown:
    """A countdown ended: the face-up cards show and the clock runs."""

    at_us: int


@dataclass(frozen=True, slots=True)
class Paused:
    """The face-up cards are hidden and the clock stops. A race that was open is void."""

    at_us: int
    reason: PauseReason


@dataclass(frozen=True, slots=True)
class Joined:
    """A latecomer took an empty seat, or a bot's."""

    at_us: int
    seat: int


@dataclass(frozen=True, slots=True)
class Turned:
    at_us: int
    seat: int
    card: Card
    shuffled: bool
    """The face-up pile was turned over first (T2)."""
    table: Table


@dataclass(frozen=True, slots=True)
class Slapped:
    at_us: int
    seat: int
    verdict: Verdict
    reaction_us: int | None = None
    """For a claim, or a slap just after a race: the time since its match came on show."""
    handicap_us: int = 0

    @property
    def counted_us(self) -> int:
        return self.at_us + self.handicap_us


@dataclass(frozen=True, slots=True)
class Won:
    at_us: int
    seat: int
    piles: tuple[int, ...]
    """The face-up piles taken: seat numbers, and `POT`."""
    table: Table


@dataclass(frozen=True, slots=True)
class Tied:
    at_us: int
    seats: tuple[int, ...]
    piles: tuple[int, ...]
    table: Table


@dataclass(frozen=True, slots=True)
class Fined:
    at_us: int
    seat: int
    payee: int | None
    """None if the seat is barred instead of paying."""
    cards: int
    table: Table


@dataclass(frozen=True, slots=True)
class Ended:
    at_us: int
    winners: tuple[int, ...]
    """Empty if the game was given up."""
    reason: Ending


Move = Dealt | Turned | Won | Tied | Fined
Event = Move | Shown | Paused | Joined | Slapped | Ended
