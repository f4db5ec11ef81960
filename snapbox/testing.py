"""A snapbox on gpiozero's mock pins and virtual time, for builders' tests.

    box = MockBox()
    box.deal("7H 2C", "7S 2D")
    box.turn(2)
    box.press(seat=1, after_us=400_000, bounce_us=8_000)
    box.press(seat=2, after_us=403_000)
    box.wait(seconds=1)
    assert box.calls == [Snap(seat=1)]
    assert box.lit_lamps == {1}

It runs the loop, the pin code and the referee of a real box. docs/testing.md has more.
"""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from snapbox.box.assembly import Parts, assemble
from snapbox.box.clock import VirtualClock
from snapbox.box.inputs import pin_map
from snapbox.box.live_settings import LiveSettings
from snapbox.box.modes.mode import Tick
from snapbox.box.modes.playing import Play
from snapbox.buttons.mock import MockButtons
from snapbox.buttons.script import Script
from snapbox.errors import SnapboxError
from snapbox.game import events
from snapbox.game.cards import parse_pile
from snapbox.game.game import Game
from snapbox.game.rules import MIN_SEATS, MINUTE, SECOND
from snapbox.game.table import POT, Hand, Table
from snapbox.store.loading import load_settings, with_values
from snapbox.store.settings import Settings

__all__ = ["Mistake", "MockBox", "Snap", "SnapPot", "SnapboxError", "Tie"]

_NEVER_US = 10**9 * MINUTE


@dataclass(frozen=True)
class Snap:
    seat: int


@dataclass(frozen=True)
class SnapPot:
    seat: int


@dataclass(frozen=True)
class Tie:
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Mistake:
    seat: int
    to: int | None
    """The seat that was paid, if any was."""


class _OneGame(Play):
    """Stays on its game, where a real box would go on to the results and a rematch."""

    def step(self, tick: Tick) -> None:
        super().step(tick)


class MockBox:
    """Cards turn only when `turn` is called, and time passes only in `turn` and `wait`."""

    def __init__(
        self, *, config: str | PathLike[str] | None = None, preset: str | None = None
    ) -> None:
        """`config` is a settings file. Without one the defaults hold, whatever the user has set."""
        settings = Settings() if config is None else load_settings(Path(config))
        self._settings = with_values(settings, {} if preset is None else {"preset": preset})
        self._clock = VirtualClock()
        self._script = Script()
        self._pins = pin_map(self._settings)
        self._buttons = MockButtons(self._script, self._clock.now, *self._pins)
        self._events: list[events.Event] = []
        self._dealt: Game | None = None
        live, listeners = LiveSettings(self._settings), [self._events.append]
        self._box = assemble(Parts(self._clock, live, [self._buttons], seed=0, listeners=listeners))

    def deal(self, *piles: str) -> None:
        """Start a game with these face-down piles, each top card first. Seat 1 turns first."""
        if not MIN_SEATS <= len(piles) <= self._settings.seats:
            raise SnapboxError(
                f"{len(piles)} piles cannot be dealt", f"Give {MIN_SEATS} to {self._settings.seats}"
            )
        table = Table(tuple(Hand(parse_pile(pile)) for pile in piles), last_turner=len(piles))
        if not table.holders():
            raise SnapboxError("No seat has a card", 'Deal piles such as "7H 2C"')
        host, now_us = self._box.flow.host, self._clock.now_us
        rules = replace(host.rules(), between_cards_us=_NEVER_US)
        players = frozenset(range(1, len(piles) + 1))
        self._events.clear()
        match = host.lay(events.Dealt(now_us, table, players, frozenset(), rules))
        self._box.mode, self._dealt = _OneGame(now_us, match), match.game
        self._run_until(match.game.countdown_ends_us or now_us)

    def turn(self, cards: int = 1) -> None:
        """For each card: let a second pass, and any open race close, and then turn it."""
        game = self._game
        for _ in range(cards):
            self.wait(seconds=1)
            while game.referee.close_us is not None:
                self.wait(seconds=0.001)
            if not game.standing.is_running:
                state = "over" if game.standing.ended else "paused"
                raise SnapboxError(f"The game is {state}", "Call deal() to start another")
            game.turn_due_us = self._clock.now_us
            self._run_until(self._clock.now_us)

    def press(
        self, seat: int, *, after_us: int = 0, bounce_us: int = 0, hold_us: int = 80_000
    ) -> None:
        """Plan a press, `after_us` from now: it chatters for `bounce_us` and then is held."""
        if not 1 <= seat <= len(self.cards):
            raise SnapboxError(f"There is no seat {seat}", f"Use 1 to {len(self.cards)}")
        if min(after_us, bounce_us, hold_us) < 0:
            raise SnapboxError("A press cannot have a time below 0", "Plan it before you wait")
        self._script.press(self._clock.now_us + after_us, seat, hold_us, bounce_us)

    def wait(self, seconds: float) -> None:
        if seconds < 0:
            raise SnapboxError("Time cannot run backwards", "Wait for 0 seconds or more")
        self._run_until(self._clock.now_us + round(seconds * SECOND))

    @property
    def calls(self) -> list[Snap | SnapPot | Tie | Mistake]:
        """Since the deal, in order."""
        return [call for event in self._events if (call := _call(event))]

    @property
    def lit_lamps(self) -> set[int]:
        """The seats whose lamp pins are high."""
        return {seat for seat, pin in self._pins.lamps.items() if self._buttons.is_high(pin)}

    @property
    def cards(self) -> list[int]:
        """How many each seat holds, from seat 1."""
        return [hand.size for hand in self._game.standing.table.hands]

    @property
    def winners(self) -> list[int]:
        """Empty while the game goes on."""
        ended = self._game.standing.ended
        return list(ended.winners) if ended else []

    @property
    def _game(self) -> Game:
        if self._dealt is None:
            raise SnapboxError("No cards have been dealt", "Call deal() first")
        return self._dealt

    def _run_until(self, until_us: int) -> None:
        self._clock.stop_us = until_us
        while self._clock.now_us < until_us:
            self._box.step()
        for _ in ("show what is due", "judge it"):
            self._box.work()


def _call(event: events.Event) -> Snap | SnapPot | Tie | Mistake | None:
    match event:
        case events.Won():
            return SnapPot(event.seat) if POT in event.piles else Snap(event.seat)
        case events.Tied():
            return Tie(event.seats)
        case events.Fined():
            return Mistake(event.seat, event.payee)
    return None
