"""A live game: the referee, with the pace, pauses and the clock around it (P1 to P4, T10).

Whatever starts with a picture (a card's face, the end of a countdown) takes three steps:

1. `stage` offers it for drawing, once it is due.
2. `stamp` notes when it came on show.
3. `hear` makes it happen, once every earlier slap has been judged. If one of those changed the
   turn, it is dropped and comes again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from snapbox.game.absence import Absence
from snapbox.game.cards import Pile
from snapbox.game.events import Event, Joined, Paused, PauseReason, Shown, Tied, Turned, Won
from snapbox.game.evenup import EvenUp
from snapbox.game.referee import Referee
from snapbox.game.rules import SECOND
from snapbox.game.stamps import Blind, Slap
from snapbox.game.standing import Standing
from snapbox.game.table import Table

COUNTDOWN_US = 3 * SECOND
DEAL_US = 1 * SECOND
PACE_SPREAD = 0.2


@dataclass(slots=True)
class Staged:
    """A turn, or the table as a countdown ends, that is on show and not yet judged."""

    table: Table
    shuffled: Pile | None = None
    at_us: int | None = None


class Game:
    """Starts hidden, from a deal or from where a saved game stood. Call `count_down` to begin."""

    def __init__(self, standing: Standing, even_up: EvenUp, rng: Random) -> None:
        self.standing = standing
        self.even_up = even_up
        self.rules = standing.dealt.rules
        self.staged: Staged | None = None
        self.turn_due_us: int | None = None
        self.countdown_ends_us: int | None = None
        self.referee = Referee(standing.table, self.rules)
        self.referee.has_turned = standing.has_turned
        self.referee.barred = set(standing.barred)
        self.referee.mistakes = standing.mistakes.copy()
        # Apart, so that the waits cannot depend on the cards (P1).
        self._shuffles, self._waits = Random(rng.random()), Random(rng.random())
        self._absence = Absence()
        self._pause_asked: PauseReason | None = None
        self._blind_until_us = -1

    def count_down(self, now_us: int) -> None:
        """P3."""
        if not self.standing.is_running and self.countdown_ends_us is None:
            deal_us = 0 if self.standing.has_turned else DEAL_US
            self.countdown_ends_us = now_us + deal_us + COUNTDOWN_US

    def stop_countdown(self) -> None:
        if not self.standing.is_running:
            self.staged = self.countdown_ends_us = None

    def ask_to_pause(self, reason: PauseReason = "asked") -> None:
        """A race that is open is decided first."""
        self._pause_asked = reason

    def give_up(self, at_us: int) -> list[Event]:
        return self._noted([self.referee.end(at_us, (), "given-up")])

    def stage(self, now_us: int) -> None:
        due_us = self.due_us()
        if due_us is None or now_us < due_us:
            return
        if not self.standing.is_running:
            self.staged = Staged(self.referee.table)
        elif self._absence.is_long and self._someone_plays():
            self.ask_to_pause("players-left")
        else:
            shuffled = self._shuffle_for(self.referee.table)
            self.staged = Staged(self.referee.table.after_turn(shuffled), shuffled)

    def stamp(self, shown_us: int) -> None:
        if self.staged and self.staged.at_us is None:
            self.staged.at_us = shown_us

    def hear(self, stamps: Iterable[Slap | Blind], complete_us: int) -> list[Event]:
        """Judge these stamps, which are in order and are all there are before `complete_us`."""
        events: list[Event] = []
        for stamp in stamps:
            events += self._noted(self._settle(stamp.at_us))
            events += self._noted(
                self._slap(stamp) if isinstance(stamp, Slap) else self._doubt(stamp)
            )
        events += self._noted(self._settle(complete_us))
        return events + self._noted(self._pause_if_asked(complete_us))

    def due_us(self) -> int | None:
        """When there is next something to stage."""
        if self.staged or self._pause_asked or self.referee.close_us is not None:
            return None
        return self.turn_due_us if self.standing.is_running else self.countdown_ends_us

    def awaited_us(self) -> int | None:
        """How far the buttons must be complete for something more to happen."""
        if self.referee.close_us is not None:
            return self.referee.close_us + 1
        if self.staged:
            return self.staged.at_us
        return 0 if self._pause_asked else self.standing.time_up_us()

    def _settle(self, before_us: int) -> Iterator[Event]:
        if self.referee.close_us is not None:
            yield from self._close_race(self.referee.close_us, before_us)
        elif self.staged and self.staged.at_us is not None and self.staged.at_us <= before_us:
            yield from self._end_if_time_is_up(self.staged.at_us)
            yield from self._enact_staged()
        if self.referee.close_us is None:
            yield from self._end_if_time_is_up(before_us)

    def _close_race(self, close_us: int, before_us: int) -> Iterator[Event]:
        yield from self.referee.settle(before_us)
        if self.referee.close_us is None:
            yield from self._end_if_time_is_up(close_us, not_before_us=close_us)

    def _end_if_time_is_up(self, by_us: int, not_before_us: int = 0) -> Iterator[Event]:
        time_up_us = self.standing.time_up_us()
        if time_up_us is not None and time_up_us <= by_us:
            at_us = max(time_up_us, not_before_us)
            yield self.referee.end(at_us, self.referee.table.leaders(), "clock")

    def _enact_staged(self) -> Iterator[Event]:
        staged, self.staged = self.staged, None
        if staged is None or staged.at_us is None:
            return
        if self.standing.is_running:
            yield from self.referee.turn(staged.at_us, staged.shuffled)
        else:
            self.referee.show_again(staged.at_us)
            yield Shown(staged.at_us)
            yield from self.referee.end_if_decided(staged.at_us)
        yield from self._void_if_blind(staged.at_us)

    def _slap(self, slap: Slap) -> Iterator[Event]:
        standing = self.standing
        if slap.seat not in (standing.bots if slap.by_bot else standing.people):
            yield from self._join(slap)
            return
        if not slap.by_bot:
            self._absence.end()
        if standing.is_running or standing.ended:
            yield from self.referee.slap(slap.at_us, slap.seat)
            self._restage()

    def _join(self, slap: Slap) -> Iterator[Event]:
        """Under comeback a latecomer takes an empty seat, or a bot's."""
        is_seat = slap.seat <= len(self.referee.table.hands)
        if self.rules.comeback and is_seat and not (slap.by_bot or self.standing.ended):
            self._absence.end()
            yield Joined(slap.at_us, slap.seat)

    def _restage(self) -> None:
        """Keep a staged turn only if it still turns the same card at the same seat."""
        staged, table = self.staged, self.referee.table
        if staged is None:
            return
        seat = staged.table.last_turner
        after = table.after_turn(staged.shuffled)
        same = after.last_turner == seat and after.hand(seat).up == staged.table.hand(seat).up
        if staged.shuffled:
            down, up = table.hand(seat)
            same = same and not down and len(up) == len(staged.shuffled)
        if same and self.referee.close_us is None:
            staged.table = after
        else:
            self.staged = None

    def _doubt(self, blind: Blind) -> Iterator[Event]:
        self._blind_until_us = max(self._blind_until_us, blind.until_us)
        if not blind.board_lost:
            yield from self._void_if_blind(blind.at_us)
        elif self.standing.is_running or self.countdown_ends_us is not None:
            yield Paused(blind.at_us, "board-lost")

    def _void_if_blind(self, at_us: int) -> Iterator[Event]:
        at_stake = self.standing.is_running and self.referee.matched_since_us
        if at_stake and at_us <= self._blind_until_us:
            yield Paused(at_us, "void-race")
            self.count_down(at_us)

    def _pause_if_asked(self, at_us: int) -> Iterator[Event]:
        if self._pause_asked and self.referee.close_us is None and not self.staged:
            reason, self._pause_asked = self._pause_asked, None
            if not self.standing.ended:
                yield Paused(at_us, reason)

    def _noted(self, events: Iterable[Event]) -> list[Event]:
        """Each event is taken in before the next is made, so the steps above see its effect."""
        noted = []
        for event in events:
            self._note(event)
            noted.append(event)
        return noted

    def _note(self, event: Event) -> None:
        self.standing.see(event)
        self.even_up.see(event)
        self._absence.see(self.referee.matched_since_us.keys())
        match event:
            case Turned() | Shown():
                self.referee.handicaps_us = self.even_up.handicaps_us(self.standing.players)
                self.referee.floors_us = self.even_up.floors_us()
                self.countdown_ends_us = None
                self._wait_from(event.at_us)
            case Won() | Tied():
                self._wait_from(event.at_us + self.rules.grace_us)
            case _ if not self.standing.is_running and not isinstance(event, Joined):
                self.referee.void_race()
                self._absence.end()
                self.staged = self.turn_due_us = self.countdown_ends_us = None

    def _wait_from(self, at_us: int) -> None:
        share = self._waits.uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD)
        self.turn_due_us = at_us + round(share * self.rules.between_cards_us)

    def _shuffle_for(self, table: Table) -> Pile | None:
        """T2."""
        down, up = table.hand(table.next_turner())
        return None if down else tuple(self._shuffles.sample(up, len(up)))

    def _someone_plays(self) -> bool:
        return not all(self.referee.is_out(seat) for seat in self.standing.people)
