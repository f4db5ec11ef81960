"""Sets up each game: who sits where, by which rules, with which cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from snapbox.box.live_game import LiveGame, Record
from snapbox.box.live_settings import LiveSettings
from snapbox.buttons.panel import Panel
from snapbox.buttons.script import Script
from snapbox.game.bots import Bots
from snapbox.game.cards import RANKS, deck
from snapbox.game.events import Dealt, Event, Paused
from snapbox.game.evenup import EvenUp
from snapbox.game.game import Game
from snapbox.game.presets import ranks_for
from snapbox.game.rules import MINUTE, MS, PACES, SECOND, Rules
from snapbox.game.standing import Standing
from snapbox.game.table import Table

_DEMO_PLAYERS = 4
_DEMO_RANKS = 7


class Host:
    def __init__(
        self,
        live: LiveSettings,
        panel: Panel,
        hands: Script,
        rng: Random,
        record: Record,
        reactions_us: Mapping[int, int] = {},
    ) -> None:
        self._live = live
        self._panel = panel
        self._hands = hands
        self._rng = rng
        # Its own, so that a seed gives the same games however long the demo ran.
        self._demo_rng = Random(rng.random())
        self._record = record
        self._reactions_us = reactions_us
        self._even_up = EvenUp()
        self._last_bots = frozenset[int]()

    def new_party(self) -> None:
        """Other people have come, so handicaps start afresh."""
        self._even_up = EvenUp()

    def bots_for(self, people: frozenset[int]) -> frozenset[int]:
        """One person alone gets a bot."""
        wanted = max(self._live.settings.bots, len(people) == 1) if people else 0
        return self.free_seats(wanted, people)

    def free_seats(self, count: int, taken: frozenset[int]) -> frozenset[int]:
        return _spread(count, taken, self._live.look.seats)

    def deal(self, now_us: int, people: frozenset[int], bots: frozenset[int]) -> LiveGame:
        for seat in bots ^ self._last_bots:
            self._even_up.forget(seat)
        self._last_bots = bots
        ranks = self._ranks(len(people | bots))
        return self.lay(self._dealt(now_us, people, bots, self.rules(), ranks, self._rng))

    def lay(self, dealt: Dealt) -> LiveGame:
        match = self._match(Standing(dealt), self._record)
        match.tell([dealt])
        return match

    def resume(self, now_us: int, events: Sequence[Event]) -> LiveGame:
        # The clock started again with the machine, and a game's stamps must keep rising.
        shift_us = events[-1].at_us + SECOND - now_us

        def record(event: Event) -> None:
            self._record(replace(event, at_us=event.at_us + shift_us))

        standing = Standing.after(replace(e, at_us=e.at_us - shift_us) for e in events)
        match = self._match(standing, record)
        for event in events:
            self._even_up.see(event)
        if standing.is_running:
            standing.see(cut := Paused(now_us - SECOND, "asked"))
            record(cut)
        return match

    def demo(self, now_us: int) -> LiveGame:
        bots = self.free_seats(_DEMO_PLAYERS, frozenset())
        ranks = min(_DEMO_RANKS, self._most_ranks())
        dealt = self._dealt(now_us, frozenset(), bots, Rules(), ranks, self._demo_rng)
        game = Game(Standing(dealt), EvenUp(), self._demo_rng)
        match = LiveGame(game, Bots(self._demo_rng), self._hands, record=lambda event: None)
        match.tell([dealt])
        return match

    def rules(self) -> Rules:
        preset, house = self._live.preset, self._live.settings.rules
        pace, window = PACES[preset.pace], preset.tie_window_us
        return Rules(
            tie_window_us=self._panel.main.tie_window_us if window == "input" else window,
            comeback=preset.comeback,
            penalty=preset.penalty,
            lock_us=house.lock_ms * MS,
            guess_us=house.guess_ms * MS,
            grace_us=_us(house.grace_ms, pace.grace_us),
            between_cards_us=_us(house.between_cards_ms, pace.between_cards_us),
            clock_us=round(preset.clock_minutes * MINUTE) or None,
        )

    def _match(self, standing: Standing, record: Record) -> LiveGame:
        house, even_up = self._live.settings.rules, self._even_up
        even_up.automatic, even_up.probation = self._live.preset.even_up, house.probation
        even_up.fixed_us = {seat: ms * MS for seat, ms in enumerate(house.handicaps_ms, 1) if ms}
        game = Game(standing, even_up, self._rng)
        bots = Bots(Random(self._rng.random()), self._reactions_us)
        return LiveGame(game, bots, self._hands, record)

    def _dealt(
        self,
        now_us: int,
        people: frozenset[int],
        bots: frozenset[int],
        rules: Rules,
        ranks: int,
        rng: Random,
    ) -> Dealt:
        players, cards, look = people | bots, deck(ranks), self._live.look
        shuffled = tuple(rng.sample(cards, len(cards)))
        table = Table.dealt(shuffled, look.seats, players, dealer=rng.choice(sorted(players)))
        preset, resolution_us = self._live.settings.preset, self._panel.main.resolution_us
        return Dealt(now_us, table, players, bots, rules, preset, look.deck, resolution_us)

    def _ranks(self, players: int) -> int:
        preset = self._live.preset
        ranks = ranks_for(players, preset.pace) if preset.ranks == "auto" else preset.ranks
        return min(ranks, self._most_ranks())

    def _most_ranks(self) -> int:
        is_family = self._live.deck == "family"
        return self._live.family_pictures if is_family else len(RANKS)


def _us(ms: int | None, otherwise_us: int) -> int:
    return otherwise_us if ms is None else ms * MS


def _spread(count: int, taken: frozenset[int], seats: int) -> frozenset[int]:
    """As many free seats as there are, up to `count`, each as far from the others as it can be."""
    chosen: set[int] = set()

    def elbow_room(seat: int) -> int:
        gaps = (abs(seat - other) for other in taken | chosen)
        return min((min(gap, seats - gap) for gap in gaps), default=0)

    for _ in range(min(count, seats - len(taken))):
        chosen.add(max(range(1, seats + 1), key=elbow_room))
    return frozenset(chosen)
