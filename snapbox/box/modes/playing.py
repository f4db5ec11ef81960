"""A game, with its countdowns and pauses."""

from msgspec.structs import replace

from snapbox.box.live_game import LiveGame
from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.game.events import Blind
from snapbox.game.game import COUNTDOWN_US
from snapbox.game.rules import MINUTE, MS, SECOND
from snapbox.screen.views import Cue, TableScene

_LAST_LOOK_US = 2 * SECOND
_STRAGGLERS_US = 1 * SECOND
_CHORE_US = 500 * MS
_PAUSE_DIMS_US = 5 * MINUTE
_PAUSE_ENDS_US = 15 * MINUTE


class Play(Mode):
    def __init__(self, now_us: int, live_game: LiveGame) -> None:
        super().__init__(live_game.standing.dealt)
        self.live_game = live_game
        self.cues = live_game.presenter.cues
        self.game = live_game.game
        self.standing = live_game.standing
        self._wants_to_go_on = True
        self._board_was_gone = False
        self._last_stir_us = now_us
        self._counted = 0
        self.game.count_down(now_us)

    @property
    def people(self) -> frozenset[int]:
        return self.standing.people

    def step(self, tick: Tick) -> Exit | None:
        game, standing = self.game, self.standing
        game.hear(tick.heard.signals, tick.heard.complete_us)
        if any(isinstance(s, Blind) and s.pause == "stalled" for s in tick.heard.signals):
            self._hold()
        if standing.ended:
            seen_us = standing.ended.at_us + max(_LAST_LOOK_US, game.rules.grace_us)
            return "done" if tick.now_us >= seen_us else None
        if standing.is_running:
            self._run(tick)
        elif exit_ := self._wait(tick):
            return exit_
        game.stage(tick.now_us)
        return None

    def go_on(self, now_us: int) -> None:
        self._wants_to_go_on, self._last_stir_us = True, now_us

    def scene(self, now_us: int) -> TableScene:
        scene = self.live_game.scene(now_us)
        is_held = not (self.standing.is_running or self.standing.ended or self.game.staged)
        if is_held and scene.countdown_ends_us is None and scene.paused in (None, "void-race"):
            return replace(scene, paused="asked")
        return scene

    def lamps(self, now_us: int) -> frozenset[int]:
        if self.game.countdown_ends_us is not None:
            return self.standing.people
        return self.live_game.presenter.lamps(now_us)

    def shown(self, now_us: int) -> None:
        self.game.shown(now_us)

    def due_us(self) -> int | None:
        return self.game.due_us()

    def awaited_us(self) -> int | None:
        return self.game.awaited_us()

    def is_racing(self, now_us: int) -> bool:
        return bool(self.standing.is_running or self.game.staged or self.standing.ended)

    def is_at_ease(self, now_us: int) -> bool:
        due_us = self.game.due_us()
        if due_us is None:
            return not self.is_racing(now_us)
        is_at_stake = self.standing.is_running and self.is_comparing(now_us)
        return due_us - now_us > _CHORE_US and not is_at_stake

    def is_comparing(self, now_us: int) -> bool:
        return bool(self.standing.matched_since_us or self.live_game.presenter.finish(now_us))

    def _run(self, tick: Tick) -> None:
        self._wants_to_go_on, self._last_stir_us = False, tick.now_us
        if tick.has("gesture", "table", "menu"):
            self.game.ask_to_pause()

    def _wait(self, tick: Tick) -> Exit | None:
        """Paused, or counting down."""
        self._follow_board(tick)
        is_counting = self.game.countdown_ends_us is not None
        if tick.has("gesture", "menu") or (is_counting and tick.has("table")):
            self._hold()
            return "menu" if tick.has("gesture", "menu") else None
        paused = self.standing.paused
        is_straggler = paused is not None and tick.now_us - paused.at_us < _STRAGGLERS_US
        if is_counting or tick.has("table") or (tick.has("press") and not is_straggler):
            self.go_on(tick.now_us)
        if tick.is_holding:
            self.game.stop_countdown()
        elif self._wants_to_go_on:
            self.game.count_down(tick.now_us)
        self._count_aloud(tick.now_us)
        self.is_dimmed = tick.now_us - self._last_stir_us >= _PAUSE_DIMS_US
        return "idle" if tick.now_us - self._last_stir_us >= _PAUSE_ENDS_US else None

    def _hold(self) -> None:
        self._wants_to_go_on = False
        self.game.stop_countdown()

    def _follow_board(self, tick: Tick) -> None:
        paused, was_gone = self.standing.paused, self._board_was_gone
        self._board_was_gone = tick.board_is_gone
        if tick.board_is_gone and not was_gone:
            if self.game.countdown_ends_us is not None:  # it went before the deal
                self.game.ask_to_pause("board-lost")
            self._hold()
        elif was_gone and not tick.board_is_gone and paused and paused.reason == "board-lost":
            self.go_on(tick.now_us)

    def _count_aloud(self, now_us: int) -> None:
        ends_us = self.game.countdown_ends_us
        left_us = 0 if ends_us is None else ends_us - now_us
        number = -(-left_us // SECOND) if 0 < left_us <= COUNTDOWN_US else 0
        if number and number != self._counted:
            self.cues.append(Cue("count"))
        self._counted = number
