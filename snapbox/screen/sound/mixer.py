"""Plays the tunes on an open device, never so many at once that they could clip."""

from collections.abc import Iterator
from io import BytesIO
from time import perf_counter

import pygame

from snapbox.screen.sound.synth import hum, synthesise
from snapbox.screen.sound.tunes import TUNES, tune_for
from snapbox.screen.views import Cue

_HUM_CHANNEL, _TURN_CHANNEL, _SHARED_CHANNELS = 0, 1, (2, 3, 4)
"""A turn has a channel to itself: it starts a race, so it must sound the same every time."""
_PEAK = 0.24
"""Four sounds at once, and the hum, stay within full scale."""
_HUM_HZ, _HUM_PEAK = 15, 0.001
"""Below hearing and 60 dB down, yet not the digital silence that sends a TV's sound to sleep."""
_DECIBELS_A_STEP = 3
_PREPARE_S = 0.008


class Mixer:
    """It lasts as long as one opening of the device. `recordings` outlasts it."""

    def __init__(self, recordings: dict[Cue, bytes]) -> None:
        self._sounds: dict[Cue, pygame.Sound] = {}
        self._work = self._make_sounds(recordings)
        pygame.Channel(_HUM_CHANNEL).play(_sound(hum(_HUM_HZ, _HUM_PEAK)), loops=-1)

    @property
    def quiet(self) -> bool:
        return not any(pygame.Channel(number).get_busy() for number in _SHARED_CHANNELS)

    def prepare(self) -> None:
        """Goes on making the sounds, for as long as a frame can spare."""
        stop = perf_counter() + _PREPARE_S
        for _ in self._work:
            if perf_counter() >= stop:
                break

    def play(self, cue: Cue, volume: int) -> None:
        sound = self._sounds.get(tune_for(cue))
        # Five seats fined at once make one sound, not one five times as loud.
        if sound is None or volume <= 0 or sound.get_num_channels():
            return
        numbers = (_TURN_CHANNEL,) if cue.sound == "turn" else _SHARED_CHANNELS
        # With none free the newcomer is dropped, since cutting a sound short would click.
        if channel := next((c for c in map(pygame.Channel, numbers) if not c.get_busy()), None):
            sound.set_volume(10 ** (_DECIBELS_A_STEP * (min(volume, 10) - 10) / 20))
            channel.play(sound)

    def _make_sounds(self, recordings: dict[Cue, bytes]) -> Iterator[None]:
        for cue, tune in TUNES.items():
            if cue not in recordings:
                recordings[cue] = yield from synthesise(tune, _PEAK)
            self._sounds[cue] = _sound(recordings[cue])
            yield


def _sound(wav: bytes) -> pygame.Sound:
    return pygame.Sound(file=BytesIO(wav))
