"""Opens the window, or says why there can be none."""

import os
import sys
from collections.abc import Callable

import pygame

from snapbox.errors import SnapboxError

CHANGES = (pygame.VIDEOEXPOSE, pygame.VIDEORESIZE)
"""After these the window is drawn again. The newer WINDOW* events cannot be fetched by kind."""

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_LEAVE_THE_CHOICE = ("SDL_VIDEODRIVER", "XDG_RUNTIME_DIR", "WAYLAND_DISPLAY")
_FOR_THE_BUTTONS = (
    *(pygame.KEYDOWN, pygame.KEYUP, pygame.QUIT),
    *(pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION),
    *(pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED),
)


def start_video() -> None:
    """SDL falls back on a driver that shows nothing, and a game must never run unseen."""
    # Or SDL turns SIGTERM into an event, and a process that reads no events cannot be stopped.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    asked = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
    try:
        _init_quietly()
    except pygame.error as error:
        raise _no_display(str(error)) from error
    if _is_unseen() and pygame.display.get_driver() not in asked:
        pygame.display.quit()
        raise _no_display("no desktop, and no screen on the console")


def open_window(
    size: tuple[int, int], *, fullscreen: bool, on_wait: Callable[[str], None] | None = None
) -> pygame.Surface:
    """With `on_wait`, which is told the reason and does the sleeping, try until there is one."""
    while True:
        try:
            return _open(size, fullscreen)
        except SnapboxError as fault:
            if on_wait is None:
                raise
            on_wait(fault.cause)


def close_window() -> None:
    pygame.display.quit()


def _open(size: tuple[int, int], fullscreen: bool) -> pygame.Surface:
    # With a third buffer, a flip would return a frame before its card can be seen.
    os.environ.setdefault("SDL_VIDEO_DOUBLE_BUFFER", "1")
    start_video()
    if pygame.display.get_driver().lower() == "kmsdrm":
        # SDL tries desktop OpenGL first, and without its library the console stays black.
        os.environ.setdefault("SDL_RENDER_DRIVER", "opengles2")
    pygame.display.set_caption("snapbox")
    try:
        window = _set_mode(size, fullscreen)
    except pygame.error as error:
        pygame.display.quit()
        raise _no_display(str(error)) from error
    pygame.display.set_allow_screensaver(False)
    pygame.mouse.set_visible(not fullscreen)
    pygame.key.stop_text_input()  # Or a held key brings up a list of accents.
    # Events that nobody reads would fill the queue, and `get(exclude=...)` reorders key presses.
    pygame.event.set_blocked(list(_event_kinds() - {*CHANGES, *_FOR_THE_BUTTONS}))
    return window


def _event_kinds() -> set[int]:
    """`set_blocked(None)` is slow, and would throw away a gamepad's arrival if it were queued."""
    numbers = {name: n for name, n in vars(pygame.constants).items() if isinstance(n, int)}
    small = {name: n for name, n in numbers.items() if 0 < n < pygame.USEREVENT}
    return {n for name, n in small.items() if pygame.event.event_name(n).upper() == name}


def _init_quietly() -> None:
    """Wayland's library complains on standard error if it is tried outside a login session."""
    if sys.platform != "linux" or any(map(os.environ.get, _LEAVE_THE_CHOICE)):
        pygame.display.init()
        return
    os.environ["SDL_VIDEODRIVER"] = "x11,kmsdrm"
    try:
        pygame.display.init()
    finally:
        del os.environ["SDL_VIDEODRIVER"]


def _set_mode(size: tuple[int, int], fullscreen: bool) -> pygame.Surface:
    flags = pygame.FULLSCREEN if fullscreen else pygame.RESIZABLE
    if fullscreen and not _is_unseen():
        size = pygame.display.get_desktop_sizes()[0]
    try:
        return pygame.display.set_mode(size, flags, vsync=int(not _is_unseen()))
    except pygame.error:
        return pygame.display.set_mode(size, flags)  # A picture that may tear is better than none.


def _is_unseen() -> bool:
    return pygame.display.get_driver() in _UNSEEN_DRIVERS


def _no_display(reason: str) -> SnapboxError:
    return SnapboxError(
        f"There is no display to play on ({reason.rstrip('.')})",
        "Connect a screen and switch it on, or watch a game in words with "
        "`snapbox simulate --watch`",
    )
