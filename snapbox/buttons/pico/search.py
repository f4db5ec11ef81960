"""Which port to try next, so that a board is found soon and a stranger is not pestered."""

from typing import NamedTuple

from snapbox.buttons.pico import ports

_LOOK_EVERY_US = 500_000
_LONGEST_WAIT_US = 64_000_000


class _Turn(NamedTuple):
    due_us: int
    next_wait_us: int


class Search:
    def __init__(self, named: str) -> None:
        self._named = named
        self._roaming = not named
        self._turns: dict[str, _Turn] = {}
        self._look_us: int | None = None

    def next_port(self, now_us: int) -> str | None:
        if self._look_us is not None and now_us < self._look_us:
            return None
        self._look_us = now_us + _LOOK_EVERY_US
        # A port that has gone is forgotten, so whatever is plugged in next starts afresh.
        fresh = _Turn(now_us, _LOOK_EVERY_US)
        self._turns = {name: self._turns.get(name, fresh) for name in self._candidates()}
        due = [name for name, turn in self._turns.items() if turn.due_us <= now_us]
        if not due:
            return None
        name = min(due, key=self._turns.__getitem__)
        self._turns[name] = self._turns[name]._replace(due_us=now_us + 1)  # to the back
        return name

    def unanswered(self, name: str, now_us: int) -> None:
        """It may be starting up or being flashed. Ask again, half as often each time."""
        wait_us = self._turns[name].next_wait_us
        self._turns[name] = _Turn(now_us + wait_us, min(2 * wait_us, _LONGEST_WAIT_US))

    def lost(self) -> None:
        """A board that is plugged in again often gets another name."""
        self._roaming = True
        self._turns = {}
        self._look_us = None

    def _candidates(self) -> list[str]:
        named = [self._named] if self._named else []
        return named + (ports.pico_ports() if self._roaming else [])
