"""The pages of a folder of plans."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from hardware import effort, shopping
from hardware.circuit.controllers import PI, PinMap
from hardware.enclosure.arrangement import MOST_FACING_A_TV
from hardware.enclosure.kit import Kit
from hardware.enclosure.woodwork import Enclosure
from hardware.parameters import flag
from hardware.pcb.floorplan import HOLES, SIZE, THICKNESS, Floorplan
from hardware.pcb.kicad_files import LIMITS
from hardware.pcb.router import SIGNAL_WIDTH, VIA_DRILL
from hardware.rounding import figure

_MADE = "Made by `make hardware`. Nothing here has been built."
_JOBS = {
    "test-piece": "First of all",
    "body": "One box",
    "lid-tv": "Its lid for a TV",
    "lid-flat": "Or its lid round a flat screen",
    "hub": "The hub, for pods",
    "hub-lid-tv": "Its lid for a TV",
    "hub-lid-flat": "Or its lid round a flat screen",
    "pods": "A pod for each seat, and one for the table's button",
    "guard": "Either flat lid's clear guard. **Saw and drill it: a laser burns polycarbonate.**",
}


def front_page(wood: Kit, pins: PinMap, dxf: bool) -> str:
    sizes, items = wood.sizes, shopping.shopping_list(wood, pins)
    given = [
        (f"`{flag(each.name)}`", f"{getattr(sizes, each.name):g}", each.metadata["meaning"])
        for each in fields(sizes)
    ]
    crowded = f" It seats {MOST_FACING_A_TV}: the others need pods." * (
        sizes.seats > MOST_FACING_A_TV
    )

    def cost(*choices: str) -> str:
        return f"${figure(shopping.total(items, *choices), 0)}"

    costs = [
        (name, cost(build), cost(build, shopping.FLAT))
        for name, build in (("One box", shopping.BOX), ("Pods", shopping.PODS))
    ]
    return f"""\
# Plans for {sizes.seats} seats

{_MADE}

| One box, round a flat screen | The same box with its lid for a TV.{crowded} | A hub and pods |
| --- | --- | --- |
| ![The flat lid](box-flat.png) | ![The TV lid](box-tv.png) | ![Pods round a hub](pods.png) |

The box is {_size(wood.box)} ([inside](box-inside.png)), the hub {_size(wood.hub)} and a pod \
{_size(wood.pods[1])}.

The circuit board: **[for a Pi](pi/README.md)** or [for a Pico](pico/README.md). With no board and
no lamps: [this wiring](shelf.svg).

## What to order

{_table(("Estimated, before cutting, tax and postage", "For a TV", "With a flat screen"), costs)}

No price is a quotation. Part numbers were checked against published parts lists, not by ordering.
Where there is none, buy by the description. The leads' spades must fit your buttons' tabs.
Also as [CSV](parts.csv).

{_table(shopping.HEADINGS, (item.row() for item in items))}

## Cutting

The files are in millimetres, with the kerf allowed for. Red is cut and black is engraved.

{_table(("For", "Sheets"), ((_JOBS[job], _sheet_links(wood, job, dxf)) for job in wood.sheets))}

With no laser, print a drilling template: [for a TV](drill-tv.pdf) or \
[for a flat screen](drill-flat.pdf).

## How long it takes

For one beginner and a TV, without ordering, cutting or waiting for glue. The counts come from the
drawings, and the minutes are guesses.

{_hours(wood, pins)}

## Drawn for

{_table(("Flag", "Value", "Meaning; lengths in mm"), given)}
"""


def _size(made: Enclosure) -> str:
    return f"{made.width:g} × {made.depth:g} × {made.height:g} mm"


def _sheet_links(wood: Kit, job: str, dxf: bool) -> str:
    return ", ".join(
        f"[{name}.svg](cut/{name}.svg)" + f" ([DXF](cut/{name}.dxf))" * dxf
        for name in wood.sheets_of(job)
    )


def _hours(wood: Kit, pins: PinMap) -> str:
    builds = [effort.tasks(wood, pins, with_pods) for with_pods in (False, True)]
    rows = [
        (box.name, f"{box.minutes_each:g}", str(box.times), str(pods.times))
        for box, pods in zip(*builds, strict=True)
    ]
    counts = [f"**{sum(task.times for task in work)}**" for work in builds]
    hours = [f"**{effort.hours(work):g}**" for work in builds]
    return _table(
        ("To do", "Minutes each", "One box", "Pods"),
        [*rows, ("**Things to do**", "", *counts), ("**Hours**", "", *hours)],
    )


def board_page(pins: PinMap, plan: Floorplan) -> str:
    controller = pins.controller
    drilled = [each for each in plan.parts.values() if each.part.component.package.pads[0].drill]

    def named(gpio: int) -> str:
        return f"{controller.prefix}{gpio}, pin {controller.pin(gpio)}"

    def lamp(button: int) -> str:
        if button not in pins.lamps:
            return ""
        return named(pins.lamps[button]) if controller is PI else f"output {pins.lamps[button]}"

    sockets = [(pins.owner(n), named(gpio), lamp(n)) for n, gpio in pins.buttons.items()]
    note = (
        "**J1, the 40-pin socket, goes underneath.** Everything else is on top."
        if controller is PI
        else "Everything is on top. The Pico is not soldered: it plugs into J1 and J2."
    )
    return f"""\
# The snapbox board for a {controller.name}

{_MADE}

| From above | From below |
| --- | --- |
| ![The top](top.png) | ![The bottom](bottom.png) |

## For the board house

| They ask for | Give them |
| --- | --- |
| Gerber and Excellon files | [gerbers.zip](gerbers.zip), as it is |
| The board | {SIZE} × {SIZE} mm, two layers, {THICKNESS} mm FR-4, 1 oz copper, lead-free finish, \
any colour |
| Its finest features | Tracks {SIGNAL_WIDTH} mm, gaps {LIMITS["min_clearance"]} mm, \
holes {VIA_DRILL} mm. Its {len(HOLES)} screw holes are not plated. |
| The bill of materials | [bom.csv](bom.csv) |
| The placement file | [placement.csv](placement.csv): the middle of each part's pads, from the \
bottom left corner, seen from above |
| What to assemble | All {len(plan.parts)} parts, \
**with the {len(drilled)} through-hole sockets**. {note} |
| An assembly drawing | [assembly.png](assembly.png) |

Rotations are KiCad's, and board houses' libraries differ. **Compare their preview with the assembly
drawing** before you pay: each diode's band at the closed end of its outline, each transistor's
legs on its three pads, any chip's dot at its longer line, and each white socket's slotted wall
towards the top edge. Any resistor, capacitor or plain socket may be another maker's of the same
size and ratings.

## For an engineer

[The schematic](schematic.svg), and [the KiCad board]({plan.name}.kicad_pcb) with
[its rules]({plan.name}.kicad_pro). Press B there to fill the ground pours.
Simulations: [the filter](../filter.md) and [wrong plugs](../wrong-plugs.md).

{_table(("Sockets", "Switch", "Lamp"), sockets)}
"""


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
