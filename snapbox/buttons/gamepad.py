"""USB arcade encoders and gamepads, which may come and go at any time."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count

import pygame

from snapbox.buttons.polled import PolledButtons
from snapbox.buttons.source import Now

_WANTED = (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)
_UNWANTED = (pygame.JOYAXISMOTION, pygame.JOYBALLMOTION, pygame.JOYHATMOTION)


class Gamepads(PolledButtons):
    """A lone device is an encoder with a button for each seat. Of several, each is one seat's."""

    name = "gamepad"

    def __init__(self, now: Now, inputs: Sequence[int]) -> None:
        """`inputs` has each seat's button on the encoder, or its pad in the order of plugging."""
        super().__init__(now)
        self._seats = {number: seat for seat, number in enumerate(inputs, 1)}
        self._pads: dict[int, pygame.joystick.JoystickType] = {}
        self._slots: dict[int, int] = {}
        self._has_had_several = False
        self._held: dict[tuple[int, int], int] = {}
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        pygame.joystick.init()
        pygame.event.set_blocked(_UNWANTED)

    def changes(self) -> Iterator[tuple[int, bool]]:
        for event in pygame.event.get(_WANTED):
            before = set(self._held.values())
            self._take(event)
            after = set(self._held.values())
            yield from ((seat, seat in after) for seat in sorted(before ^ after))

    def health(self) -> Mapping[str, str]:
        return {"devices": str(len(self._pads))}

    def close(self) -> None:
        pygame.joystick.quit()

    def _take(self, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it may be gone again already
                self._plug(pygame.joystick.Joystick(event.device_index))
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type == pygame.JOYBUTTONUP:
            self._held.pop((event.instance_id, event.button), None)
        elif event.instance_id in self._slots:
            number = self._slots[event.instance_id] if self._has_had_several else event.button
            if number in self._seats:
                self._held[event.instance_id, event.button] = self._seats[number]

    def _plug(self, pad: pygame.joystick.JoystickType) -> None:
        # The first free slot, so that a pad that comes back has its seat again.
        slot = next(slot for slot in count() if slot not in self._slots.values())
        self._slots.setdefault(pad.get_instance_id(), slot)
        self._pads[pad.get_instance_id()] = pad
        self._has_had_several |= len(self._pads) > 1

    def _unplug(self, device: int) -> None:
        self._pads.pop(device, None)
        self._slots.pop(device, None)
        self._held = {key: seat for key, seat in self._held.items() if key[0] != device}
