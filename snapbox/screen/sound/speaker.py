"""Keeps sound coming, whatever happens to the device. A game never waits for it."""

from collections.abc import Sequence
from contextlib import suppress

import pygame

from snapbox.errors import SnapboxError
from snapbox.screen.sound.device import close_device, is_alive, list_outputs, open_device
from snapbox.screen.sound.mixer import Mixer
from snapbox.screen.sound.speech import Speech
from snapbox.screen.views import Cue

_LOOK_EVERY_US = 1_000_000
_FIRST_RETRY_US, _LONGEST_RETRY_US = 2_000_000, 16_000_000


class Speaker:
    """Only `tend` does anything slow, and only when it is told that no race can be under way."""

    def __init__(self, volume: int, output: str) -> None:
        self.working = True
        """False while the device has gone or will not open."""
        self._volume = volume
        self._wanted = output
        self._opened: str | None = None
        self._outputs: tuple[str, ...] | None = None
        self._mixer: Mixer | None = None
        self._recordings: dict[Cue, bytes] = {}
        self._speech = Speech()
        self._look_us = 0
        self._try_us = 0
        self._retry_after_us = _FIRST_RETRY_US

    def play(self, cue: Cue) -> None:
        if self._mixer:
            with suppress(pygame.error):
                self._mixer.play(cue, self._volume)

    def prepare_speech(self, phrases: Sequence[str], language: str) -> None:
        """`tend` records these, in order, and forgets any others. It needs espeak-ng."""
        self._speech.want(phrases, language)

    def say(self, phrase: str) -> None:
        """Starts at once, if the phrase is ready. Either way the last one ends."""
        if self._mixer:
            with suppress(pygame.error):
                self._mixer.say(phrase, self._volume)

    def set(self, volume: int, output: str) -> None:
        self._volume = volume
        if output != self._wanted:
            self._wanted = output
            self._try_us, self._retry_after_us = 0, _FIRST_RETRY_US

    def tend(self, now_us: int, *, at_ease: bool) -> None:
        try:
            if now_us >= self._look_us:
                self._look_us = now_us + _LOOK_EVERY_US
                self._look()
            if at_ease and now_us >= self._try_us and self._should_open():
                self._open(now_us)
            elif at_ease and self._mixer:
                self._mixer.prepare()
        except pygame.error:
            self._mixer, self.working = None, False

    def outputs(self) -> tuple[str, ...]:
        """The devices that `set` can choose from, as last seen."""
        if self._outputs is None:
            self._outputs = list_outputs()
        return self._outputs

    def close(self) -> None:
        close_device()
        self._mixer = None

    def _look(self) -> None:
        if not self._mixer:
            return
        if not is_alive():
            self._mixer, self.working = None, False
            return
        self._outputs = list_outputs()
        if self._opened == self._best_output():
            self._retry_after_us = _FIRST_RETRY_US

    def _best_output(self) -> str:
        """The system's choice stands in while the wanted output is unplugged."""
        return self._wanted if self._wanted in self.outputs() else ""

    def _should_open(self) -> bool:
        return not self._mixer or (self._opened != self._best_output() and self._mixer.quiet)

    def _open(self, now_us: int) -> None:
        self.close()
        self._outputs = list_outputs()
        self._opened = _open_first_of(self._best_output(), "")
        self._try_us = now_us + self._retry_after_us
        self._retry_after_us = min(2 * self._retry_after_us, _LONGEST_RETRY_US)
        self.working = self._opened is not None
        if self.working:
            self._mixer = Mixer(self._recordings, self._speech)


def _open_first_of(*outputs: str) -> str | None:
    for output in dict.fromkeys(outputs):
        with suppress(pygame.error):
            open_device(output)
            return output
    return None


def sound_fault() -> SnapboxError | None:
    """Why the system's choice of output cannot be opened, if it cannot."""
    try:
        open_device("")
    except pygame.error as error:
        return SnapboxError(
            f"No sound device can be opened ({error})",
            "Switch on the TV or plug in a speaker, and be in the audio group; "
            "the game plays without sound until then",
        )
    close_device()
    return None
