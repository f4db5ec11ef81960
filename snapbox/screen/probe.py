"""`python -m snapbox.screen.probe` says by its status alone whether there is a display."""

import pygame

from snapbox.errors import SnapboxError
from snapbox.screen.window import start_video


def display_fault() -> SnapboxError | None:
    try:
        start_video()
    except SnapboxError as fault:
        return fault
    pygame.display.quit()
    return None


if __name__ == "__main__":
    raise SystemExit(display_fault() is not None)
