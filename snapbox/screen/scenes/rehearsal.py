"""Scenes that a game may come to, so that their sprites can be painted before they are needed."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from snapbox.game.cards import RANKS, Card
from snapbox.game.events import Collected, Fined, Invited, Joined, Redealt, Slapped, Tied, Won
from snapbox.game.rules import MS
from snapbox.game.standing import Finish
from snapbox.game.table import MIDDLE, Hand, Table
from snapbox.game.variants import VARIANTS
from snapbox.screen.scenes.table_scene import has_pot
from snapbox.screen.views import TableScene

REHEARSAL_US = 300 * MS
_HEAD_STARTS_US = (20 * MS, 2_000 * MS)
"""The shortest figure and the longest, which may not fit where the shortest does."""


def occasion(scene: TableScene) -> object:
    """While this stays the same, so do the sprites that the rehearsals need."""
    cards = frozenset(_cards(scene.table))
    return scene.players, scene.bots, scene.role, scene.rules, cards, has_pot(scene)


def rehearsals(scene: TableScene) -> Iterator[TableScene]:
    """The soonest needed first, as they would be at `REHEARSAL_US`."""
    cards, shown = _cards(scene.table), VARIANTS[scene.rules.game].middle_cards_shown
    hands, last_turner, seats_in = scene.table.hands, scene.table.last_turner, scene.table.seats_in
    calm = TableScene(
        Table(hands, last_turner, cards[:1] if has_pot(scene) else (), seats_in=seats_in),
        scene.players,
        scene.bots,
        scene.rules,
        scene.role,
        resolution_us=scene.resolution_us,
    )
    rounds = _on_one_pile(calm, cards, shown) if shown else _on_own_piles(calm, cards)
    outcomes = (
        outcome
        for seat in sorted(scene.players)
        for outcome in _outcomes(calm, seat, cards[0], is_one_pile=shown > 0)
    )
    for pair in zip_longest(rounds, outcomes):
        yield from filter(None, pair)


def _cards(table: Table) -> tuple[Card, ...]:
    """In about the order in which they will show."""
    layers = zip_longest(table.middle, *(hand.up + hand.down for hand in table.hands), table.burnt)
    return tuple(dict.fromkeys(card for layer in layers for card in layer if card))


def _on_own_piles(calm: TableScene, cards: tuple[Card, ...]) -> Iterator[TableScene]:
    """Every card face up, a round at a time, on piles of every thickness."""
    seats = sorted(calm.players)
    for start in range(0, len(cards), len(seats)):
        hands = [Hand()] * len(calm.table.hands)
        for index, (seat, top) in enumerate(zip(seats, cards[start:], strict=False), start + 1):
            hands[seat - 1] = Hand((top,) * index, (top,) * index)
        pot = cards[: start // 3] if calm.table.middle else ()
        yield replace(calm, table=Table(tuple(hands), seats[0], pot))


def _on_one_pile(calm: TableScene, cards: tuple[Card, ...], shown: int) -> Iterator[TableScene]:
    """A middle of every size that a call can count to, with every card on show in turn."""
    for count in range(len(cards) + 1):
        if count <= len(RANKS) or count % shown == 0 or count == len(cards):
            hands = dict.fromkeys(calm.players, Hand(cards[:count]))
            table = calm.table.with_hands(hands)
            yield replace(
                calm, table=table._replace(middle=cards[:count][::-1], burnt=cards[:count])
            )
    for count in range(len(RANKS)):
        # The calls again, in the size that they have once the cards have stepped back.
        yield replace(calm, table=calm.table._replace(middle=cards[: count + 1]), paused="asked")
    yield replace(calm, recent=(Redealt(0, calm.table),))


def _outcomes(calm: TableScene, seat: int, card: Card, is_one_pile: bool) -> Iterator[TableScene]:
    """Whatever can befall one seat."""
    table = calm.table
    other = min(calm.players, key=lambda player: (player <= seat, player))
    yield replace(calm, next_turner=seat, invited=Invited(0, seat) if _pulls(calm) else None)
    yield from _races(calm, seat, other, card, is_one_pile)
    fine = Fined(0, seat, MIDDLE if is_one_pile else other, 1, table)
    yield replace(calm, recent=(fine,), locked=frozenset({other}))
    yield replace(calm, recent=(Fined(0, seat, None, 0, table),), barred=frozenset({other}))
    yield replace(calm, recent=(Joined(0, seat),), table=table.with_hands({seat: Hand(up=(card,))}))
    for seats_in in ((), (seat,)):
        emptied = table.with_hands({seat: Hand()})._replace(seats_in=seats_in)
        yield replace(calm, table=emptied)
    if is_one_pile:
        for owed in (0, 1):
            owing = table._replace(middle=(card,), owed_seat=seat, owed_cards=owed)
            yield replace(calm, table=owing, recent=(Collected(0, seat, table),))
        yield replace(calm, table=table._replace(middle=(card,), is_spent=True))
    if calm.role == "demo":
        place = MIDDLE if is_one_pile else seat
        shown = table.with_hands({seat: Hand(up=(card,))})._replace(middle=(card,) * is_one_pile)
        yield replace(calm, table=shown, matched=(place,))


def _pulls(scene: TableScene) -> bool:
    return scene.rules.turning == "players"


def _races(
    calm: TableScene, seat: int, other: int, card: Card, is_one_pile: bool
) -> Iterator[TableScene]:
    table, place = calm.table, MIDDLE if is_one_pile else seat
    before = table.with_hands({seat: Hand(up=(card,))})._replace(middle=(card,))
    hands = (Slapped(0, seat, "claim", 456_789), Slapped(1, other, "claim", 501_234))
    calls: list[Won | Tied] = [Won(0, seat, (place,), table)]
    if is_one_pile or table.middle:
        calls.append(Tied(0, (seat, other), (place,), table._replace(is_spent=is_one_pile)))
    if table.middle:
        calls.append(Won(0, seat, (MIDDLE, seat), table))
    for call in calls:
        yield replace(calm, finish=Finish(call, hands, before))
    for handicap_us in _HEAD_STARTS_US:
        sooner = Slapped(-1, other, "claim", 456_788, handicap_us)
        evened = replace(calm, handicaps_us={other: handicap_us})
        yield replace(evened, finish=Finish(calls[0], (sooner, hands[0]), before))
        yield replace(evened, invited=Invited(0, seat) if _pulls(calm) else None)
