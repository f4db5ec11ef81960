"""Scenes that a game may come to, so that their sprites can be painted before they are needed."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from snapbox.game.cards import Card
from snapbox.game.events import Fined, Slapped, Tied, Won
from snapbox.game.rules import MS
from snapbox.game.standing import Finish
from snapbox.game.table import MIDDLE, Hand, Table
from snapbox.screen.scenes.table_scene import is_pot_likely
from snapbox.screen.views import TableScene

REHEARSAL_US = 300 * MS


def occasion(scene: TableScene) -> object:
    """While this stays the same, so do the sprites that the rehearsals need."""
    return scene.players, scene.bots, scene.role, scene.rules, frozenset(_cards(scene.table))


def rehearsals(scene: TableScene) -> Iterator[TableScene]:
    """The soonest needed first, as they would be at `REHEARSAL_US`."""
    calm = TableScene(
        scene.table,
        scene.players,
        scene.bots,
        scene.rules,
        scene.role,
        resolution_us=scene.resolution_us,
    )
    outcomes = (outcome for seat in sorted(scene.players) for outcome in _outcomes(calm, seat))
    for pair in zip_longest(_rounds(calm), outcomes):
        yield from filter(None, pair)


def _cards(table: Table) -> tuple[Card, ...]:
    """In about the order in which they will show."""
    layers = zip_longest(table.middle, *(hand.up + hand.down for hand in table.hands))
    return tuple(dict.fromkeys(card for layer in layers for card in layer if card))


def _rounds(calm: TableScene) -> Iterator[TableScene]:
    """Every card face up, a round at a time, on piles of every thickness."""
    cards, seats = _cards(calm.table), sorted(calm.players)
    for start in range(0, len(cards), len(seats)):
        hands = [Hand()] * len(calm.table.hands)
        for index, (seat, top) in enumerate(zip(seats, cards[start:], strict=False), start + 1):
            hands[seat - 1] = Hand((top,) * index, (top,) * index)
        pot = cards[: start // 3] if is_pot_likely(calm.rules) else ()
        table = Table(tuple(hands), seats[0], pot)
        yield replace(
            calm, table=table, next_turner=seats[0], handicaps_us=dict.fromkeys(seats, MS)
        )


def _outcomes(calm: TableScene, seat: int) -> Iterator[TableScene]:
    """Whatever can befall one seat."""
    table, card = calm.table, _cards(calm.table)[0]
    other = min(calm.players, key=lambda player: (player <= seat, player))
    hands = (Slapped(0, seat, "claim", 456_789), Slapped(0, other, "claim", 501_234, 120 * MS))
    calls: list[Won | Tied] = [Won(0, seat, (seat,), table)]
    if is_pot_likely(calm.rules) or table.middle:
        calls += [Won(0, seat, (MIDDLE, seat), table), Tied(0, (seat, other), (seat,), table)]
    before = table.with_hands({seat: Hand(up=(card,))})._replace(middle=(card,))
    for call in calls:
        yield replace(calm, finish=Finish(call, hands, before))
    yield replace(calm, recent=(Fined(0, seat, other, 1, table),), locked=frozenset({other}))
    yield replace(calm, recent=(Fined(0, seat, None, 0, table),), barred=frozenset({other}))
    emptied = tuple(Hand() if at == seat else hand for at, hand in enumerate(table.hands, 1))
    yield replace(calm, table=table._replace(hands=emptied))
