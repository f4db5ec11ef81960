"""The circuit as a builder would make it: from holes, links and wires, without the nets' names."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.circuit import netlist
from hardware.circuit.boards import Hole
from hardware.circuit.budget import budget
from hardware.circuit.pins import PI, PICO, on_a_pico, on_the_pi
from hardware.circuit.wiring import BLUE, RED, End, colour, wire_up
from snapbox import pinout
from snapbox.store.settings import Pico, Pins, Settings

SHUFFLED = Settings(
    pins=Pins(buttons=(27, 4, 17, 22, 9), lamps=(5, 26, 6), table_button="none"),
    pico=Pico(buttons=(11, 0, 5, 3, 7), lamps=(15, 0, 8, 7)),
)
UNLIT = Settings(pins=Pins(lamps=()), pico=Pico(lamps=()))
MAPS = {f"{seats} seats": (Settings(), seats) for seats in (2, 4, 6, 8, 9, 12)}
MAPS |= {"shuffled": (SHUFFLED, 5), "no lamps": (UNLIT, 3)}
TWO_LEGGED = ("resistor", "capacitor", "switch", "lamp", "fuse")


@pytest.fixture(params=MAPS)
def pin_map(request):
    return MAPS[request.param]


@pytest.fixture(params=[on_the_pi, on_a_pico])
def circuit(request, pin_map):
    return wire_up(request.param(*pin_map))


def strip(thing, at):
    """The piece of metal that a hole or a pin belongs to."""
    if not isinstance(at, Hole):
        return thing, at
    return (thing, at.row) if len(at.row) > 1 else (thing, at.row in "abcde", at.column)


def copper(circuit):
    joins = [(strip(*wire.start), strip(*wire.end)) for wire in circuit.wires]
    for board in (side.board for side in circuit.sides.values()):
        joins += [(strip(board.name, a), strip(board.name, b)) for _, a, b in board.links]
        for name, (_, holes) in board.placed.items():
            joins += [((name, pin), strip(board.name, hole)) for pin, hole in holes.items()]
    for board in (PI, PICO):
        grounds = [(board.name, pin) for pin in range(1, 41) if board.label(pin) == "GND"]
        joins += pairwise(grounds)
    if circuit.build.controller is PICO:
        joins.append(((PI.name, 6), (PICO.name, 3)))  # the USB cable's ground
    return joins


def reached(start, joins, stop=()):
    neighbours = defaultdict(set)
    for a, b in joins:
        neighbours[a].add(b)
        neighbours[b].add(a)
    found, edge = set(), {start}
    while edge:
        found |= edge
        edge = {far for near in edge for far in neighbours[near]} - found - set(stop)
    return found


def live(circuit):
    """All that lamp voltage gets to through any part, with every switch closed, short of ground."""
    joins = copper(circuit)
    ground = reached((netlist.SUPPLY, "−"), joins)
    for part in circuit.parts.values():
        if part.kind in TWO_LEGGED:
            joins.append(tuple((part.name, pin) for pin in part.nets))
        if part.kind == "driver":  # its clamp diodes join each output to pin 10
            joins += [((part.name, 10), (part.name, output)) for output in range(11, 19)]
    return reached((netlist.SUPPLY, "+"), joins, stop=ground)


def logic_pins(places):
    return {at for at in places if at[0] in (PI.name, PICO.name) or "Register" in at[0]}


def test_following_the_holes_and_wires_makes_exactly_the_netlist(circuit):
    joins = copper(circuit)
    nets = defaultdict(set)
    for part in circuit.parts.values():
        for pin, net in part.nets.items():
            nets[net].add((part.name, pin))
    everything = {end for join in joins for end in join if end[0] in circuit.parts}
    spare_grounds = logic_pins(reached((PI.name, 6), joins)) - nets[netlist.GROUND]
    for net, pins in nets.items():
        assert reached(min(pins, key=str), joins) & everything - spare_grounds == pins, net


def test_lamp_voltage_reaches_every_lamp_and_no_pin_of_a_controller(circuit):
    hot = live(circuit)
    assert all((f"Seat {seat} lamp", "−") in hot for seat in circuit.build.lamps)
    assert logic_pins(hot) == set()
    assert not any(place[0] == "Switch board" for place in hot)


@pytest.mark.parametrize("build", [on_the_pi, on_a_pico])
def test_that_check_finds_a_red_wire_on_a_switch(build):
    circuit = wire_up(build(Settings(), 4))
    wires = circuit.sides["lamp"].wires
    wires[-1] = wires[-1]._replace(end=End("Seat 4 switch", "NO"))
    board = circuit.build.controller
    assert (board.name, board.pin(circuit.build.buttons[4])) in logic_pins(live(circuit))


def test_red_and_blue_wires_are_the_ones_with_lamp_voltage(circuit):
    hot = live(circuit)
    for wire in circuit.wires:
        assert (colour(wire.net) in (RED, BLUE)) == (strip(*wire.end) in hot), wire


def test_no_hole_is_used_twice_or_lies_off_the_board(circuit):
    for side in circuit.sides.values():
        assert max(Counter(side.board.used()).values()) == 1
        assert {hole.column for hole in side.board.used()} <= set(range(1, 61))


def test_no_pin_of_the_pi_needs_two_jumper_wires(circuit):
    pins = [wire.start.at for wire in circuit.wires if wire.start.thing == PI.name]
    assert len(pins) == len(set(pins))


def test_each_switch_is_heard_on_the_pin_that_the_software_reads(circuit, pin_map):
    board, (settings, seats) = circuit.build.controller, pin_map
    for seat, gpio in enumerate(
        (settings.pins if board is PI else settings.pico).buttons[:seats], 1
    ):
        series = f"Seat {seat} series"
        path = reached(
            (f"Seat {seat} switch", "NO"), [*copper(circuit), ((series, 1), (series, 2))]
        )
        assert [board.label(pin) for _, pin in logic_pins(path)] == [f"{board.prefix}{gpio}"]


def test_each_lamp_is_switched_by_the_output_that_the_software_drives(circuit, pin_map):
    board, (settings, seats), joins = circuit.build.controller, pin_map, copper(circuit)
    for seat, lamp in enumerate((settings.pins if board is PI else settings.pico).lamps[:seats], 1):
        cathode = reached((f"Seat {seat} lamp", "−"), joins)
        ((driver, output),) = (at for at in cathode if at[0].startswith("Driver"))
        # From the data sheets: a driver's pin 1 works its pin 18; QA is pin 15, QB to QH 1 to 7.
        register_pin = (f"Register {1 + lamp // 8}", lamp % 8 or 15)
        source = (PI.name, PI.pin(lamp)) if board is PI else register_pin
        assert logic_pins(reached((driver, 19 - output), joins)) == {source}


def test_the_pico_feeds_the_first_register_and_that_feeds_the_second():
    joins = copper(wire_up(on_a_pico(Settings(), 12)))

    def fed_by(gpio):
        pin = (PICO.name, PICO.pin(gpio))
        return logic_pins(reached(pin, joins)) - {pin}

    assert fed_by(pinout.PICO_LAMP_DATA) == {("Register 1", 14)}
    assert fed_by(pinout.PICO_LAMP_CLOCK) == {("Register 1", 11), ("Register 2", 11)}
    assert fed_by(pinout.PICO_LAMP_LATCH) == {("Register 1", 12), ("Register 2", 12)}
    assert fed_by(pinout.PICO_MARKER) == set()
    assert ("Register 2", 14) in reached(("Register 1", 9), joins)


def test_the_header_is_the_one_that_gpiozero_knows():
    header = PiBoardInfo.from_revision(0xC03111).headers["J8"]
    assert list(PI.pins) == [header.pins[pin].name for pin in range(1, 41)]


def test_every_seat_has_the_same_filter(circuit):
    def values(seat):
        fitted = [part for name, part in circuit.parts.items() if name.startswith(f"Seat {seat} ")]
        return [replace(part, name="", nets={}) for part in fitted if part.value]

    assert len(values(1)) == 3
    assert all(values(seat) == values(1) for seat in circuit.build.seats)


def test_the_tables_button_can_pull_gpio2_low_against_its_fixed_pull_up():
    series = wire_up(on_the_pi(Settings(), 4)).parts["Table series"].value * 1.05
    pull_up = 1 / (1 / (1800 * 0.95) + 1 / 30_000)
    assert 3.3 * series / (series + pull_up) < 0.8


def test_every_supply_has_a_quarter_to_spare_with_every_lamp_on(circuit):
    loads = budget(circuit)
    assert loads[0].milliamps == 30 * len(netlist.of_kind(circuit.parts, "lamp"))
    assert all(load.milliamps < 0.75 * load.limit for load in loads)
