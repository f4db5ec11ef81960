"""Asks ngspice for the worst that a plug in the wrong place can do, and how the lamps wake.

A plug is two wires to a switch or a lamp. Spades on the wrong tabs can put either between any two
pins of any two sockets, so all such pairs are tried, and not only those within one socket.
"""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from hardware.circuit import components as stock
from hardware.circuit import spice
from hardware.circuit.controllers import PI, PI_FIXED_PULL_UPS, PinMap
from hardware.circuit.netlist import FIVE_VOLTS, GROUND, LATCH, LOGIC, Netlist
from hardware.circuit.spice import CHIP_PULL_UP_OHMS, LOGIC_VOLTS, MOST_SUPPLY_VOLTS, node
from snapbox.errors import SnapboxError

_CLOSED, _OPEN, _OUTPUT_OHMS = 0.05, 1e12, 30
# The greediest lamp: a red LED with no resistor, which also conducts backwards from 5 V.
_LED = spice.diode_model("led", 1.8, 0.02, slope=3, more=" BV=5 IBV=10u")
_DRIVEN, _DEAD = "a button's pin driven high", "3.3 V off"
_STATES: dict[str, dict[str, float]] = {
    "lamps dark": {},
    "lamps lit": {"vlit": LOGIC_VOLTS},
    _DRIVEN: {"vlit": LOGIC_VOLTS, "rconsole": _OUTPUT_OHMS},
    _DEAD: {"vlogic": 0},
}
_AT_REST = {"vlit": 0, "vlogic": LOGIC_VOLTS, "rconsole": _OPEN}
_FIRST_LATCH = 0.1  # seconds after the power
_BUSY_PI_MA, _ADAPTER_MA, _PICO_MA = 1250, 3000, 50


class Worst(NamedTuple):
    """The most of each that any case reached."""

    cases: int
    pin_volts: float
    pin_volts_unpowered: float
    pin_ma: float
    logic_ma: float
    five_volt_ma: float
    led_ma: float
    share_of_rating: float
    """The heat in a resistor, as a share of what it is made for."""
    pressed_volts: float
    """On a pin whose button is held, which must read as low."""


class Waking(NamedTuple):
    gate_volts: float
    """The most on any lamp's driver before the software has set it."""
    lit_volts: float
    """The least on any once the software lights them all."""


class _Load(NamedTuple):
    kind: str
    start: str
    end: str


def worst(pins: PinMap, parts: Netlist) -> Worst:
    """Both extremes of the diodes are tried."""
    one, other = (_worst_with(diode, pins, parts) for diode in (0, 1))
    return Worst(one.cases, *map(max, one[1:], other[1:]))


def _cases(pins: PinMap, parts: Netlist) -> tuple[list[list[_Load]], list[_Load]]:
    """What is plugged in at once in each case, and in the case that every button is held.

    The seats are all alike, so two of them stand for any two.
    """
    sockets = {job: part.nets for job, part in parts.items() if job.endswith(" socket")}
    alike = tuple(f"{pins.owner(seat)} " for seat in pins.seats[2:])
    ends = sorted(
        {net for job in sockets if not job.startswith(alike) for net in sockets[job].values()}
    )
    singly = [_Load("switch", *pair) for pair in combinations(ends, 2)]
    singly += [_Load("led", *pair) for pair in permutations(ends, 2)]
    forwards = [(each["1"], each["2"]) for each in sockets.values()]
    contacts, lamps = ([a for a, _ in forwards if word in a] for word in ("contact", "lamp"))
    held = [_Load("switch", contact, GROUND) for contact in contacts]
    everywhere = [
        [_Load("switch", *pair) for pair in forwards],
        [_Load("led", *pair) for pair in forwards],
        [_Load("led", *pair[::-1]) for pair in forwards],
        [_Load("switch", *pair) for pair in zip(lamps, contacts, strict=False)],
    ]
    return [*([load] for load in singly), *everywhere, held], held


def _worst_with(diode: int, pins: PinMap, parts: Netlist) -> Worst:
    cases, held = _cases(pins, parts)
    loads = {load: n for n, load in enumerate(sorted({load for case in cases for load in case}))}
    runs = [(state, case) for state in _STATES for case in cases]
    lines = ["* Plugs in wrong places", *spice.MODELS, _LED, *spice.elements(parts, diode)]
    lines += _controller(pins)
    for (kind, start, end), n in loads.items():
        lines.append(f"Rload{n} {node(start)} load{n} {_OPEN}")
        lines.append(
            f"Dload{n} load{n} {node(end)} led"
            if kind == "led"
            else f"Rwire{n} load{n} {node(end)} {_CLOSED}"
        )
    resistors = [part for part in parts.values() if part.component.letter == "R"]
    watched = {node(net) for part in resistors for net in part.nets.values()} - {"0"}
    lines.append(".control")
    for state, case in runs:
        lines += _run(state, [(load, loads[load]) for load in case], sorted(watched))
    readings = _split(spice.run("\n".join([*lines, ".endc", ".end\n"])), len(runs))
    worsts = [
        _judged(pins, parts, state, reading, case == held)
        for (state, case), reading in zip(runs, readings, strict=True)
    ]
    return Worst(len(runs), *(max(values) for values in list(zip(*worsts, strict=True))[1:]))


