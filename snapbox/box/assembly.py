"""Puts a box together from its parts, real or mock."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from snapbox.box.clock import Clock
from snapbox.box.flow import Flow
from snapbox.box.host import Host
from snapbox.box.live_game import Record
from snapbox.box.live_settings import LiveSettings
from snapbox.box.loop import Box, Display, Speaker
from snapbox.box.modes.menu import Adjuster
from snapbox.box.modes.wizard import Rewirer
from snapbox.buttons.panel import Panel
from snapbox.buttons.script import Script, ScriptedButtons
from snapbox.buttons.source import Source
from snapbox.game.events import Event
from snapbox.store.saving import Games
from snapbox.store.settings import Settings


@dataclass
class Parts:
    clock: Clock
    live: LiveSettings
    sources: Sequence[Source]
    """People's buttons, the main one first."""
    reopen: Callable[[Settings], Source] | None = None
    """Closes the main source and opens it anew. Without it there is no wiring wizard."""
    most_seats: int = 0
    seed: int | None = None
    games: Games | None = None
    display: Display | None = None
    speaker: Speaker | None = None
    may_quit: bool = True
    listeners: Sequence[Record] = ()
    """Each is told every event of a game that is no demo."""
    bot_hands: Script = field(default_factory=Script)
    bot_buttons: Source | None = None
    """What `bot_hands` press, if it is more than `ScriptedButtons`."""
    bot_reactions_us: Mapping[int, int] = field(default_factory=dict)


def assemble(parts: Parts) -> Box:
    """The box starts in attract mode."""
    now, live = parts.clock.now, parts.live
    listeners = [*parts.listeners, *([parts.games.record] if parts.games else [])]

    def record(event: Event) -> None:
        for listener in listeners:
            listener(event)

    panel = Panel(now, parts.sources, parts.bot_buttons or ScriptedButtons(parts.bot_hands, now))
    rng = Random(parts.seed)
    flow = Flow(
        Host(live, panel, parts.bot_hands, rng, record, parts.bot_reactions_us),
        live,
        panel,
        Adjuster(live, parts.speaker.outputs if parts.speaker else tuple),
        Rewirer(live, panel, parts.reopen, parts.most_seats) if parts.reopen else None,
        parts.games,
        parts.may_quit,
    )
    return Box(parts.clock, flow, parts.display, parts.speaker)
