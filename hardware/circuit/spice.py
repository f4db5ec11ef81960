"""Puts a netlist's parts into words that ngspice reads, and runs it.

The models are plain ones, set to either side of what such parts are known to do. None is a maker's.
"""

import re
import subprocess
from collections.abc import Iterator
from math import exp

from hardware.circuit import components as stock
from hardware.circuit.netlist import GROUND, Netlist, Part
from hardware.programs import require

LOGIC_VOLTS, MOST_SUPPLY_VOLTS = 3.3, 5.25
CHIP_PULL_UP_OHMS = (30_000, 80_000)
FIXED_PULL_UP_OHMS = 1800 * 0.95
THRESHOLD_VOLTS = (0.8, 2.0)
"""A pin may change its mind anywhere between these."""
DIODE_VOLTS = (0.2, 0.35)
"""At 1 mA. The one with the lower drop leaks the more."""
DRIVER_OPENS_VOLTS = 0.65
TOLERANCES = {"R": 0.01, "C": 0.2}
_THERMAL_VOLTS = 0.02585


def diode_model(name: str, volts: float, amps: float, slope: float = 1, more: str = "") -> str:
    """A diode that drops `volts` at `amps`."""
    return f".model {name} D(IS={amps / exp(volts / slope / _THERMAL_VOLTS):.3g} N={slope}{more})"


MODELS = (
    *(diode_model(f"schottky{n}", volts, 1e-3) for n, volts in enumerate(DIODE_VOLTS)),
    f".model driver NMOS(VTO={DRIVER_OPENS_VOLTS} KP=10)",
)


def node(net: str) -> str:
    if net == GROUND:
        return "0"
    return "n_" + re.sub(r"\W", "_", net.lower().replace("+", " plus").replace("-", " minus"))


def elements(parts: Netlist, diode: int = 0) -> Iterator[str]:
    """All but the sockets and the chips, with each resistor at its least."""
    for part in parts.values():
        if part.component.letter not in "JU":
            yield element(part, -1 if part.component.letter == "R" else 0, diode)


def element(part: Part, extreme: int, diode: int = 0) -> str:
    """`extreme` is -1, 0 or 1 times its tolerance, and `diode` picks from `DIODE_VOLTS`."""
    reference, component, nets = part
    at = {pin: node(net) for pin, net in nets.items()}
    if component is stock.DIODE:
        return f"{reference} {at['A']} {at['K']} schottky{diode}"
    if component is stock.MOSFET:
        return f"M{reference} {at['D']} {at['G']} {at['S']} {at['S']} driver"
    if component is stock.FUSE:  # as if it never tripped
        return f"R{reference} {at['1']} {at['2']} 0.01"
    amount = component.amount * (1 + extreme * TOLERANCES[component.letter])
    return f"{reference} {at['1']} {at['2']} {amount:g}"


def run(deck: str) -> list[tuple[str, float]]:
    """Each value that the deck measures or prints, in order, with its name."""
    command = [require("ngspice", "ngspice"), "--batch", "--no-spiceinit"]
    done = subprocess.run(command, input=deck, capture_output=True, text=True, timeout=120)
    found = re.findall(r"^(\S+)\s*=\s*(-?\d\S*)", done.stdout, re.MULTILINE)
    return [(name, float(value)) for name, value in found]
