"""The photo finish: every hand in one race, the late ones too."""

from dataclasses import dataclass

from snapbox.game.events import Event, Paused, Slapped, Tied, Turned, Won


@dataclass(frozen=True, slots=True)
class Finish:
    call: Won | Tied
    hands: tuple[Slapped, ...]
    """A seat's first slap only, in the order of their stamps."""

    @property
    def firsts(self) -> tuple[int, ...]:
        return (self.call.seat,) if isinstance(self.call, Won) else self.call.seats

    @property
    def margin_us(self) -> int | None:
        """Between the two lowest counted times. None until a second hand has landed."""
        counted = sorted(hand.counted_us for hand in self.hands)
        return counted[1] - counted[0] if len(counted) > 1 else None


class Camera:
    """Follows a game's events and keeps the finish of its latest race, until the next card."""

    def __init__(self) -> None:
        self.finish: Finish | None = None
        self._claims: list[Slapped] = []

    def see(self, event: Event) -> None:
        match event:
            case Slapped(verdict="claim"):
                self._claims.append(event)
            case Slapped(reaction_us=int()) if self.finish and self._is_new(event, self.finish):
                self.finish = Finish(self.finish.call, (*self.finish.hands, event))
            case Won() | Tied():
                self.finish, self._claims = Finish(event, tuple(self._claims)), []
            case Turned() | Paused():
                self.finish, self._claims = None, []

    @staticmethod
    def _is_new(slap: Slapped, finish: Finish) -> bool:
        return all(hand.seat != slap.seat for hand in finish.hands)
