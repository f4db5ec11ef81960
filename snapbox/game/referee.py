"""Says what a slap is, and who was first in a race.

The referee knows a match only as a key and the time since which it has shown, so it serves every
game. It remembers nothing: all that it goes by is in the `Standing`.
"""

from snapbox.game.events import Verdict
from snapbox.game.standing import Standing


class Referee:
    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._rules = standing.dealt.rules

    def verdict(self, at_us: int, seat: int) -> Verdict:
        """The first that fits of nothing, locked, a claim, late and a mistake (R1 to R5)."""
        standing = self._standing
        if not standing.turns or standing.ended:
            return "nothing"
        if standing.is_out(seat) or seat in standing.barred or seat in standing.claims:
            return "nothing"
        if standing.is_locked(seat, at_us):
            return "locked"
        guess_us = self._rules.guess_us
        if any(at_us - since_us >= guess_us for since_us in standing.matched_since_us.values()):
            return "claim"
        return "late" if at_us < standing.grace_ends_us else "mistake"

    def reaction_us(self, at_us: int, seat: int, verdict: Verdict) -> int | None:
        standing = self._standing
        # From the oldest match on show, so that a slow slap at it never passes for a record.
        if verdict == "claim":
            return at_us - min(standing.matched_since_us.values())
        # The race may have put its loser out, who still wants to see by how much.
        just_lost = at_us < standing.grace_ends_us and (standing.ended or standing.is_out(seat))
        return at_us - standing.last_match_us if verdict == "late" or just_lost else None

    def close_us(self) -> int | None:
        """When the open race closes: a tie window after its lowest counted time (R6)."""
        if claims := self._standing.claims:
            return min(claim.counted_us for claim in claims.values()) + self._rules.tie_window_us
        return None

    def firsts(self, close_us: int) -> tuple[int, ...]:
        """The seats whose claims count no later than the close. More than one is a tie (R7)."""
        claims = self._standing.claims.values()
        return tuple(sorted(claim.seat for claim in claims if claim.counted_us <= close_us))
