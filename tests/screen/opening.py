"""Windows for tests, benchmarks and the gallery."""

import os
import subprocess
from contextlib import contextmanager
from unittest.mock import patch

import pygame

from snapbox.screen.display import Display
from snapbox.screen.window import Window, open_window


def open_display(size, *, fullscreen=False, on_wait=None):
    open_window(size, fullscreen=fullscreen, on_wait=on_wait)
    return Display()


def unseen_gpu():
    """The open window's. With none open it is SDL's software renderer, which needs no screen."""
    if not Window.opened:
        with patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
            open_window((1, 1), fullscreen=False)
    return Window.opened.gpu


@contextmanager
def x_server(size):
    """Yields the environment for drawing on a screen of that size through OpenGL ES."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "SDL_VIDEODRIVER": "x11",
                "SDL_RENDER_DRIVER": "opengles2",
            }
        finally:
            server.terminate()


def _quit_video(quit_video=pygame.display.quit):
    """Tests of other parts stop SDL's video themselves, and a window must close before that."""
    if Window.opened:
        Window.opened.close()
    quit_video()


pygame.display.quit = _quit_video
