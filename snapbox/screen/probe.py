"""`python -m snapbox.screen.probe` says by its status alone whether there is a display."""

from snapbox.errors import SnapboxError
from snapbox.screen.window import close_window, start_video


def display_fault() -> SnapboxError | None:
    try:
        start_video()
    except SnapboxError as fault:
        return fault
    close_window()
    return None


if __name__ == "__main__":
    raise SystemExit(display_fault() is not None)
