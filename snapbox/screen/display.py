"""The screen as the loop sees it: give it a frame and the time, as often as you like."""

import time
from collections.abc import Sequence
from pathlib import Path

import pygame

from snapbox.screen.projector import Projector
from snapbox.screen.views import Frame, Look
from snapbox.screen.window import CHANGES

_CHORE_SECONDS = 0.004


class Display:
    """Draws on the window that is open."""

    def __init__(self, pictures: Sequence[Path] = ()) -> None:
        self.flips = 0
        self.projector = Projector(_window(), pictures)

    def show(self, frame: Frame, now_us: int) -> int | None:
        """Draw what changed, if anything. Returns when the picture next changes by itself."""
        if pygame.event.get(CHANGES):
            self.projector.aim_at(_window())
        changed = self.projector.draw(frame, now_us)
        if changed:
            pygame.display.update(changed)
            self.flips += 1
        return self.projector.next_change_us

    def prepare(self, look: Look) -> None:
        """Spend a moment on sprites that may soon be needed. For when nothing is at stake."""
        ends = time.perf_counter() + _CHORE_SECONDS
        while self.projector.prepare(look) and time.perf_counter() < ends:
            pass


def _window() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None, "the window is open"
    return surface
