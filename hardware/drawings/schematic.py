"""The whole circuit on one sheet. Wires with the same blue name are joined.

Only the places are chosen here. Every name comes from the netlist, and a wire between two nets is
refused, so the drawing cannot say one thing while the board does another.
"""

import re
from itertools import pairwise
from typing import Any

from schemdraw import Drawing, elements

from hardware.circuit import components as stock
from hardware.circuit.controllers import PinMap
from hardware.circuit.netlist import GROUND, Netlist, Part

symbols: Any = elements  # only some of them are annotated, and which ones changes by version
Point = tuple[float, float]

_BLUE, _ROW, _LEG = "#14469a", 6.4, 0.62
# schemdraw's own background is only a style, which leaves black on black in some viewers.
_PAPER = b'<rect x="-9000" y="-9000" width="18000" height="18000" fill="white"/>'
_TWO_ENDED = {"R": "ResistorIEC", "C": "Capacitor", "F": "Fuse", "D": "Schottky"}


class _Sheet:
    def __init__(self) -> None:
        self.drawing: Any = Drawing(canvas="svg", show=False)
        self.drawing.config(font="sans-serif", fontsize=12, lw=1.3, margin=1)
        self._nets: dict[Point, str] = {}

    def words(self, at: Point, words: str, align: str = "left", **style: Any) -> None:
        self.drawing.add(
            symbols.Label().at(at).right().label(words, halign=align, ofst=(0, -0.1), **style)
        )

    def _touch(self, at: Point, net: str) -> None:
        known = self._nets.setdefault((round(at[0], 3), round(at[1], 3)), net)
        if known != net:
            raise ValueError(f"The schematic would join {known} to {net}")

    def _net(self, at: Point) -> str:
        return self._nets[round(at[0], 3), round(at[1], 3)]

    def _line(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self.drawing.add(symbols.Line().endpoints(start, end))

    def wire(self, *points: Point) -> None:
        for point in points:
            self._touch(point, self._net(points[0]))
        self._line(*points)

    def dot(self, at: Point) -> None:
        self.drawing.add(symbols.Dot().at(at))

    def name(self, at: Point, align: str = "left") -> None:
        """Say which net a wire's end is on."""
        if self._net(at) == GROUND and align == "center":
            self.drawing.add(symbols.Ground().at(at).right())
        else:
            x, y = {"left": (0.15, 0), "right": (-0.15, 0), "center": (0, 0.3)}[align]
            self.words((at[0] + x, at[1] + y), self._net(at), align, color=_BLUE)

    def between(self, part: Part, start: Point, end: Point) -> None:
        """Pin 1, or the anode, is at the start."""
        reference, component, nets = part
        pins = ("A", "K") if component is stock.DIODE else ("1", "2")
        self._touch(start, nets[pins[0]])
        self._touch(end, nets[pins[1]])
        self.drawing.add(getattr(symbols, _TWO_ENDED[component.letter])().endpoints(start, end))
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[0] == end[0]:
            self.words((x + 0.45, y), f"{reference}\n{component.value}")
        else:
            self.words((x, y + 0.8), f"{reference}\n{component.value}", "center")

    def mosfet(self, part: Part, drain: Point) -> tuple[Point, Point]:
        """Its gate and its source."""
        symbol = symbols.NMos().right().anchor("drain").at(drain)
        at = self.drawing.add(symbol).absanchors
        for pin, anchor in (("D", "drain"), ("G", "gate"), ("S", "source")):
            self._touch(at[anchor], part.nets[pin])
        self.words((drain[0] + 0.3, drain[1] - 0.75), f"{part.reference}\n{part.component.value}")
        return tuple(at["gate"]), tuple(at["source"])

    def block(
        self, part: Part, title: str, top: Point, legs: list[str], step: float
    ) -> list[Point]:
        """A chip or a socket, with its legs down the right side. It gives their ends."""
        (x, y), width = top, 0.5 + 0.19 * max(map(len, legs))
        ends = [(x + 0.6, y - step * index) for index in range(len(legs))]
        high, low = y + 0.4, ends[-1][1] - 0.4
        self._line((x, high), (x - width, high), (x - width, low), (x, low), (x, high))
        self.words((x - width, high + 0.6), f"{part.reference}\n{title}")
        for pin, leg, end in zip(part.component.pins, legs, ends, strict=True):
            self.words((x - 0.15, end[1]), leg, "right")
            if pin in part.nets:
                self._touch(end, part.nets[pin])
                self._line((x, end[1]), end)
        return ends


def draw(pins: PinMap, parts: Netlist) -> bytes:
    sheet = _Sheet()
    sheet.words((-1, 6), f"The snapbox board for a {pins.controller.name}", fontsize=30)
    sheet.words((-1, 4.6), "Wires with the same blue name are joined. Pins with no wire stay open.")
    for row, button in enumerate(pins.buttons):
        who = pins.owner(button)
        own = {
            job.removeprefix(f"{who} "): parts[job] for job in parts if job.startswith(f"{who} ")
        }
        _switch(sheet, who, own, -_ROW * row)
        if button in pins.lamps:
            _lamp(sheet, who, own, -_ROW * row)
    _shared(sheet, pins, parts)
    return re.sub(rb"<svg[^>]*>", lambda tag: tag[0] + _PAPER, sheet.drawing.get_imagedata("svg"))


def _switch(sheet: _Sheet, who: str, own: Netlist, y: float) -> None:
    contact, ground = sheet.block(own["switch socket"], f"{who} switch", (0, y), ["1", "2"], 1.2)
    sense, pin = (4.4, y), (8, y)
    sheet.name(ground, "center")
    sheet.between(own["diode"], sense, (1.8, y))
    sheet.wire((1.8, y), contact)
    sheet.between(own["pull-up"], (4.4, y + 2.6), (4.4, y + 0.8))
    sheet.wire((4.4, y + 0.8), sense, (5.4, y))
    sheet.name((4.4, y + 2.6), "center")
    sheet.between(own["series"], (5.4, y), pin)
    sheet.between(own["capacitor"], pin, (8, y - 1.6))
    sheet.name((8, y - 1.6), "center")
    sheet.wire(pin, (8.8, y))
    sheet.name((8.8, y))
    sheet.dot(sense)
    sheet.dot(pin)


def _lamp(sheet: _Sheet, who: str, own: Netlist, y: float) -> None:
    plus, minus = sheet.block(own["lamp socket"], f"{who} lamp", (14, y + 1.7), ["1", "2"], 1.2)
    sheet.between(own["limiter"], (20, plus[1]), (17, plus[1]))
    sheet.wire((17, plus[1]), plus)
    sheet.name((20, plus[1]))
    sheet.wire(minus, (21.5, minus[1]))
    gate, source = sheet.mosfet(own["driver"], (21.5, minus[1]))
    sheet.name(source, "center")
    x, low = 17.5, gate[1] - 1.8
    sheet.wire(gate, (x, gate[1]), (x - 0.8, gate[1]))
    sheet.name((x - 0.8, gate[1]), "right")
    sheet.between(own["pull-down"], (x, gate[1]), (x, low))
    sheet.name((x, low), "center")
    sheet.dot((x, gate[1]))


def _shared(sheet: _Sheet, pins: PinMap, parts: Netlist) -> None:
    owners = tuple(f"{pins.owner(button)} " for button in pins.buttons)
    labels = iter(enumerate(pins.controller.pins, 1))  # the sockets come in the order of their pins
    y = 2.0
    for job, part in parts.items():
        component = part.component
        if job.startswith(owners):
            continue
        if component.letter in _TWO_ENDED:
            sheet.between(part, (28, y), (31, y))
            sheet.name((28, y), "right")
            sheet.name((31, y))
            sheet.words((29.5, y - 0.6), job, "center")
            y -= 3
            continue
        is_chip = component.letter == "U"
        named = enumerate(component.pins, 1) if is_chip else (next(labels) for _ in component.pins)
        legs = [f"{name}  {number}" for number, name in named]
        ends = sheet.block(part, component.value if is_chip else job, (30, y), legs, _LEG)
        for pin, end in zip(component.pins, ends, strict=True):
            if pin in part.nets:
                sheet.name(end)
        y = ends[-1][1] - 2.6
