"""The Pi's 40-pin header and the Pico's edges, with each seat marked."""

from collections.abc import Iterator

from hardware.circuit.boards import RAILS
from hardware.circuit.netlist import SHUTDOWN
from hardware.circuit.pins import PI, PICO, Controller
from hardware.circuit.wiring import YELLOW, Circuit, Wire, colour
from hardware.drawings import svg
from hardware.drawings.svg import CIRCUIT_GREEN, FAINT, INK, WHITE, Point
from snapbox import pinout

_WIDTH, _MIDDLE, _TOP, _PITCH = 980, 460, 120, 29
_UNUSED = "#a9adb4"
_BOTTOM = _TOP + 19 * _PITCH
_FIRMWARES_OWN = (pinout.PICO_MARKER, pinout.PICO_SPI_INPUT)
_SPARE_PICO_BUTTONS = ("menu", "next", "change")


def pi_pin(pin: int) -> Point:
    return _MIDDLE + (-16 if pin % 2 else 16), _TOP + (pin - 1) // 2 * _PITCH


def _pico_pin(pin: int) -> Point:
    row = pin - 1 if pin <= 20 else 40 - pin
    return _MIDDLE + (-70 if pin <= 20 else 70), _TOP + row * _PITCH


def pi_header(circuit: Circuit) -> str:
    spare = {pin: "never use" for pin in range(1, 41) if PI.label(pin) == "5V"}
    shapes = [*bare_header(), *_labels(circuit, PI, spare)]
    return svg.picture(_WIDTH, _BOTTOM + 70, "The Raspberry Pi’s header, from above", shapes)


def bare_header() -> Iterator[str]:
    yield svg.text(_MIDDLE, _TOP - 34, "↑ the SD card’s end · the board’s edge is on the right")
    yield svg.rect(_MIDDLE - 34, _TOP - 19, 68, 19 * _PITCH + 38, "#2b2b2e", rx=6)
    yield svg.text(_MIDDLE, _BOTTOM + 44, "↓ the USB sockets’ end")


def pico_edges(circuit: Circuit) -> str:
    spare = {PICO.pin(gpio): "the firmware’s: leave it open" for gpio in _FIRMWARES_OWN}
    spare |= dict.fromkeys((39, 40), "5 V: never use")
    for gpio, name in zip(pinout.PICO_EXTRA_BUTTONS[1:], _SPARE_PICO_BUTTONS, strict=True):
        spare[PICO.pin(gpio)] = f"a “{name}” button, if you like"
    shapes = [
        svg.rect(_MIDDLE - 88, _TOP - 22, 176, 19 * _PITCH + 44, CIRCUIT_GREEN, rx=8),
        svg.rect(_MIDDLE - 34, _TOP - 36, 68, 52, "#c3c7cd", rx=4),
        svg.text(_MIDDLE, _TOP - 4, "USB"),
        svg.text(_MIDDLE, _TOP - 46, "↑ to any USB socket of the Pi"),
        svg.rect(_MIDDLE - 32, _TOP + 250, 64, 64, "#2b2b2e", rx=3),
        *_labels(circuit, PICO, spare),
    ]
    return svg.picture(_WIDTH, _BOTTOM + 45, "The Pico, from above", shapes)


def numbered_pin(at: Point, pin: int, ink: str | None) -> Iterator[str]:
    """In its wire's colour, or grey."""
    x, y = at
    yield svg.disc(x, y, 12, ink or _UNUSED, stroke=WHITE if ink else "none", stroke_width=1.5)
    digits = INK if ink in (None, YELLOW.ink) else WHITE
    yield svg.text(x, y + 4.5, str(pin), font_size=13, fill=digits)


def _labels(circuit: Circuit, board: Controller, spare: dict[int, str]) -> Iterator[str]:
    for pin in range(1, len(board.pins) + 1):
        x, y = pi_pin(pin) if board is PI else _pico_pin(pin)
        away, anchor = (-1, "end") if x < _MIDDLE else (1, "start")
        wires = [wire for wire in circuit.wires if wire.start == (board.name, pin)]
        ink = colour(wires[0].net).ink if wires else None
        yield from numbered_pin((x, y), pin, ink)
        yield svg.text(x + away * 26, y + 5, board.label(pin), anchor, fill=INK if ink else FAINT)
        if ink:
            jobs = ", ".join(map(_job, wires))
            yield svg.line([(x + away * 92, y), (x + away * 122, y)], ink, 5)
            yield svg.text(x + away * 160, y + 5, jobs, anchor, font_weight="bold")
            if seat := svg.seat_of(jobs):
                yield svg.emblem(seat, x + away * 141, y, 11)
        elif pin in spare:
            yield svg.text(x + away * 92, y + 5, spare[pin], anchor, fill=FAINT)


def _job(wire: Wire) -> str:
    if wire.end.thing == SHUTDOWN:
        return SHUTDOWN
    return f"{wire.end.thing} {RAILS[wire.net]}" if wire.net in RAILS else wire.net
