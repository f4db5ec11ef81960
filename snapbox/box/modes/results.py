"""Who won, and one slap to play again."""

from msgspec.structs import replace

from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.game.rules import MS, SECOND
from snapbox.game.standing import Standing
from snapbox.screen.views import Cue, Placing, ResultsScene

STRAGGLERS_US = 3 * SECOND
_STAYS_US = 60 * SECOND
_BLINK_US = 500 * MS


class Results(Mode):
    def __init__(self, now_us: int, standing: Standing) -> None:
        super().__init__(standing.dealt)
        assert standing.ended
        self.standing = standing
        self.cues.append(Cue("fanfare"))
        self._winners = frozenset(standing.ended.winners)
        self._scene = ResultsScene(
            _placings(standing), standing.ended.reason, now_us, False, standing.dealt.resolution_us
        )

    def step(self, tick: Tick) -> Exit | None:
        if tick.has("menu", "gesture"):
            return "menu"
        if self._scene.rematch_open and tick.has("press", "table"):
            return "join"
        shown_us = tick.now_us - self._scene.since_us
        self._scene = replace(self._scene, rematch_open=shown_us >= STRAGGLERS_US)
        return "idle" if shown_us >= _STAYS_US else None

    def scene(self, now_us: int) -> ResultsScene:
        return self._scene

    def lamps(self, now_us: int) -> frozenset[int]:
        is_dark = (now_us - self._scene.since_us) // _BLINK_US % 2 and not self._scene.rematch_open
        return frozenset() if is_dark else self._winners


def _placings(standing: Standing) -> tuple[Placing, ...]:
    return tuple(
        Placing(
            seat,
            place,
            standing.table.hand(seat).size,
            standing.races_won[seat],
            standing.best_reaction_us.get(seat),
            seat in standing.bots,
        )
        for seat, place in standing.places().items()
    )
