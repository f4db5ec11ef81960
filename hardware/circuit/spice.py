"""Asks ngspice how much later than another one seat's filter can pass a press."""

import re
import subprocess
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hardware.circuit.netlist import GROUND, LOGIC, LOGIC_VOLTS, Netlist, Part, owner
from hardware.programs import require
from snapbox import pinout
from snapbox.errors import SnapboxError

TOLERANCES = {"resistor": 0.05, "capacitor": 0.2}
THRESHOLD_VOLTS = (0.8, 2.0)
CHIP_PULL_UP_OHMS = (30_000, 80_000)
_PRESS_AT, _STEP, _LENGTH = 1e-6, 20e-9, 400e-6


class Delays(NamedTuple):
    least_us: float
    most_us: float

    @property
    def spread_us(self) -> float:
        return self.most_us - self.least_us


def filter_of(parts: Netlist, control: int) -> list[Part]:
    return [parts[f"{owner(control)} {job}"] for job in ("pull-up", "series", "capacitor")]


def deck(parts: Netlist, seat: int = 1) -> str:
    """One copy of a seat's filter for every mix of extremes, all pressed at once."""
    lines = [
        "* One seat's filter at every mix of its parts' extremes. Run: ngspice -b filter.cir",
        f"Vlogic logic 0 {LOGIC_VOLTS}",
        f"Vhand hand 0 PWL(0 0 {_PRESS_AT:g} 0 {_PRESS_AT + 1e-9:g} 1)",
        ".model contact SW(VT=0.5 RON=0.5 ROFF=1e9)",
        f".tran {_STEP:g} {_LENGTH:g} 0 {_STEP * 5:g}",
    ]
    fitted = filter_of(parts, seat)
    extremes = [
        [part.value * (1 + sign * TOLERANCES[part.kind]) for sign in (-1, 1)] for part in fitted
    ]
    for copy, (chip, *values) in enumerate(product(CHIP_PULL_UP_OHMS, *extremes)):
        lines += _copy(copy, list(zip(fitted, values, strict=True)), chip)
    return "\n".join([*lines, ".end\n"])


def _copy(copy: int, values: list[tuple[Part, float]], chip_ohms: float) -> Iterator[str]:
    def node(net: str) -> str:
        return {GROUND: "0", LOGIC: "logic"}.get(net, f"{net.split()[-1]}{copy}")

    yield f"\nS{copy} contact{copy} 0 hand 0 contact"
    yield f"Rchip{copy} logic button{copy} {chip_ohms:g}"
    for index, (part, value) in enumerate(values):
        nodes = " ".join(map(node, part.nets.values()))
        yield f"{part.kind[0].upper()}{copy}_{index} {nodes} {value:g}"
    for index, volts in enumerate(THRESHOLD_VOLTS):
        yield f".meas tran heard{copy}_{index} WHEN v(button{copy})={volts} FALL=1"


def simulate(circuit: str) -> Delays:
    command = [require("ngspice", "ngspice"), "--batch", "--no-spiceinit"]
    run = subprocess.run(command, input=circuit, capture_output=True, text=True, timeout=60)
    times = re.findall(r"^heard\w+\s*=\s*(\d\S*)", run.stdout, re.MULTILINE)
    if len(times) != circuit.count(".meas"):
        raise SnapboxError(
            f"ngspice did not see every press reach its pin within {_LENGTH * 1e6:g} µs",
            "Give the filter smaller values, or run ngspice on filter.cir to see its complaint",
        )
    delays = [(float(time) - _PRESS_AT) * 1e6 for time in times]
    return Delays(min(delays), max(delays))


def report(subject: tuple[str, dict[str, int]]) -> bytes:
    circuit, windows = subject
    delays = simulate(circuit)
    rows = "".join(
        f"| Default tie window on {name} | {window} µs |\n" for name, window in windows.items()
    )
    return f"""\
# How fair the filter is

Every seat has the same filter, but no two parts are quite alike. ngspice pressed one copy of the
filter for each mix of these extremes, from [filter.cir](filter.cir): resistors \
±{TOLERANCES["resistor"]:.0%}, the capacitor
±{TOLERANCES["capacitor"]:.0%}, the chip's own pull-up {CHIP_PULL_UP_OHMS[0] // 1000} to \
{CHIP_PULL_UP_OHMS[1] // 1000} kΩ and its threshold {THRESHOLD_VOLTS[0]:g} to \
{THRESHOLD_VOLTS[1]:g} V. This is a simulation of the
filter alone. A switch's travel and a Pi's interrupts are not in it.

| | |
| --- | --- |
| The soonest that a press reaches its pin | {delays.least_us:.1f} µs |
| The latest | {delays.most_us:.1f} µs |
| **The most that two seats can differ** | **{delays.spread_us:.1f} µs** |
{rows}""".encode()


TIE_WINDOWS = {"a Pico": pinout.PICO_TIE_WINDOW_US, "the Pi's pins": pinout.PI_TIE_WINDOW_US}
