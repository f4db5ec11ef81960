"""Turns trouble with the saved games into a notice, so that a party goes on."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

from snapbox.store.database import DamagedError, StoreError, TooNewError, set_aside

Notice = Literal["not-saving", "store-set-aside", "store-too-new"]

_T = TypeVar("_T")


class Trouble:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._failure: Notice | None = None
        self._has_set_aside = False

    @property
    def notice(self) -> Notice | None:
        return self._failure or ("store-set-aside" if self._has_set_aside else None)

    def attempt(self, work: Callable[[Path], _T]) -> _T | None:
        """None if it failed. On a damaged file, it is done again once that is set aside."""
        try:
            return self._on_a_sound_file(work)
        except StoreError as error:
            self._failure = "store-too-new" if isinstance(error, TooNewError) else "not-saving"
            return None

    def clear(self) -> None:
        self._failure = None

    def _on_a_sound_file(self, work: Callable[[Path], _T]) -> _T:
        try:
            return work(self._folder)
        except DamagedError:
            set_aside(self._folder)
            self._has_set_aside = True
            return work(self._folder)