def _controller(pins: PinMap) -> Iterator[str]:
    """Its supplies and pins. It is given no protection of its own, so none is relied on."""
    yield f"Vfive {node(FIVE_VOLTS)} 0 {MOST_SUPPLY_VOLTS}"
    yield f"Vlogic {node(LOGIC)} 0 {LOGIC_VOLTS}"
    yield "Vlit lit 0 0"
    yield f"Rconsole {node(LOGIC)} {node('Seat 1 pin')} {_OPEN}"
    for button, gpio in pins.buttons.items():
        yield from _own_pull_ups(pins, gpio, f"{pins.owner(button)} pin")
    for seat in pins.lamps:
        yield f"Routput{seat} lit {node(f'{pins.owner(seat)} gate')} {_OUTPUT_OHMS}"


def _own_pull_ups(pins: PinMap, gpio: int, net: str) -> Iterator[str]:
    yield f"Rchip{gpio} {node(LOGIC)} {node(net)} {min(CHIP_PULL_UP_OHMS)}"
    if pins.controller is PI and gpio in PI_FIXED_PULL_UPS:
        yield f"Rfixed{gpio} {node(LOGIC)} {node(net)} {spice.FIXED_PULL_UP_OHMS}"


def _run(state: str, plugged: list[tuple[_Load, int]], watched: list[str]) -> Iterator[str]:
    yield from (f"alter {name} = {value}" for name, value in (_AT_REST | _STATES[state]).items())
    yield from (f"alter rload{n} = {_CLOSED}" for _, n in plugged)
    currents = (f"@rload{n}[i]" for load, n in plugged if load.kind == "led")
    yield "op"
    yield f"print i(vfive) i(vlogic) i(vlit) @rconsole[i] {' '.join([*currents, *watched])}"
    yield "destroy all"
    yield from (f"alter rload{n} = {_OPEN}" for _, n in plugged)


def _split(values: list[tuple[str, float]], runs: int) -> list[dict[str, float]]:
    readings: list[dict[str, float]] = []
    for name, value in values:
        if name == "i(vfive)":
            readings.append({"0": 0})
        if readings:
            readings[-1][name] = value
    if len(readings) != runs:
        raise SnapboxError(
            f"ngspice solved {len(readings)} of {runs} wrong plugs", "Use ngspice 39 or later"
        )
    return readings


def _judged(pins: PinMap, parts: Netlist, state: str, read: dict[str, float], held: bool) -> Worst:
    def heat(nets: dict[str, str], component: stock.Component) -> float:
        volts = read[node(nets["1"])] - read[node(nets["2"])]
        least_ohms = component.amount * (1 - spice.TOLERANCES["R"])
        return volts**2 / least_ohms / component.watts

    highest = max(read[node(f"{pins.owner(button)} pin")] for button in pins.buttons)
    leds = [abs(amps) for name, amps in read.items() if name.startswith("@rload")]
    return Worst(
        cases=1,
        pin_volts=highest,
        pin_volts_unpowered=highest * (state == _DEAD),
        pin_ma=1000 * abs(read["@rconsole[i]"]),
        logic_ma=-1000 * (read["i(vlogic)"] + read["i(vlit)"]),
        five_volt_ma=1000 * abs(read["i(vfive)"]),
        led_ma=1000 * max(leds, default=0),
        share_of_rating=max(heat(nets, each) for _, each, nets in parts.values() if each.watts),
        pressed_volts=highest * (held and state != _DRIVEN),
    )


def waking(pins: PinMap, parts: Netlist) -> Waking:
    """The power comes up in a millisecond, with everything that is left to chance against it."""
    gates = [node(f"{pins.owner(seat)} gate") for seat in pins.lamps]
    lines = [
        "* The lamps as the power comes on",
        *spice.MODELS,
        *spice.elements(parts),
        f"Vlogic {node(LOGIC)} 0 PWL(0 0 1m {LOGIC_VOLTS})",
        f"Vfive {node(FIVE_VOLTS)} 0 {MOST_SUPPLY_VOLTS}",
        f"Vstarted started 0 PWL(0 0 {_FIRST_LATCH} 0 {_FIRST_LATCH + 1e-4} 1)",
        f".model output SW(VT=0.5 RON={_OUTPUT_OHMS} ROFF={_OPEN})",
        *(_pi_waking(pins) if pins.controller is PI else _pico_waking(parts)),
        f".tran 0.1m {_FIRST_LATCH + 0.02} uic",
    ]
    for gate in gates:
        lines.append(f".meas tran before_{gate} MAX v({gate}) FROM=0 TO={_FIRST_LATCH - 1e-3}")
        lines.append(f".meas tran after_{gate} FIND v({gate}) AT={_FIRST_LATCH + 0.019}")
    read = dict(spice.run("\n".join([*lines, ".end\n"])))
    return Waking(
        max(read[f"before_{gate}"] for gate in gates), min(read[f"after_{gate}"] for gate in gates)
    )


