"""Asks ngspice how much later than another one seat's filter can pass a press."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hardware.circuit import spice
from hardware.circuit.netlist import LOGIC, Netlist
from hardware.circuit.spice import CHIP_PULL_UP_OHMS, DIODE_VOLTS, THRESHOLD_VOLTS, TOLERANCES, node
from snapbox.errors import SnapboxError

_PRESS_AT, _STEP, _LENGTH = 1e-6, 100e-9, 200e-6


class Delays(NamedTuple):
    least_us: float
    most_us: float

    @property
    def spread_us(self) -> float:
        return self.most_us - self.least_us


def deck(parts: Netlist) -> str:
    """One copy of seat 1's filter for every mix of extremes, all pressed at once."""
    lines = [
        "* One seat's filter at every mix of its parts' extremes. Run: ngspice -b filter.cir",
        f".global {node(LOGIC)} hand",
        f"Vlogic {node(LOGIC)} 0 {spice.LOGIC_VOLTS}",
        f"Vhand hand 0 PWL(0 0 {_PRESS_AT:g} 0 {_PRESS_AT + 1e-9:g} 1)",
        ".model contact SW(VT=0.5 RON=0.5 ROFF=1e9)",
        *spice.MODELS,
        f".tran {_STEP:g} {_LENGTH:g}",
    ]
    for copy, mix in enumerate(product(CHIP_PULL_UP_OHMS, (0, 1), *[(-1, 1)] * 3)):
        lines += _copy(copy, parts, *mix)
    return "\n".join([*lines, ".end\n"])


def _copy(copy: int, parts: Netlist, chip_ohms: int, diode: int, *extremes: int) -> Iterator[str]:
    pin = node("Seat 1 pin")
    yield f"\n.subckt filter{copy} {pin}"
    yield f"Sswitch {node('Seat 1 contact')} 0 hand 0 contact"
    yield f"Rchip {node(LOGIC)} {pin} {chip_ohms}"
    yield spice.element(parts["Seat 1 diode"], 0, diode)
    for job, extreme in zip(("pull-up", "series", "capacitor"), extremes, strict=True):
        yield spice.element(parts[f"Seat 1 {job}"], extreme)
    yield f".ends\nX{copy} pin{copy} filter{copy}"
    for index, volts in enumerate(THRESHOLD_VOLTS):
        yield f".meas tran heard{copy}_{index} WHEN v(pin{copy})={volts} FALL=1"


def delays(circuit: str) -> Delays:
    times = [time for name, time in spice.run(circuit) if name.startswith("heard")]
    if len(times) != circuit.count(".meas"):
        raise SnapboxError(
            f"ngspice did not see every press reach its pin within {_LENGTH * 1e6:g} µs",
            "Give the filter smaller values, or run ngspice on filter.cir to see its complaint",
        )
    return Delays((min(times) - _PRESS_AT) * 1e6, (max(times) - _PRESS_AT) * 1e6)


def report(circuit: str, tie_windows: dict[str, int]) -> bytes:
    found = delays(circuit)
    rows = "".join(f"| Default tie window on {on} | {us} µs |\n" for on, us in tie_windows.items())
    return f"""\
# How fair the filter is

Every seat has the same filter, but no two parts are quite alike. ngspice pressed one copy of the
filter for each mix of these extremes, from [filter.cir](filter.cir): resistors \
±{TOLERANCES["R"]:.0%}, the capacitor
±{TOLERANCES["C"]:.0%}, the diode's drop {DIODE_VOLTS[0]:g} to {DIODE_VOLTS[1]:g} V, \
the chip's own pull-up {CHIP_PULL_UP_OHMS[0] // 1000} to {CHIP_PULL_UP_OHMS[1] // 1000} kΩ and \
its threshold {THRESHOLD_VOLTS[0]:g} to {THRESHOLD_VOLTS[1]:g} V.
This is a simulation of the filter alone. A switch's travel and a Pi's interrupts are not in it.

| | |
| --- | --- |
| The soonest that a press reaches its pin | {found.least_us:.1f} µs |
| The latest | {found.most_us:.1f} µs |
| **The most that two seats can differ** | **{found.spread_us:.1f} µs** |
{rows}""".encode()
