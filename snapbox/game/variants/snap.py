"""Snap: each seat turns onto a pile of its own, and two piles that show one rank match."""

from collections.abc import Collection

from snapbox.game.events import Turned
from snapbox.game.table import MIDDLE, Hand, Table
from snapbox.game.variant import AutoRanks, Outcome, Shuffle, Variant


class Snap(Variant):
    name = "snap"
    lesson = "3 2 2"
    auto_ranks = AutoRanks(gentle=(5, 8, 11, 13), normal=(9, 13))

    def turner(self, table: Table) -> int:
        return table.holder_beside(table.last_turner)

    def step(self, table: Table, at_us: int, shuffle: Shuffle) -> Turned:
        """Turn a card, first turning the face-up pile over if there is no other (T1, T2)."""
        seat = self.turner(table)
        down, up = table.hand(seat)
        if was_empty := not down:
            down, up = shuffle(up[::-1]), ()
        after = table.with_hands({seat: Hand(down[1:], (down[0], *up))})
        return Turned(at_us, seat, down[0], was_empty, after._replace(last_turner=seat))

    def matches(self, table: Table) -> set[str]:
        """The ranks that top two piles or more, of which the pot is one (T3)."""
        seen = {table.middle[0].rank} if table.middle else set()
        matched = set()
        for _, up in table.hands:
            if up:
                rank = up[0].rank
                if rank in seen:
                    matched.add(rank)
                seen.add(rank)
        return matched

    def matched_places(self, table: Table) -> tuple[int, ...]:
        ranks = self.matches(table)
        piles = (table.middle, *(hand.up for hand in table.hands))
        return tuple(place for place, pile in enumerate(piles) if pile and pile[0].rank in ranks)

    def after_win(self, table: Table, seat: int, shuffle: Shuffle) -> Table:
        """Each matched pile is turned over and goes under the winner's, the pot first (T4)."""
        places = self.matched_places(table)
        won = tuple(card for place in places for card in reversed(table.face_up(place)))
        cleared = _without(table, places)
        down, up = cleared.hand(seat)
        return cleared.with_hands({seat: Hand(shuffle(down + won), up)})

    def after_tie(self, table: Table) -> Table:
        """The matched piles go onto the pot as they lie, the highest seat's on top (T5)."""
        seats = [place for place in self.matched_places(table) if place != MIDDLE]
        added = tuple(card for seat in reversed(seats) for card in table.face_up(seat))
        return _without(table, seats)._replace(middle=added + table.middle)

    def payee(self, table: Table, offender: int) -> int:
        """The seat that turned last, or else the nearest holder on the offender's right (T6)."""
        if table.last_turner != offender and table.holds(table.last_turner):
            return table.last_turner
        return table.holder_beside(offender, step=-1)

    def after_fine(self, table: Table, offender: int, cards: int) -> Table:
        """Face-up cards are paid from the bottom, so that the cards on show stay put (T6)."""
        (down, up), payee = table.hand(offender), self.payee(table, offender)
        paid = (down + up[::-1])[:cards]
        kept = Hand(down[cards:], up[: len(down) + len(up) - cards])
        richer = table.hand(payee)._replace(down=table.hand(payee).down + paid)
        return table.with_hands({offender: kept, payee: richer})

    def seats_in(self, table: Table) -> tuple[int, ...]:
        return table.holders()

    def outcome(self, before: Table, after: Table) -> Outcome | None:
        """One holder is left, or a tie has left none, or no match can ever come (T8, T9)."""
        if not after.holders():
            return before.holders(), "all-in-pot"
        if outcome := super().outcome(before, after):
            return outcome
        return None if _can_match(after) else (self.leaders(after), "stalemate")


def _without(table: Table, places: Collection[int]) -> Table:
    bare = {seat: Hand(table.hand(seat).down) for seat in places if seat != MIDDLE}
    return table.with_hands(bare)._replace(middle=() if MIDDLE in places else table.middle)


def _can_match(table: Table) -> bool:
    seen = {card.rank for card in table.middle[:1]}
    for down, up in table.hands:
        ranks = {card.rank for card in down + up}
        if not seen.isdisjoint(ranks):
            return True
        seen |= ranks
    return False