def _pi_waking(pins: PinMap) -> Iterator[str]:
    """Every lamp's pin starts as an input that pulls up."""
    for seat, gpio in pins.lamps.items():
        gate = f"{pins.owner(seat)} gate"
        yield from _own_pull_ups(pins, gpio, gate)
        yield f"Soutput{seat} {node(LOGIC)} {node(gate)} started 0 output"


def _pico_waking(parts: Netlist) -> Iterator[str]:
    """The registers wake full of ones and the flip-flop wakes cleared. Chips are their logic."""
    logic = node(LOGIC)

    def high(net: str) -> str:
        return f"(v({node(net)}) > v({logic}) / 2)"

    yield f"Vpulse pulse 0 PULSE(0 1 {_FIRST_LATCH} 0.1m 0.1m 1m 1)"
    yield f"Slatch {logic} {node(LATCH)} pulse 0 output"
    at = parts["Flip-flop"].nets
    clocked = f"({high(at['1C'])} ? {high(at['1D'])} : v(state))"
    wanted = f"(!{high(at['1/S'])} ? 1 : (!{high(at['1/R'])} ? 0 : {clocked}))"
    yield f"Bstate 0 state I=({wanted} - v(state)) / 10k"
    yield "Cstate state 0 1n IC=0"
    yield f"Bq {node(at['1Q'])} 0 V=v(state) * v({logic})"
    for reference, component, at in parts.values():
        if component is stock.REGISTER:
            yield f"B{reference} on{reference} 0 V=!{high(at['/OE'])}"
            for pin, net in at.items():
                if net.endswith("gate"):
                    yield f"S{reference}{pin} {logic} {node(net)} on{reference} 0 output"


def report(boards: list[tuple[PinMap, Netlist]]) -> bytes:
    found = [worst(*board) for board in boards]
    woken = [waking(*board) if board[0].lamps else Waking(0, 0) for board in boards]
    fuse_ma, lowest = stock.FUSE_HOLDS_AMPS * 1000, min(spice.THRESHOLD_VOLTS)

    def row(what: str, values: list[str], limit: str) -> str:
        return f"| {what} | {' | '.join(values)} | {limit} |"

    def each(field: str, form: str) -> list[str]:
        return [form.format(getattr(one, field)) for one in found]

    rows = [
        row("The worst of all cases", [f"On a {p.controller.name}" for p, _ in boards], "Limit"),
        row("---", ["---"] * len(boards), "---"),
        row("Cases", each("cases", "{}"), ""),
        row("Voltage on a pin", each("pin_volts", "{:.2f} V"), "3.3 V, its supply"),
        row("The same, with 3.3 V off", each("pin_volts_unpowered", "{:.2f} V"), "0.3 V"),
        row("Current from a driven pin", each("pin_ma", "{:.1f} mA"), "8 mA on a Pi 4"),
        row("Current from 3.3 V and all pins", each("logic_ma", "{:.0f} mA"), "50 mA"),
        row("Current from 5 V", each("five_volt_ma", "{:.0f} mA"), f"{fuse_ma:.0f} mA: the fuse"),
        row("Current in a bare LED", each("led_ma", "{:.0f} mA"), "about 25 mA"),
        row("Heat in a resistor", each("share_of_rating", "{:.0%}"), "100% of its rating"),
        row("Voltage on a pressed pin", each("pressed_volts", "{:.2f} V"), f"{lowest} V reads low"),
        row(
            "Voltage on a lamp's driver at power-on",
            [f"{one.gate_volts:.2f} V" for one in woken],
            f"{spice.DRIVER_OPENS_VOLTS} V may light it",
        ),
    ]
    table = "\n".join(rows)
    return f"""\
# What a wrong plug can do

ngspice put a closed switch, and a bare red LED either way round, between every two pins of two
seats' and the table's sockets. That covers any plug in any socket, and any spade on any tab. Then
it filled every socket at once with each, and joined every lamp's 5 V to its seat's switch.

Each case ran with the lamps dark, with them lit, with a button's pin driven high as the serial
console drives seat 11's, and with 3.3 V off as a halted Pi may have it. The supply is \
{MOST_SUPPLY_VOLTS} V, every
resistor is at its least, and the fuse never trips. The parts are plain models, not their makers'.

{table}

The circuit is in [the schematic](pi/schematic.svg).

## The power budget

| Draws from 5 V | Current |
| --- | --- |
| A Pi 4 under stress, by its maker's table | {_BUSY_PI_MA} mA |
| The board at its worst, and 50 mA for a Pico | {_board_ma(found):.0f} mA |
| **Left of the Pi 4's {_ADAPTER_MA} mA adapter** | \
**{_ADAPTER_MA - _BUSY_PI_MA - _board_ma(found):.0f} mA** |

Give a screen its own adapter. A Pico's board draws through USB, of which a Pi 4 gives 1200 mA.
A laptop's port gives 500 mA or more, which only a short in every lamp's socket would reach.
""".encode()


def _board_ma(found: list[Worst]) -> float:
    return max(one.five_volt_ma + one.logic_ma for one in found) + _PICO_MA
