"""The parts list, counted from the pin map and the woodwork. Prices are guesses, in US dollars."""

import csv
from collections.abc import Iterator
from io import StringIO
from math import ceil
from typing import NamedTuple

from hardware.circuit.controllers import PinMap
from hardware.enclosure.arrangement import HEADER_SPACER, LEG_SPACER, PI_SPACER
from hardware.enclosure.kit import Kit
from hardware.enclosure.woodwork import GUARD, LID_SCREW, SHUTDOWN_HOLE, Enclosure
from hardware.parameters import Parameters
from hardware.pcb.floorplan import HOLES, LEG_HOLES, PI_HOLES, THICKNESS
from snapbox.pinout import TABLE_BUTTON

HEADINGS = ("For", "Quantity", "Part", "Part number", "Estimated USD, each", "In all")
EVERY, BOX, PODS, FLAT, PICO = "every build", "one box", "pods", "a flat screen", "a Pico"
_PLYWOOD_PER_SQUARE_METRE = 35
_LEAD, _POD_LEAD = 200, 1500  # millimetres
_NUT = 2.5  # of screw, above the board


class Item(NamedTuple):
    needed_for: str
    quantity: int
    name: str
    each: float
    number: str = ""
    """Only where published parts lists give that number for that part."""

    @property
    def cost(self) -> float:
        return self.quantity * self.each

    def row(self) -> tuple[str, ...]:
        needed_for, quantity, name, each, number = self
        return needed_for, str(quantity), name, number, f"{each:.2f}", f"{self.cost:.2f}"


def shopping_list(wood: Kit, pins: PinMap) -> list[Item]:
    sizes, pods = wood.sizes, list(wood.pods.values())
    buttons, leads = count_buttons_and_leads(sizes.seats, pins)
    return [
        *_every_build(sizes, buttons, leads),
        *_woodwork(BOX, wood, ("body", "lid-flat"), [wood.box]),
        _extensions(BOX, leads + 1, wood.box.lead_length),
        *_woodwork(PODS, wood, ("hub", "hub-lid-tv", "pods"), [wood.hub, *pods]),
        _extensions(PODS, leads + 1, _POD_LEAD + _LEAD),
        *_for_a_flat_screen(sizes),
        Item(PICO, 1, "Pico H, which has its pins fitted (not a Pico 2)", 5, "Raspberry Pi SC0917"),
        Item(PICO, 1, "Short micro-USB cable that carries data", 3),
    ]


def count_buttons_and_leads(seats: int, pins: PinMap) -> tuple[int, int]:
    """The big buttons, and the leads to their switches and lamps."""
    buttons = seats + (TABLE_BUTTON in pins.buttons)
    return buttons, buttons + min(seats, len(pins.lamps))


def total(items: list[Item], *choices: str) -> float:
    return sum(item.cost for item in items if item.needed_for in (EVERY, *choices))


def as_csv(items: list[Item]) -> str:
    stream = StringIO()
    csv.writer(stream, lineterminator="\n").writerows([HEADINGS, *(item.row() for item in items)])
    return "\ufeff" + stream.getvalue()  # without the mark, Excel garbles ×


def _stocked(length: float) -> int:
    return 5 * ceil(length / 5)


def _every_build(sizes: Parameters, buttons: int, leads: int) -> Iterator[Item]:
    def item(quantity: int, name: str, each: float, number: str = "") -> Item:
        return Item(EVERY, quantity, name, each, number)

    yield item(
        1, "Raspberry Pi 4 or 5, with its adapter, a heat sink, an SD card and an HDMI cable", 85
    )
    yield item(1, "The snapbox board, assembled: a board house's smallest order", 90)
    yield item(buttons, f"Arcade button, about {sizes.button:g} mm, with a 5 V LED", 6)
    yield item(leads, "Lead with a 2-pin XH plug and two 4.8 mm spades", 0.5, "Adafruit 3835 (ten)")
    yield item(
        1, f"Plain arcade button for a {SHUTDOWN_HOLE:.0f} mm hole, with a nut, to shut down", 2
    )
    yield item(1, "Lead for it, with 2.8 mm spades", 0.5, "Adafruit 1152 (ten)")
    spacers = ((len(PI_HOLES), PI_SPACER), (2, HEADER_SPACER), (len(LEG_HOLES), LEG_SPACER))
    for count, length in spacers:
        yield item(count, f"Plastic spacer for M2.5, unthreaded, {length} mm", 0.2)
    for count, above in ((len(HOLES), LEG_SPACER + 0.4), (2, PI_SPACER)):
        length = _stocked(sizes.thickness + above + THICKNESS + _NUT)
        yield item(count, f"Nylon screw, M2.5 × {length}, with a nut", 0.2)


def _woodwork(
    build: str, wood: Kit, jobs: tuple[str, ...], made: list[Enclosure]
) -> Iterator[Item]:
    sizes = wood.sizes
    price = round(sizes.sheet_width * sizes.sheet_height / 1e6 * _PLYWOOD_PER_SQUARE_METRE)
    sheet = f"{sizes.sheet_width:g} × {sizes.sheet_height:g} × {sizes.thickness:g} mm"
    sheets, screws = sum(len(wood.sheets[job]) for job in jobs), sum(len(m.screws) for m in made)
    yield Item(build, sheets, f"Birch plywood for lasers, {sheet}", price)
    yield Item(build, screws, f"Button-head screw, M4 × {LID_SCREW}, with a nut", 0.3)
    yield Item(build, sum(m.feet for m in made), "Stick-on rubber foot, 5 mm high or more", 0.2)
    yield Item(build, sum(m.ties for m in made), "Cable tie, 2.5 mm wide", 0.05)


def _extensions(build: str, count: int, length: int) -> Item:
    name = f"Extension, 2-pin XH plug to socket, {(length - _LEAD) // 10} cm or longer"
    return Item(build, count, name, 1 if build == BOX else 1.5)


def _for_a_flat_screen(sizes: Parameters) -> Iterator[Item]:
    size = f"{sizes.screen_width:g} × {sizes.screen_height:g}"
    bolt = _stocked(2 * sizes.thickness + GUARD + sizes.screen_depth + 5)
    yield Item(FLAT, 1, f"HDMI screen with sound, {size} mm outside, and its adapter", 70)
    yield Item(
        FLAT, 1, f"Clear polycarbonate, {GUARD} mm, sawn and drilled as the guard's file shows", 8
    )
    yield Item(FLAT, 4, f"Button-head screw, M4 × {bolt}, with a lock nut", 0.3)
