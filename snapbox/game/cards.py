"""Cards and decks."""

from itertools import cycle, islice
from typing import NamedTuple

from snapbox.errors import SnapboxError

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
DECK_SIZE = len(RANKS) * len(SUITS)


class Card(NamedTuple):
    """A value: a deck with fewer ranks holds equal cards. A picture deck draws a rank its way."""

    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit


Pile = tuple[Card, ...]
"""Top card first."""

_BY_NAME = {rank + suit: Card(rank, suit) for rank in RANKS for suit in SUITS}


def parse_card(name: str) -> Card:
    card = _BY_NAME.get(name.upper()) if name.isascii() else None
    if card is None:
        raise SnapboxError(
            f"{name[:20]!r} is no card",
            "Write a rank (A, 2 to 10, J, Q, K) and a suit (S, H, D, C), such as 10H",
        )
    return card


def parse_pile(names: str) -> Pile:
    return tuple(parse_card(name) for name in names.split())


def deck(ranks: int = len(RANKS)) -> Pile:
    """Up to 52 cards, as many of each rank. Fewer ranks make matches come sooner."""
    suits = tuple(islice(cycle(SUITS), DECK_SIZE // ranks))
    return tuple(Card(rank, suit) for rank in RANKS[:ranks] for suit in suits)
