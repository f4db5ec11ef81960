"""One key a seat, in the game's window."""

from collections.abc import Iterator, Sequence

import pygame

from snapbox.buttons.polled import POLL_US, PolledButtons
from snapbox.buttons.source import Now
from snapbox.errors import SnapboxError
from snapbox.pinout import CHANGE_BUTTON, MENU_BUTTON, NEXT_BUTTON, TABLE_BUTTON

_SHORTCUTS = {
    pygame.K_SPACE: TABLE_BUTTON,
    pygame.K_ESCAPE: MENU_BUTTON,
    pygame.K_DOWN: NEXT_BUTTON,
    pygame.K_RETURN: CHANGE_BUTTON,
    pygame.K_RIGHT: CHANGE_BUTTON,
}


class Keyboard(PolledButtons):
    name = "keyboard"

    def __init__(self, now: Now, keys: Sequence[str], *, spare: bool, may_quit: bool) -> None:
        """A `spare` keyboard, beside real buttons, is not polled fast until someone uses it."""
        super().__init__(now)
        self.poll_us = None if spare else POLL_US
        self._may_quit = may_quit
        self._buttons = _SHORTCUTS | {_code(key): seat for seat, key in enumerate(keys, 1)}
        # Or holding a letter opens the accent chooser on macOS, and input methods swallow keys.
        pygame.key.stop_text_input()

    def changes(self) -> Iterator[tuple[int, bool]]:
        for event in pygame.event.get((pygame.KEYDOWN, pygame.KEYUP, pygame.QUIT)):
            if _asks_to_quit(event):
                if self._may_quit:
                    raise SystemExit
            elif button := self._buttons.get(event.key):
                self.poll_us = POLL_US
                yield button, event.type == pygame.KEYDOWN


def _asks_to_quit(event: pygame.event.Event) -> bool:
    if event.type == pygame.KEYDOWN:
        return bool(event.key == pygame.K_q and event.mod & pygame.KMOD_CTRL)
    return event.type == pygame.QUIT


def _code(key: str) -> int:
    try:
        return pygame.key.key_code(key)
    except ValueError:
        raise SnapboxError(
            f"There is no key called {key!r}", "Use a letter or a digit under [keys]"
        ) from None
