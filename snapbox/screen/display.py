"""The screen as the loop sees it: give it a frame and the time, as often as you like.

There are three speeds. If the frame is the same and nothing moves, there is nothing to do. If
something moves, only the motions are posed again. Otherwise the scene is composed anew. In every
case, only pixels under a decal that came or went are painted.
"""

import time
from collections.abc import Iterator
from itertools import filterfalse

import pygame

from snapbox.screen.art.faces import art_of
from snapbox.screen.drawing.canvas import Canvas
from snapbox.screen.drawing.decals import Picture, Sprite
from snapbox.screen.scenes.compose import compose
from snapbox.screen.scenes.rehearsal import REHEARSAL_US, occasion, rehearsals
from snapbox.screen.views import Frame, Look, TableScene
from snapbox.screen.window import CHANGES

_CHORE_SECONDS = 0.004


class Display:
    """Draws on the window that is open."""

    def __init__(self) -> None:
        self.flips = 0
        self.is_behind = False
        self.projector = Projector(_window())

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


class Projector:
    def __init__(self, surface: pygame.Surface) -> None:
        self.next_change_us: int | None = None
        self.canvas = Canvas(surface)
        self._frame: Frame | None = None
        self._picture = Picture()
        self._now_us = 0
        self._rehearsed: Frame | None = None
        self._occasion: object = None
        self._chores: Iterator[bool] = iter(())

    def aim_at(self, surface: pygame.Surface) -> None:
        """Start afresh on a surface that is new, resized or spoilt."""
        self.canvas.reset(surface)
        self._frame = None

    def draw(self, frame: Frame, now_us: int) -> list[pygame.Rect]:
        """Returns the areas that changed."""
        if frame != self._frame or now_us < self._now_us or self._picture.is_stale(now_us):
            self._frame, self._picture = frame, self._compose(frame, now_us)
            self.canvas.lay(self._picture.below, self._picture.above)
        elif self.next_change_us is None or now_us < self.next_change_us:
            return []
        self._now_us, self.next_change_us = now_us, self._picture.next_change_us(now_us)
        self.canvas.move(self._picture.moving(now_us))
        return self.canvas.repaint()

    def prepare(self, look: Look) -> bool:
        """Take one short step towards having every sprite that a game needs. False when done."""
        frame = self._frame
        if frame is not self._rehearsed and frame and isinstance(frame.scene, TableScene):
            self._rehearsed, coming = frame, (look, self.canvas.size, occasion(frame.scene))
            if coming != self._occasion:
                # Another table's sprites are the wrong size.
                self.canvas.shelf.keep_only(self._picture.sprites())
                self._occasion, self._chores = coming, self._rehearse(frame.scene, look)
        return next(self._chores, False)

    def _rehearse(self, present: TableScene, look: Look) -> Iterator[bool]:
        """Words are not kept, but painting them once leaves their letters ready in the font."""
        painted: set[Sprite] = set()
        for scene in rehearsals(present):
            sprites = self._compose(Frame(look, scene), REHEARSAL_US).sprites()
            yield True
            for sprite in filterfalse(painted.__contains__, sprites):
                painted.add(sprite)
                self.canvas.shelf.get(sprite)
                yield True

    def _compose(self, frame: Frame, now_us: int) -> Picture:
        return compose(frame, now_us, self.canvas.size, art_of(frame.look.deck))
