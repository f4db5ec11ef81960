"""The first frame. It needs little, so that it shows while a slow Pi loads the rest."""

import pygame

from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.canvas import Canvas
from snapbox.screen.drawing.decals import Decal
from snapbox.screen.drawing.palette import PANEL
from snapbox.screen.scenes.parts import logo


def show_title(window: pygame.Surface) -> None:
    width, height = window.size
    letters = logo(Area(width / 2, height / 2, width * 0.5, height * 0.25))
    window.fill(PANEL)
    canvas = Canvas(window)
    canvas.lay(tuple(decal for decal in letters if isinstance(decal, Decal)), ())
    canvas.repaint()
    pygame.display.flip()
