"""The guide's flat pictures: which wire goes where, what to measure, and the SD card."""

from collections.abc import Iterator

from hardware.circuit.controllers import PinMap
from hardware.drawings import svg
from hardware.drawings.svg import CIRCUIT_GREEN, FAINT, GOLD, INK, WHITE, Point
from hardware.pcb.floorplan import HOLES, SIZE, Floorplan

_YELLOW, _RED, _BLUE, _DARK, _STEEL = "#d9a400", "#d92b2b", "#14469a", "#2b2b2e", "#c3c7cd"
_SCALE = 6  # pixels to a millimetre of the board


def shelf(pins: PinMap) -> str:
    """Each switch on a screw terminal, two seats to a ground, or on an encoder's socket."""
    rows = (len(pins.seats) + 1) // 2
    middle, top, pitch = 400, 130, 76
    bottom = top + pitch * (rows + rows % 2 / 2)
    either = "Either a screw-terminal breakout on the Pi. Go by its labels: their order varies."
    shapes = [
        svg.text(20, 66, either, "start"),
        svg.rect(middle - 130, top - 40, 260, bottom - top + 10, CIRCUIT_GREEN, rx=10),
    ]
    for index, seat in enumerate(pins.seats):
        column, row = divmod(index, rows)
        away, y = (1 if column else -1), top + pitch * row
        edge, switch = middle + away * 110, middle + away * 290
        ground = top + pitch * (row // 2 * 2 + 0.5)
        com = y + (22 if ground > y else -22)
        bends = [(switch - away * 90, com), (edge + away * 40, ground)]
        shapes.append(svg.line([(switch, com), *bends, (edge, ground)], INK))
        shapes.append(svg.line([(switch, y), (edge, y)], _YELLOW))
        shapes += _terminal(edge, y, f"GPIO{pins.buttons[seat]}", away)
        shapes += _terminal(edge, ground, "GND", away)
        shapes += _small_switch(switch, y, com, seat, away)
    shapes += _encoder(pins.seats, bottom + 10)
    return svg.picture(800, bottom + 180, "Buttons with no lamps", shapes)


def _terminal(x: float, y: float, label: str, away: int) -> Iterator[str]:
    yield svg.rect(x - 14, y - 14, 28, 28, "#3a6fd0", rx=3)
    yield svg.disc(x, y, 9, _STEEL)
    yield svg.line([(x - 6, y + 4), (x + 6, y - 4)], _DARK, 2)
    anchor = "end" if away > 0 else "start"
    yield svg.text(x - away * 22, y + 5, label, anchor, fill=WHITE, font_weight="bold")


def _small_switch(x: float, no: float, com: float, seat: int, away: int) -> Iterator[str]:
    y = (no + com) / 2
    yield svg.rect(x - 24, y - 24, 48, 48, _DARK, rx=4)
    yield svg.text(x, no + 4, "NO", fill=WHITE, font_size=12)
    yield svg.text(x, com + 4, "COM", fill=WHITE, font_size=12)
    yield svg.disc(x + away * 56, y, 24, svg.seat_colour(seat), stroke=INK)
    yield svg.text(x + away * 56, y + 7, str(seat), font_size=20, font_weight="bold")


def _encoder(seats: list[int], top: float) -> Iterator[str]:
    words = "Or a USB encoder, with the leads that come with it, from its first button socket on."
    yield svg.text(20, top, words, "start")
    yield svg.line([(640, top + 55), (700, top + 55)], INK, 8)
    yield svg.text(710, top + 60, "to USB", "start")
    yield svg.rect(60, top + 24, 580, 62, CIRCUIT_GREEN, rx=10)
    for index, seat in enumerate(seats):
        x = 97 + 46 * index
        yield svg.line([(x - 4, top + 70), (x - 4, top + 120)], _YELLOW)
        yield svg.line([(x + 4, top + 70), (x + 4, top + 120)], INK)
        yield svg.rect(x - 14, top + 56, 28, 22, WHITE, rx=2)
        yield svg.disc(x, top + 132, 18, svg.seat_colour(seat), stroke=INK)
        yield svg.text(x, top + 137, str(seat), font_weight="bold")


def spades() -> str:
    """One button from the side, and its two leads."""
    x, y = 190, 120
    plug = 560
    wires = {
        _RED: [(-58, 72), (-110, 72), (-110, 36), (190, 36), (230, 60)],
        _BLUE: [(58, 72)],
        _YELLOW: [(74, 130), (190, 130), (230, 160)],
        INK: [(0, 186), (0, 206), (190, 206), (230, 172)],
    }
    shapes = [
        svg.line([*((x + a, y + b) for a, b in bends), (plug, y + bends[-1][1])], ink, 5)
        for ink, bends in wires.items()
    ]
    shapes += [*_button(x, y, 1), svg.text(x + 84, y + 111, "NC: nothing", "start", fill=FAINT)]
    for down, socket in ((66, "LAMP"), (166, "SWITCH")):
        shapes.append(svg.rect(plug - 10, y + down - 16, 34, 32, WHITE, rx=3, stroke=INK))
        shapes.append(
            svg.text(plug + 36, y + down + 5, f"for a {socket} socket", "start", font_weight="bold")
        )
    lines = [
        "One lead goes on the lamp holder’s two tabs, and one on the black box’s NO and COM.",
        "The wires’ colours do not matter. A wrong tab harms nothing: it only does not work.",
    ]
    return svg.picture(790, 420, "Two leads for each button", shapes + svg.notes(20, 374, lines))


def _button(x: float, y: float, seat: int) -> Iterator[str]:
    yield svg.rect(x - 58, y - 52, 116, 50, svg.seat_colour(seat), rx=20, stroke=INK)
    yield svg.rect(x - 70, y - 20, 140, 20, _DARK, rx=4)
    yield svg.rect(x - 90, y, 180, 13, "#eccd9e", stroke="#96683e")
    yield svg.rect(x - 27, y + 13, 54, 44, "#55585e")
    yield svg.rect(x - 40, y + 13, 80, 14, _DARK, rx=3)
    yield svg.rect(x - 58, y + 66, 116, 12, GOLD, rx=3)
    yield svg.rect(x - 34, y + 55, 68, 40, "#e9e9e4", rx=3, stroke=FAINT)
    yield svg.text(x, y + 78, "lamp", font_size=12)
    for down in (106, 130):
        yield svg.rect(x + 42, y + down - 6, 32, 12, GOLD, rx=3)
    yield svg.rect(x - 6, y + 150, 12, 36, GOLD, rx=3)
    yield svg.rect(x - 44, y + 92, 92, 66, _DARK, rx=5)
    for words, (across, down) in {"NC": (31, 110), "NO": (31, 134), "COM": (0, 152)}.items():
        yield svg.text(x + across, y + down, words, fill=WHITE, font_size=12)


def sockets(plan: Floorplan) -> str:
    def to(job: str, words: str, y: float) -> Iterator[str]:
        return _pointer(_on_paper(plan.parts[job].x, plan.parts[job].y), y, words, ring=24)

    shapes = [
        *_board(plan),
        *to("Table switch socket", "The table’s button, if any", 80),
        *to("Shutdown switch socket", "The button in the back wall", 292),
        *to("Seat 12 switch socket", "Seat 12’s switch", 256),
        *to("Seat 12 lamp socket", "Seat 12’s lamp", 470),
    ]
    return svg.picture(940, 690, "Each plug goes beside its seat’s number and shape", shapes)


def meter(plan: Floorplan) -> str:
    def to(job: str, pin: int, words: str, y: float) -> Iterator[str]:
        pad, _ = list(plan.parts[job].pads())[pin - 1]
        return _pointer(_on_paper(pad.x, pad.y), y, words, ring=8)

    shapes = [
        *_board(plan),
        *to("Seat 6 switch socket", 2, "A SWITCH socket’s right pin", 100),
        *to("Seat 6 lamp socket", 1, "A LAMP socket’s left pin, marked +", 250),
        *to("Header", 2, "Pin 2: 5 V", 582),
        *to("Header", 6, "Pin 6: ground", 618),
        *to("Header", 1, "Pin 1, the square one: 3.3 V", 690),
    ]
    return svg.picture(980, 720, "Where the probes go, with no Pi attached", shapes)


def _on_paper(x: float, y: float) -> Point:
    return 20 + _SCALE * x, 60 + _SCALE * y


def _pointer(at: Point, y: float, words: str, ring: float) -> Iterator[str]:
    edge = _on_paper(SIZE, 0)[0] + 25
    start = (at[0], at[1] + (ring if y > at[1] else -ring))
    for ink, width in ((WHITE, 6), (_RED, 3)):
        yield svg.line([start, (at[0], y), (edge, y)], ink, width)
        yield svg.disc(*at, ring, "none", stroke=ink, stroke_width=width)
    yield svg.text(edge + 8, y + 5, words, "start", font_weight="bold")


def _board(plan: Floorplan) -> Iterator[str]:
    """From above, with only its sockets and its printing."""
    yield svg.rect(*_on_paper(0, 0), SIZE * _SCALE, SIZE * _SCALE, CIRCUIT_GREEN, rx=18)
    yield from (svg.disc(*_on_paper(*hole), 8, WHITE) for hole in HOLES)
    for job, placed in plan.parts.items():
        if job.endswith("socket"):
            left, top, right, bottom = placed.part.component.package.body
            size = ((right - left) * _SCALE, (bottom - top) * _SCALE)
            yield svg.rect(*_on_paper(*placed.on_board(left, top)), *size, "#f2efe4", rx=2)
        for index, (pad, _) in enumerate(placed.pads()):
            if pad.drill:
                x, y = _on_paper(pad.x, pad.y)
                yield svg.rect(x - 5, y - 5, 10, 10, GOLD, rx=5 if index else 0)
    for words, x, y, height, underneath in plan.legends:
        if not underneath:
            points = height * _SCALE * 1.4
            yield svg.text(*_on_paper(x, y + height / 2), words, fill=WHITE, font_size=points)
    for outline in plan.emblems:
        yield svg.polygon([_on_paper(*corner) for corner in outline], WHITE)


def sd_card() -> str:
    stages = [
        ("Write the card", "on any computer"),
        ("Start the Pi", "with no board on it"),
        ("Install snapbox", "over SSH, then unplug"),
    ]
    shapes = [
        svg.rect(60, 80, 130, 84, _DARK, rx=6),
        svg.rect(68, 88, 114, 68, "#dfe8f5"),
        svg.text(125, 127, "Imager"),
        svg.rect(44, 166, 162, 10, _STEEL, rx=4),
        svg.polygon([(212, 150), (240, 150), (240, 176), (220, 176), (212, 168)], _RED),
        svg.polygon([(304, 116), (332, 116), (332, 142), (312, 142), (304, 134)], _RED),
        svg.rect(322, 84, 136, 90, CIRCUIT_GREEN, rx=6),
        svg.rect(334, 88, 82, 8, GOLD),
        svg.rect(356, 112, 24, 24, _STEEL),
        *(svg.rect(432, y, 32, 22, _STEEL) for y in (89, 118, 147)),
        svg.rect(560, 84, 170, 90, _DARK, rx=6),
        svg.text(572, 122, "$ sudo systemd/", "start", fill=WHITE, font_family="monospace"),
        svg.text(589, 144, "install.sh …", "start", fill=WHITE, font_family="monospace"),
    ]
    for index, (what, how) in enumerate(stages):
        x = 130 + 258 * index
        shapes.append(svg.text(x, 208, f"{index + 1}. {what}", font_weight="bold"))
        shapes.append(svg.text(x, 228, how))
    return svg.picture(790, 250, "The SD card", shapes)
