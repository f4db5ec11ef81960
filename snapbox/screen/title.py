"""The first frame. It needs little, so that it shows while a slow Pi loads the rest."""

from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.canvas import Canvas, canvas_size
from snapbox.screen.drawing.decals import Decal
from snapbox.screen.scenes.parts import logo
from snapbox.screen.window import Window


def show_title(window: Window, rotate: int = 0) -> None:
    turn = rotate // 90
    canvas = Canvas(window.gpu, canvas_size(window.size, turn))
    width, height = canvas.size
    letters = logo(Area(width / 2, height / 2, width * 0.5, height * 0.25))
    canvas.lay(tuple(decal for decal in letters if isinstance(decal, Decal)), ())
    canvas.repaint()
    window.gpu.fill_window([canvas.stretched(window.size, turn)])
    window.gpu.flip()
