"""Where every card lies, and the moves that change it (rules T1 to T9).

A table is a value, and a move returns a new one. So a turn can be shown before it is judged, and
dropped at no cost if an earlier slap turns out to cancel it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from snapbox.game.cards import Pile

POT = 0
"""Stands for the Snap Pot in a list of face-up piles, where the others are seat numbers."""


class Hand(NamedTuple):
    down: Pile = ()
    up: Pile = ()

    @property
    def size(self) -> int:
        return len(self.down) + len(self.up)


class Table(NamedTuple):
    hands: tuple[Hand, ...]
    last_turner: int
    """The dealer, until a card is turned."""
    pot: Pile = ()

    @classmethod
    def dealt(cls, cards: Pile, seats: int, players: Iterable[int], dealer: int) -> Self:
        """Deal a card at a time from the dealer's left. Seats that do not play stay empty."""
        order = sorted(players, key=lambda seat: (seat - dealer - 1) % seats)
        piles = {seat: cards[i :: len(order)][::-1] for i, seat in enumerate(order)}
        return cls(tuple(Hand(piles.get(seat, ())) for seat in range(1, seats + 1)), dealer)

    def hand(self, seat: int) -> Hand:
        return self.hands[seat - 1]

    def holds(self, seat: int) -> bool:
        down, up = self.hands[seat - 1]
        return bool(down or up)

    def holders(self) -> tuple[int, ...]:
        return tuple(seat for seat, (down, up) in enumerate(self.hands, 1) if down or up)

    def leaders(self) -> tuple[int, ...]:
        most = max(hand.size for hand in self.hands)
        return tuple(seat for seat, hand in enumerate(self.hands, 1) if hand.size == most)

    def next_turner(self) -> int:
        return self._nearest_holder(self.last_turner, step=+1)

    def matched_ranks(self) -> set[str]:
        """T3. This is the one place that says what a match is."""
        seen = {self.pot[0].rank} if self.pot else set()
        matched = set()
        for _, up in self.hands:
            if up:
                rank = up[0].rank
                if rank in seen:
                    matched.add(rank)
                seen.add(rank)
        return matched

    def matched_piles(self) -> tuple[int, ...]:
        """The piles that a race is for: the pot first, then by seat."""
        ranks = self.matched_ranks()
        piles = (self.pot, *(hand.up for hand in self.hands))
        return tuple(place for place, pile in enumerate(piles) if pile and pile[0].rank in ranks)

    def is_stalemate(self) -> bool:
        """T9."""
        seen = {card.rank for card in self.pot[:1]}
        for down, up in self.hands:
            ranks = {card.rank for card in down + up}
            if not seen.isdisjoint(ranks):
                return False
            seen |= ranks
        return True

    def payee(self, offender: int) -> int:
        """T6: who is paid for this seat's mistake."""
        if self.last_turner != offender and self.holds(self.last_turner):
            return self.last_turner
        return self._nearest_holder(offender, step=-1)

    def after_turn(self, shuffled: Pile | None = None) -> "Table":
        """T1 and T2. `shuffled` is the new order of a face-up pile that has to be turned over."""
        seat = self.next_turner()
        down, up = self.hand(seat)
        if not down:
            down, up = shuffled or up[::-1], ()
        return Table(self._hands_with({seat: Hand(down[1:], (down[0], *up))}), seat, self.pot)

    def after_win(self, winner: int, piles: Sequence[int]) -> "Table":
        """T4."""
        won = tuple(card for place in piles for card in reversed(self._face_up(place)))
        cleared = self._without(piles)
        down, up = cleared.hand(winner)
        return cleared._replace(hands=cleared._hands_with({winner: Hand(down + won, up)}))

    def after_tie(self, piles: Sequence[int]) -> "Table":
        """T5."""
        seats = [place for place in piles if place != POT]
        added = tuple(card for seat in reversed(seats) for card in self._face_up(seat))
        return self._without(seats)._replace(pot=added + self.pot)

    def after_fine(self, offender: int, payee: int, count: int) -> "Table":
        """T6. Face-up cards are paid from the bottom, so that the cards on show stay put."""
        down, up = self.hand(offender)
        paid = (down + up[::-1])[:count]
        kept = Hand(down[count:], up[: len(down) + len(up) - len(paid)])
        richer = self.hand(payee)._replace(down=self.hand(payee).down + paid)
        return self._replace(hands=self._hands_with({offender: kept, payee: richer}))

    def _nearest_holder(self, seat: int, step: int) -> int:
        for _ in self.hands:
            seat = (seat + step - 1) % len(self.hands) + 1
            if self.holds(seat):
                break
        return seat

    def _face_up(self, place: int) -> Pile:
        return self.pot if place == POT else self.hand(place).up

    def _without(self, piles: Sequence[int]) -> "Table":
        bare = {seat: Hand(self.hand(seat).down) for seat in piles if seat != POT}
        return Table(self._hands_with(bare), self.last_turner, () if POT in piles else self.pot)

    def _hands_with(self, changed: dict[int, Hand]) -> tuple[Hand, ...]:
        hands = list(self.hands)
        for seat, hand in changed.items():
            hands[seat - 1] = hand
        return tuple(hands)
