"""The circuit. The schematics, boards, wires, parts list and simulation are all made from this."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hardware.circuit.pins import PI, PICO, SHUTDOWN_PINS, Build
from snapbox import pinout
from snapbox.pinout import TABLE_BUTTON

Kind = Literal[
    "controller", "switch", "socket", "resistor", "capacitor", "lamp", "terminal", "driver",
    "register", "supply", "fuse", "joint",
]  # fmt: skip

GROUND, LOGIC, LAMP_POWER, UNFUSED = "ground", "3.3 V", "12 V", "12 V before the fuse"
LOGIC_VOLTS, LAMP_VOLTS, FUSE_AMPS = 3.3, 12, 0.5
PULL_UP_OHMS, SERIES_OHMS, FILTER_FARADS = 4700, 1000, 10e-9
# Against GPIO2's own 1.8 kΩ pull-up, 1 kΩ would leave a press at 1.2 V, which may read as high.
TABLE_SERIES_OHMS = 220
DRIVER, REGISTER = "TBD62083APG", "74HC595"
CHANNELS = 8  # of a driver, and of a register
_REGISTER_OUTPUTS = (15, 1, 2, 3, 4, 5, 6, 7)  # QA to QH
SHUTDOWN, SUPPLY, FUSE, JOINT = "Shutdown button", "12 V adapter", "Fuse", "12 V joint"

Pin = int | str


@dataclass(frozen=True)
class Part:
    name: str
    kind: Kind
    nets: dict[Pin, str]
    """The net on each pin. A pin that is not listed stays unconnected."""
    value: float = 0


Netlist = dict[str, Part]


def netlist(build: Build) -> Netlist:
    parts = [*_controllers(build), *_lamps(build)]
    for control in build.buttons:
        parts += _input(control)
    return {part.name: part for part in parts}


def owner(control: int) -> str:
    """How the parts and nets of a button begin their names."""
    return "Table" if control == TABLE_BUTTON else f"Seat {control}"


def channel(seat: int) -> tuple[str, int, int]:
    """The driver of a seat's lamp, and its input and output pins, which face each other."""
    chip, index = divmod(seat - 1, CHANNELS)
    return f"Driver {chip + 1}", 1 + index, 18 - index


def of_kind(parts: Netlist, kind: Kind) -> list[Part]:
    return [part for part in parts.values() if part.kind == kind]


def marking(part: Part) -> str:
    """What a shop calls a resistor's or a capacitor's value."""
    if part.kind == "capacitor":
        return f"{part.value * 1e9:g} nF"
    return f"{part.value / 1000:g} kΩ" if part.value >= 1000 else f"{part.value:g} Ω"


def _input(control: int) -> Iterator[Part]:
    who = owner(control)
    contact, pin = f"{who} contact", f"{who} button"
    series = TABLE_SERIES_OHMS if control == TABLE_BUTTON else SERIES_OHMS
    yield Part(f"{who} switch", "switch", {"NO": contact, "COM": GROUND})
    yield Part(f"{who} socket", "socket", {"NO": contact, "COM": GROUND})
    yield Part(f"{who} pull-up", "resistor", {1: LOGIC, 2: contact}, PULL_UP_OHMS)
    yield Part(f"{who} series", "resistor", {1: contact, 2: pin}, series)
    yield Part(f"{who} capacitor", "capacitor", {1: pin, 2: GROUND}, FILTER_FARADS)


def _controllers(build: Build) -> Iterator[Part]:
    board = build.controller
    nets: dict[Pin, str] = {board.supply: LOGIC, board.switch_ground: GROUND}
    nets |= {board.pin(gpio): f"{owner(each)} button" for each, gpio in build.buttons.items()}
    if build.lamps:
        nets[board.lamp_ground] = GROUND
        nets |= {board.pin(gpio): net for gpio, net in _lamp_signals(build).items()}
    shutdown: dict[Pin, str] = {SHUTDOWN_PINS["NO"]: "Shutdown", SHUTDOWN_PINS["COM"]: GROUND}
    yield Part(PI.name, "controller", nets | shutdown if board is PI else shutdown)
    if board is PICO:
        yield Part(PICO.name, "controller", nets)
    yield Part(SHUTDOWN, "switch", {"NO": "Shutdown", "COM": GROUND})


def _lamp_signals(build: Build) -> dict[int, str]:
    if build.controller is PI:
        return {gpio: f"{owner(seat)} lamp" for seat, gpio in build.lamps.items()}
    return {
        pinout.PICO_LAMP_LATCH: "Lamp latch",
        pinout.PICO_LAMP_CLOCK: "Lamp clock",
        pinout.PICO_LAMP_DATA: "Lamp data",
    }


def _lamps(build: Build) -> Iterator[Part]:
    if not build.lamps:
        return
    yield Part(SUPPLY, "supply", {"+": UNFUSED, "−": GROUND}, LAMP_VOLTS)
    yield Part(FUSE, "fuse", {"in": UNFUSED, "out": LAMP_POWER}, FUSE_AMPS)
    yield Part(JOINT, "joint", {"+": LAMP_POWER})
    # LEDs need no clamp diodes, so pin 10 stays open and no board needs a 12 V rail.
    drivers: dict[str, dict[Pin, str]] = {}
    for seat in build.lamps:
        who, (driver, takes, sinks) = owner(seat), channel(seat)
        back = f"{who} lamp −"
        drivers.setdefault(driver, {9: GROUND}).update({takes: f"{who} lamp", sinks: back})
        yield Part(f"{who} lamp", "lamp", {"+": LAMP_POWER, "−": back})
        yield Part(f"{who} terminal", "terminal", {"−": back})
    yield from (Part(name, "driver", nets) for name, nets in drivers.items())
    if build.controller is PICO:
        yield from _registers(build.lamps)


def _registers(lamps: dict[int, int]) -> Iterator[Part]:
    count = max(lamps.values()) // CHANNELS + 1
    for chip in range(count):
        nets: dict[Pin, str] = {16: LOGIC, 8: GROUND, 12: "Lamp latch", 11: "Lamp clock"}
        nets |= {10: LOGIC, 13: GROUND}  # never cleared, always enabled
        nets[14] = "Lamp data to the next" if chip else "Lamp data"
        if chip + 1 < count:
            nets[9] = "Lamp data to the next"
        for seat, output in lamps.items():
            if output // CHANNELS == chip:
                nets[_REGISTER_OUTPUTS[output % CHANNELS]] = f"{owner(seat)} lamp"
        yield Part(f"Register {chip + 1}", "register", nets)
