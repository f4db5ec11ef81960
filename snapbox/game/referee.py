"""Says what each slap was and who won each race (rules R1 to R8)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from snapbox.game.cards import Pile
from snapbox.game.events import Ended, Ending, Event, Fined, Slapped, Tied, Turned, Verdict, Won
from snapbox.game.rules import MS, Rules
from snapbox.game.table import Table


class Referee:
    """Must be given turns and slaps in the order of their stamps, and `settle` before each."""

    def __init__(self, table: Table, rules: Rules, laid_us: int = 0) -> None:
        self.table = table
        self.rules = rules
        self.handicaps_us: Mapping[int, int] = {}
        self.floors_us: Mapping[int, int] = {}
        """Probation: after a mistake, a seat's claim counts as no quicker than this."""
        self.barred: set[int] = set()
        self.mistakes = Counter[int]()
        self.has_turned = False
        self.is_over = False
        self.close_us: int | None = None
        """When the open race closes, if there is one."""
        self.matched_since_us = dict.fromkeys(table.matched_ranks(), laid_us)
        self._claims: dict[int, Slapped] = {}
        self._locked_until_us: dict[int, int] = {}
        self._grace_until_us = laid_us
        self._last_match_us = laid_us

    def turn(self, at_us: int, shuffled: Pile | None = None) -> Iterator[Event]:
        if self.is_over or self._claims:
            return
        seat = self.table.next_turner()
        was_empty = not self.table.hand(seat).down
        self.has_turned = True
        self._lay(self.table.after_turn(shuffled), at_us)
        yield Turned(at_us, seat, self.table.hand(seat).up[0], was_empty, self.table)

    def slap(self, at_us: int, seat: int) -> Iterator[Event]:
        verdict = self._verdict(at_us, seat)
        reaction_us = self._reaction_us(at_us, seat, verdict)
        handicap_us = self.handicaps_us.get(seat, 0)
        if verdict == "claim" and self.mistakes[seat]:
            handicap_us += self._too_quick_by_us(seat, reaction_us or 0)
        slap = Slapped(at_us, seat, verdict, reaction_us, handicap_us)
        yield slap
        if verdict == "claim":
            self._enter_race(slap)
        elif verdict != "nothing":
            self._locked_until_us[seat] = at_us + self.rules.lock_us
        if verdict == "mistake":
            yield from self._fine(at_us, seat)

    def settle(self, before_us: float) -> Iterator[Event]:
        """Close the open race if its time is past, now that all earlier slaps have been given."""
        close_us = self.close_us
        if close_us is None or close_us >= before_us:
            return
        firsts = sorted(seat for seat, slap in self._claims.items() if slap.counted_us <= close_us)
        piles, holders = self.table.matched_piles(), self.table.holders()
        self.void_race()
        if len(firsts) == 1:
            self._lay(self.table.after_win(firsts[0], piles), close_us)
            yield Won(close_us, firsts[0], piles, self.table)
        else:
            self._lay(self.table.after_tie(piles), close_us)
            yield Tied(close_us, tuple(firsts), piles, self.table)
        if self.table.holders():
            yield from self.end_if_decided(close_us)
        else:
            yield self.end(close_us, holders, "all-in-pot")

    def end_if_decided(self, at_us: int) -> Iterator[Event]:
        """T8 and T9. A turn changes no hand, so it never ends a game."""
        if len(self.table.holders()) == 1:
            yield self.end(at_us, self.table.holders(), "last-holder")
        elif self.table.is_stalemate():
            yield self.end(at_us, self.table.leaders(), "stalemate")

    def end(self, at_us: int, winners: tuple[int, ...], reason: Ending) -> Ended:
        self.is_over = True
        self.void_race()
        return Ended(at_us, winners, reason)

    def void_race(self) -> None:
        self._claims, self.close_us = {}, None

    def show_again(self, at_us: int) -> None:
        """P3: cards that were hidden are new to the eye."""
        self.matched_since_us = dict.fromkeys(self.matched_since_us, at_us)

    def is_out(self, seat: int) -> bool:
        return not (self.rules.comeback or self.table.holds(seat))

    def _verdict(self, at_us: int, seat: int) -> Verdict:
        if not self.has_turned or self.is_over:
            return "nothing"
        if self.is_out(seat) or seat in self.barred or seat in self._claims:
            return "nothing"
        if at_us < self._locked_until_us.get(seat, at_us):
            return "locked"
        if any(at_us - since >= self.rules.guess_us for since in self.matched_since_us.values()):
            return "claim"
        return "late" if at_us < self._grace_until_us else "mistake"

    def _reaction_us(self, at_us: int, seat: int, verdict: Verdict) -> int | None:
        # From the oldest match on show, so that a slow slap at it never passes for a record.
        if verdict == "claim":
            return at_us - min(self.matched_since_us.values())
        # The race may have put its loser out, who still wants to see by how much.
        just_lost = (self.is_over or self.is_out(seat)) and at_us < self._grace_until_us
        return at_us - self._last_match_us if verdict == "late" or just_lost else None

    def _too_quick_by_us(self, seat: int, reaction_us: int) -> int:
        """In whole milliseconds, as the screen shows a handicap."""
        return max(0, self.floors_us.get(seat, 0) - reaction_us) // MS * MS

    def _enter_race(self, claim: Slapped) -> None:
        self._claims[claim.seat] = claim
        lowest_us = min(slap.counted_us for slap in self._claims.values())
        self.close_us = lowest_us + self.rules.tie_window_us

    def _fine(self, at_us: int, seat: int) -> Iterator[Event]:
        """T6 and T7."""
        self.mistakes[seat] += 1
        if self.rules.penalty == "sit-out" or not self.table.holds(seat):
            self.barred.add(seat)
            yield Fined(at_us, seat, None, 0, self.table)
            return
        owed = self.mistakes[seat] if self.rules.penalty == "rising" else 1
        payee, paid = self.table.payee(seat), min(owed, self.table.hand(seat).size)
        self._lay(self.table.after_fine(seat, payee, paid), at_us)
        yield Fined(at_us, seat, payee, paid, self.table)
        yield from self.end_if_decided(at_us)

    def _lay(self, table: Table, at_us: int) -> None:
        before, ranks = self.matched_since_us, table.matched_ranks()
        self.table = table
        self.matched_since_us = {rank: before.get(rank, at_us) for rank in ranks}
        if broken := [since for rank, since in before.items() if rank not in ranks]:
            self._grace_until_us = at_us + self.rules.grace_us
            self._last_match_us = min(broken)
            self.barred.clear()
