"""gpiozero's mock pins, with edge times that the caller sets."""

from collections.abc import Mapping, Sequence
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin
from gpiozero.pins.pi import PiPin

from snapbox.buttons.pins import HEADER_REVISION, PinButtons
from snapbox.buttons.script import Script
from snapbox.buttons.source import Now


class _StampedPin(MockPin):  # type: ignore[misc]
    def drive_at(self, at_us: int, high: bool) -> None:
        self._at_us = at_us
        self.drive_high() if high else self.drive_low()

    def _call_when_changed(self) -> None:
        PiPin._call_when_changed(self, self._at_us, self.state)

    def _change_state(self, value: bool) -> bool:
        changed = bool(super()._change_state(value))
        self.clear_states()  # or it keeps every edge for ever
        return changed


class _ScriptedFactory(MockFactory):  # type: ignore[misc]
    def __init__(self, script: Script, wires: Mapping[int, int], now: Now) -> None:
        super().__init__(f"{HEADER_REVISION:x}", _StampedPin)
        self.ticks = now
        self._script = script
        self._wires = {button: self.pin(gpio) for button, gpio in wires.items()}

    def drain(self) -> tuple[int, Sequence[Any]]:
        now_us = self.ticks()
        for edge in self._script.take(now_us):
            self._wires[edge.button].drive_at(edge.at_us, high=not edge.down)
        return now_us, ()

    def filenos(self) -> Sequence[int]:
        return ()


class MockButtons(PinButtons):
    def __init__(
        self,
        script: Script,
        now: Now,
        buttons: Mapping[int, int],
        lamps: Mapping[int, int],
        wires: Mapping[int, int] | None = None,
    ) -> None:
        """`wires` is the pin that each of the script's buttons really closes, if not its own."""
        self._script = script
        self._mock = _ScriptedFactory(script, wires or buttons, now)
        super().__init__(self._mock, buttons, lamps, name="mock")

    def next_edge_us(self) -> int | None:
        return self._script.next_us()

    def is_high(self, gpio: int) -> bool:
        pin = self._mock.pin(gpio)
        return bool(pin.function == "output" and pin.state)
