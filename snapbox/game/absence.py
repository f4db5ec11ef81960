"""Notices that the people have left the table (rule P4)."""

from collections.abc import Set

MATCHES_MISSED = 5


class Absence:
    def __init__(self) -> None:
        self._matched = frozenset[str]()
        self._unheeded = frozenset[str]()
        self._missed = 0

    @property
    def is_long(self) -> bool:
        return self._missed >= MATCHES_MISSED

    def see(self, matched: Set[str]) -> None:
        """A match is missed if it comes and goes with no slap from a person."""
        if matched != self._matched:
            now = frozenset(matched)
            self._missed += len(self._unheeded - now)
            self._unheeded = (self._unheeded & now) | (now - self._matched)
            self._matched = now

    def end(self) -> None:
        self._unheeded, self._missed = frozenset(), 0
