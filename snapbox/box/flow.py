"""Which mode leads to which.

    offer ─► play ─► results ─► lobby (a rematch)
              ▲                   │
    attract ─► lobby ◄────────────┘     the gesture ─► menu ─► fame, service ─► wizard

Every mode that is left alone comes back to attract, so there is no dead end.
"""

import logging
from dataclasses import dataclass

from snapbox.box import systemd
from snapbox.box.host import Host
from snapbox.box.live_settings import LiveSettings
from snapbox.box.modes.attract import Attract
from snapbox.box.modes.fame import Fame
from snapbox.box.modes.lobby import REMATCH_WAIT_US, Lobby
from snapbox.box.modes.menu import ADJUSTABLE, Adjuster, Menu
from snapbox.box.modes.mode import Exit, Mode, Tick
from snapbox.box.modes.offer import Offer
from snapbox.box.modes.playing import Play
from snapbox.box.modes.results import Results
from snapbox.box.modes.service import Service
from snapbox.box.modes.wizard import Rewirer, Wizard
from snapbox.buttons.panel import Panel
from snapbox.errors import SnapboxError
from snapbox.game.rules import MINUTE
from snapbox.screen.views import MenuItem
from snapbox.store.saving import Games

log = logging.getLogger(__name__)

_SAME_PARTY_US = 1 * MINUTE


@dataclass(frozen=True)
class Flow:
    host: Host
    live: LiveSettings
    panel: Panel
    adjuster: Adjuster
    rewirer: Rewirer | None
    games: Games | None
    may_quit: bool

    def first(self, now_us: int) -> Mode:
        saved = self.games.unfinished() if self.games else None
        return Offer(now_us, self.host.with_pictures(saved)) if saved else self.attract(now_us)

    def attract(self, now_us: int) -> Mode:
        return Attract(now_us, self.host, self.live)

    def play(self, now_us: int, people: frozenset[int], bots: frozenset[int]) -> Play:
        return Play(now_us, self.host.deal(now_us, people, bots))

    def service(self, now_us: int) -> Mode:
        return Service(now_us, self.panel, self.live.settings.seats)

    def after(self, mode: Mode, exit_: Exit, tick: Tick) -> Mode:
        now_us, pressed = tick.now_us, tick.pressed(self.live.settings.seats)
        self._part_if_idle(mode, now_us)
        match mode, exit_:
            case _, "quit":
                raise SystemExit
            case _, "menu":
                return Menu(tick, self._items(mode), self.adjuster, opened_from=mode)
            case Menu(), _:
                return self._after_menu(mode, exit_, tick)
            case Attract(), "join":
                return Lobby(now_us, self.host, self.live, pressed)
            case Results(), "join":
                people = [*pressed, *mode.standing.people & mode.standing.slappers]
                return Lobby(now_us, self.host, self.live, people, REMATCH_WAIT_US)
            case Lobby(), "done":
                return self.play(now_us, mode.people, self.host.bots_for(mode.people))
            case Play(), "done":
                return Results(now_us, mode.standing)
            case Offer(), "done" | "give-up":
                return self._after_offer(mode, exit_, now_us)
            case Wizard(), "done":
                return self.service(now_us)
        return self.attract(now_us)

    def _part_if_idle(self, left: Mode, now_us: int) -> None:
        """Whoever ends a long attract mode, and by whichever way, is taken for a new party."""
        if isinstance(left, Attract) and now_us - left.began_us > _SAME_PARTY_US:
            self.host.new_party()

    def _items(self, mode: Mode) -> tuple[MenuItem, ...]:
        if isinstance(mode, Play):
            return ("back", "volume", "give-up")
        if isinstance(mode, Service):
            wizard: tuple[MenuItem, ...] = ("wizard",) if self.rewirer else ()
            return ("service", "lamp-test", "sound-test", *wizard, "back")
        ways_out: dict[MenuItem, bool] = {
            "quit": self.may_quit,
            "shut-down": systemd.can_shut_down(),
        }
        return ("back", *ADJUSTABLE, "fame", "service", *(way for way in ways_out if ways_out[way]))

    def _after_menu(self, menu: Menu, exit_: Exit, tick: Tick) -> Mode:
        now_us = tick.now_us
        match menu.opened_from, exit_:
            case Play() as play, "give-up":
                play.game.give_up(now_us)
            case Play() as play, _:
                if exit_ == "back":
                    play.go_on(now_us)
                return play
            case _, "fame":
                return Fame(now_us, self.games)
            case (_, "service") | (Service(), "idle"):
                return self.service(now_us)
            case _, "lamp-test" | "sound-test":
                return Service(now_us, self.panel, self.live.settings.seats, exit_)
            case _, "wizard" if self.rewirer:
                return Wizard(now_us, self.rewirer)
            case _, "shut-down":
                _shut_down()
        return self.attract(now_us)

    def _after_offer(self, offer: Offer, exit_: Exit, now_us: int) -> Mode:
        resumed = self.host.resume(now_us, offer.saved)
        if exit_ == "done":
            return Play(now_us, resumed)
        resumed.game.give_up(now_us)
        self.host.new_party()
        return self.attract(now_us)


def _shut_down() -> None:
    try:
        systemd.shut_down()
    except SnapboxError as error:
        log.error("%s", error)
