"""Ways to play that have names."""

from typing import Literal, NamedTuple

from snapbox.game.cards import RANKS
from snapbox.game.rules import MS, PaceName, Penalty, Turning

PresetName = Literal["index-card", "classic", "party", "little-ones", "pub"]


class Preset(NamedTuple):
    """Each field but `deck` has a setting of the same name under `[rules]`."""

    tie_window_us: int | Literal["input"] = "input"
    comeback: bool = False
    penalty: Penalty = "card"
    pace: PaceName = "normal"
    clock_minutes: float = 0
    even_up: bool = False
    ranks: int | Literal["auto"] = len(RANKS)
    turning: Turning = "box"
    deck: str = "standard"


_PARTY = Preset(comeback=True, clock_minutes=5, even_up=True, ranks="auto")

PRESETS: dict[PresetName, Preset] = {
    "index-card": Preset(turning="players"),
    "classic": Preset(tie_window_us=30 * MS, turning="players"),
    "party": _PARTY,
    "little-ones": _PARTY._replace(pace="gentle", penalty="sit-out", deck="pictures"),
    "pub": Preset(pace="fast", penalty="rising"),
}

# By the number of players, from 2. A larger table plays with every rank.
_RANKS_BY_PACE: dict[PaceName, tuple[int, ...]] = {
    "gentle": (5, 8, 11),
    "normal": (9,),
    "fast": (),
}


def ranks_for(players: int, pace: PaceName) -> int:
    """The most ranks that keep the median wait between races under 15 s, found with `simulate`.

    Any fewer would reward slapping blind.
    """
    small_tables = _RANKS_BY_PACE[pace]
    return small_tables[players - 2] if players - 2 < len(small_tables) else len(RANKS)
