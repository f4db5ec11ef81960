"""The circuit. The board, the schematic, the parts list and the simulations are all made from it.

It is built so that no plug can do harm. All that a switch's lead can do is pull a diode's cathode
down, so 5 V on it reaches nothing. All that a lamp's lead can draw passes through 150 Ω.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hardware.circuit import components as stock
from hardware.circuit.components import Component
from hardware.circuit.controllers import PI, PI_FIXED_PULL_UPS, PinMap
from snapbox import pinout

GROUND, LOGIC, FIVE_VOLTS, FUSED = "GND", "3V3", "5V", "5V fused"
LATCH, CLOCK, DATA, DARK = "Latch", "Clock", "Data", "Dark"
SUPPLIES = (GROUND, LOGIC, FIVE_VOLTS, FUSED)
REGISTER_OUTPUTS = ("QA", "QB", "QC", "QD", "QE", "QF", "QG", "QH")


class Part(NamedTuple):
    reference: str
    """Such as R301: a button's parts are numbered from its own hundred."""
    component: Component
    nets: dict[str, str]
    """By the pin's name. A pin that is not listed stays unconnected."""


Netlist = dict[str, Part]
"""By what each part is for, such as `Seat 3 pull-up`."""

_Wanted = Iterator[tuple[str, Component, Mapping[str, str]]]


def netlist(pins: PinMap) -> Netlist:
    parts = _numbered(0, _shared(pins))
    for button in pins.buttons:
        parts |= _numbered(100 * button, _channel(pins, button))
    return parts


def _numbered(start: int, wanted: _Wanted) -> Netlist:
    counts: Counter[str] = Counter()
    parts = {}
    for job, component, nets in wanted:
        counts[component.letter] += 1
        reference = f"{component.letter}{start + counts[component.letter]}"
        parts[job] = Part(reference, component, dict(nets))
    return parts


def _between(first: str, second: str) -> dict[str, str]:
    return {"1": first, "2": second}


def _channel(pins: PinMap, button: int) -> _Wanted:
    who = pins.owner(button)
    contact, sense, pin = f"{who} contact", f"{who} sense", f"{who} pin"
    # Against a fixed 1.8 kΩ pull-up, 470 Ω would leave a press at 1 V, which may read as high.
    fixed = pins.controller is PI and pins.buttons[button] in PI_FIXED_PULL_UPS
    yield f"{who} switch socket", stock.LEAD_SOCKET, _between(contact, GROUND)
    yield f"{who} diode", stock.DIODE, {"K": contact, "A": sense}
    yield f"{who} pull-up", stock.R_4K7, _between(LOGIC, sense)
    yield f"{who} series", stock.R_220 if fixed else stock.R_470, _between(sense, pin)
    yield f"{who} capacitor", stock.C_10N, _between(pin, GROUND)
    if button in pins.lamps:
        plus, minus, gate = f"{who} lamp+", f"{who} lamp-", f"{who} gate"
        yield f"{who} lamp socket", stock.LEAD_SOCKET, _between(plus, minus)
        yield f"{who} limiter", stock.R_150, _between(FUSED, plus)
        yield f"{who} driver", stock.MOSFET, {"G": gate, "S": GROUND, "D": minus}
        # Strong enough to keep the lamp dark against a pin's own pull-up while the Pi starts.
        yield f"{who} pull-down", stock.R_4K7, _between(gate, GROUND)


def _shared(pins: PinMap) -> _Wanted:
    nets = controller_nets(pins)
    if pins.controller is PI:
        yield "Header", stock.PI_SOCKET, {str(pin): net for pin, net in nets.items()}
    else:
        for job, before in (("Pico pins 1-20", 0), ("Pico pins 21-40", 20)):
            row = {str(pin - before): net for pin, net in nets.items() if 0 < pin - before <= 20}
            yield job, stock.PICO_SOCKET, row
    if pins.lamps:
        yield "Fuse", stock.FUSE, _between(FIVE_VOLTS, FUSED)
        if pins.controller is not PI:
            yield from _registers(pins)
            yield from _dark_until_latched()


def controller_nets(pins: PinMap) -> dict[int, str]:
    """By the number of the Pi's or the Pico's pin."""
    controller = pins.controller
    nets = dict.fromkeys(controller.labelled("GND"), GROUND)
    nets |= dict.fromkeys(controller.labelled("3V3"), LOGIC)
    signals = {gpio: f"{pins.owner(button)} pin" for button, gpio in pins.buttons.items()}
    if pins.lamps:
        nets |= dict.fromkeys(controller.labelled("5V", "VBUS"), FIVE_VOLTS)
        if controller is PI:
            signals |= {gpio: f"{pins.owner(seat)} gate" for seat, gpio in pins.lamps.items()}
        else:
            signals[pinout.PICO_LAMP_LATCH] = LATCH
            signals[pinout.PICO_LAMP_CLOCK] = CLOCK
            signals[pinout.PICO_LAMP_DATA] = DATA
    return nets | {controller.pin(gpio): net for gpio, net in signals.items()}


def _registers(pins: PinMap) -> _Wanted:
    common = {"VCC": LOGIC, "GND": GROUND, "/SRCLR": LOGIC, "SRCLK": CLOCK, "RCLK": LATCH}
    chips = [{"SER": DATA, "QH'": "Carry"}, {"SER": "Carry"}]
    for seat, output in pins.lamps.items():
        chip, bit = divmod(output, len(REGISTER_OUTPUTS))
        chips[chip][REGISTER_OUTPUTS[bit]] = f"{pins.owner(seat)} gate"
    for number, nets in enumerate(chips, 1):
        yield f"Register {number}", stock.REGISTER, common | nets | {"/OE": DARK}
        yield f"Register {number} decoupling", stock.C_100N, _between(LOGIC, GROUND)


def _dark_until_latched() -> _Wanted:
    """A register wakes holding anything, so its outputs stay off until the firmware fills it.

    Power sets a flip-flop and the first latch pulse clears it, which takes no pin of its own.
    """
    used = {"1/S": "Waking", "1/R": LOGIC, "1D": GROUND, "1C": LATCH, "1Q": DARK}
    spare = {"2/S": LOGIC, "2/R": LOGIC, "2D": GROUND, "2C": GROUND}
    yield "Flip-flop", stock.FLIP_FLOP, {"VCC": LOGIC, "GND": GROUND} | used | spare
    yield "Flip-flop decoupling", stock.C_100N, _between(LOGIC, GROUND)
    yield "Waking resistor", stock.R_100K, _between(LOGIC, "Waking")
    yield "Waking capacitor", stock.C_100N, _between("Waking", GROUND)
    yield "Latch pull-down", stock.R_4K7, _between(LATCH, GROUND)
