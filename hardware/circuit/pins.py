"""The two boards that buttons can be wired to, and which of their pins serves what."""

from dataclasses import dataclass

from snapbox import pinout
from snapbox.errors import SnapboxError
from snapbox.pinout import TABLE_BUTTON
from snapbox.store.settings import Settings

# Pins with a 1.8 kΩ pull-up that software cannot turn off.
PI_FIXED_PULL_UPS = (2, 3)


@dataclass(frozen=True)
class Controller:
    name: str
    prefix: str
    pins: tuple[str, ...]
    """By position, from pin 1."""
    supply: int
    """The 3.3 V pin to use: not one beside a 5 V pin."""
    switch_ground: int
    lamp_ground: int

    def pin(self, gpio: int) -> int:
        return self.pins.index(f"{self.prefix}{gpio}") + 1

    def label(self, pin: int) -> str:
        return self.pins[pin - 1]


def _pins(prefix: str, names: str) -> tuple[str, ...]:
    return tuple(prefix + name if name.isdigit() else name for name in names.split())


_PI_HEADER = """3V3 5V 2 5V 3 GND 4 14 GND 15 17 18 27 GND 22 23 3V3 24 10 GND
    9 25 11 8 GND 7 0 1 5 GND 6 12 13 GND 19 16 26 20 GND 21"""
_PICO_EDGE = """0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15
    16 17 GND 18 19 20 21 GND 22 RUN 26 27 AGND 28 VREF 3V3 3V3_EN GND VSYS VBUS"""

PI = Controller("Raspberry Pi", "GPIO", _pins("GPIO", _PI_HEADER), 17, 25, 39)
PICO = Controller("Pico", "GP", _pins("GP", _PICO_EDGE), 36, 3, 23)
SHUTDOWN_PINS = {"NO": PI.pin(pinout.PI_SHUTDOWN_BUTTON), "COM": 6}


@dataclass(frozen=True)
class Build:
    """One way to wire the box. Both maps are by seat, and `buttons` has the table's too."""

    controller: Controller
    buttons: dict[int, int]
    lamps: dict[int, int]
    """GPIO numbers on a Pi; outputs of the shift registers on a Pico."""

    @property
    def seats(self) -> list[int]:
        return [control for control in self.buttons if control != TABLE_BUTTON]


def on_the_pi(settings: Settings, seats: int) -> Build:
    pins = settings.pins
    buttons = _by_seat(pins.buttons, seats)
    for seat, gpio in buttons.items():
        if gpio in PI_FIXED_PULL_UPS:
            raise SnapboxError(
                f"Seat {seat} is on GPIO{gpio}, whose fixed pull-up is too strong for the filter",
                "Move it to another pin under [pins] in the settings",
            )
    table = {} if pins.table_button == "none" else {TABLE_BUTTON: pins.table_button}
    return Build(PI, buttons | table, _by_seat(pins.lamps, seats))


def on_a_pico(settings: Settings, seats: int) -> Build:
    buttons = _by_seat(settings.pico.buttons, seats) | {TABLE_BUTTON: pinout.PICO_EXTRA_BUTTONS[0]}
    return Build(PICO, buttons, _by_seat(settings.pico.lamps, seats))


def _by_seat(pins: tuple[int, ...], seats: int) -> dict[int, int]:
    return dict(enumerate(pins[:seats], 1))
