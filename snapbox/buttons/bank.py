"""The switches of one source, and how far their slaps are settled."""

from collections.abc import Iterable
from operator import itemgetter

from snapbox.buttons.source import Edge, Loss, Source
from snapbox.buttons.switch import Switch, Touch
from snapbox.game.debounce import FIRM_US, LONGEST_BOUNCE_US
from snapbox.game.rules import MS
from snapbox.game.stamps import Blind

GONE_US = 250 * MS


class Bank:
    def __init__(self, source: Source, now_us: int) -> None:
        self.source = source
        self.switches: dict[int, Switch] = {}
        self.blinds: list[Blind] = []
        self.touches: list[Touch] = []
        self.is_gone = False
        self.complete_us = self.settled_us = now_us
        self.late_edges = 0
        self._stirring: dict[int, Switch] = {}
        self._blind_until_us = -1

    @property
    def is_flooded(self) -> bool:
        return any(switch.is_muted(self.complete_us) for switch in self._stirring.values())

    def read(self, now_us: int) -> None:
        edges, complete_us, losses = self.source.read()
        if edges or losses:
            self._hear(edges, losses)
        self.complete_us = max(self.complete_us, complete_us)
        self.settled_us = self._advance(self.complete_us)
        was_gone, self.is_gone = self.is_gone, now_us - self.complete_us > GONE_US
        if self.is_gone and not was_gone:
            self.blinds.append(Blind(self.settled_us, now_us, board_lost=True))
        if self.is_gone or was_gone:
            self._distrust(self.settled_us if self.is_gone else 0, now_us)

    def take_slaps(self, before_us: int) -> list[tuple[int, int]]:
        """Each as (stamp, button)."""
        taken = []
        for button, switch in list(self._stirring.items()):
            while switch.slaps and switch.slaps[0] < before_us:
                taken.append((switch.slaps.pop(0), button))
            if switch.is_still:
                del self._stirring[button]
        return taken

    def awaited_us(self) -> int | None:
        times = [switch.awaited_us(self.complete_us) for switch in self._stirring.values()]
        times += [switch.slaps[0] + 1 for switch in self._stirring.values() if switch.slaps]
        return min((time for time in times if time is not None), default=None)

    def _hear(self, edges: Iterable[Edge], losses: Iterable[Loss]) -> None:
        # At equal times a loss comes first. The sort is stable, so edges keep their order.
        items: list[Edge | Loss] = [*losses, *edges]
        for item in sorted(items, key=itemgetter(0)):
            if isinstance(item, Edge):
                self.late_edges += item.witnessed and item.at_us < self.complete_us
                self._stir(item.button).edge(item)
            elif item.button is not None:
                self._stir(item.button).mute(item.from_us, item.until_us)
            else:
                self._go_blind(item)

    def _go_blind(self, loss: Loss) -> None:
        # A bounce that began before the loss, or in it, can no longer be stamped rightly.
        from_us = self._advance(max(loss.from_us, self.complete_us))
        until_us = loss.until_us + LONGEST_BOUNCE_US + FIRM_US
        self.blinds.append(Blind(from_us, until_us))
        self._distrust(from_us, until_us)

    def _distrust(self, from_us: int, until_us: int) -> None:
        self._blind_until_us = max(self._blind_until_us, until_us)
        for switch in self.switches.values():
            switch.distrust(from_us, until_us)

    def _advance(self, complete_us: int) -> int:
        settled_us = complete_us
        for switch in self._stirring.values():
            settled_us = min(settled_us, switch.advance(complete_us))
            self.touches += switch.touches
            switch.touches.clear()
        return settled_us

    def _stir(self, button: int) -> Switch:
        if button not in self.switches:
            self.switches[button] = Switch(button)
            self.switches[button].distrust(0, self._blind_until_us)
        switch = self._stirring[button] = self.switches[button]
        return switch
