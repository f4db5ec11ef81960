"""One live game with all that follows it: its bots, its picture and its record."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from snapbox.box.watcher import Watcher
from snapbox.buttons.script import Script
from snapbox.game.bots import Bots
from snapbox.game.events import Ended, Event
from snapbox.game.game import Game
from snapbox.game.rules import MS
from snapbox.game.stamps import Blind, Slap
from snapbox.screen.views import TableScene

Record = Callable[[Event], None]
_BOT_BOUNCE_US = 2 * MS


class Match:
    def __init__(self, game: Game, bots: Bots, hands: Script, record: Record) -> None:
        """The bots press their buttons through `hands`."""
        self.game = game
        self.standing = game.standing
        self.watcher = Watcher(game.standing)
        self._bots = bots
        self._hands = hands
        self._record = record
        self._is_filed = False  # hands that land after the end are for the photo finish only

    def hear(self, stamps: Iterable[Slap | Blind], complete_us: int) -> None:
        self.tell(self.game.hear(stamps, complete_us))

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            if not self._is_filed:
                self._record(event)
                self._is_filed = isinstance(event, Ended)
            self.watcher.see(event)
            for slap in self._bots.react(event, self.standing):
                self._hands.press(slap.at_us, slap.seat, bounce_us=slap.at_us % _BOT_BOUNCE_US)

    def scene(self, now_us: int) -> TableScene:
        game, scene = self.game, self.watcher.scene(now_us)
        scene = replace(scene, handicaps_us=game.referee.handicaps_us)
        if game.staged:
            table = game.staged.table
            return replace(scene, table=table, next_turner=table.next_turner(), paused=None)
        if game.countdown_ends_us is None:
            return replace(scene, turn_due_us=game.due_us())
        paused = scene.paused if scene.paused == "void-race" else None
        return replace(scene, countdown_ends_us=game.countdown_ends_us, paused=paused)
