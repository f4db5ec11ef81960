"""How long a build takes: each thing to do, counted, at a beginner's guessed pace."""

from math import ceil
from typing import NamedTuple

from hardware.circuit.controllers import PinMap
from hardware.enclosure.kit import Kit
from hardware.enclosure.woodwork import Enclosure
from hardware.pcb.floorplan import LEG_HOLES, PI_HOLES
from hardware.shopping import count_buttons_and_leads


class Task(NamedTuple):
    name: str
    times: int
    minutes_each: float


def tasks(wood: Kit, pins: PinMap, with_pods: bool) -> list[Task]:
    """For a TV. Ordering, cutting and waiting for glue are not counted."""
    made: list[Enclosure] = [wood.hub, *wood.pods.values()] if with_pods else [wood.box]
    buttons, leads = count_buttons_and_leads(wood.sizes.seats, pins)
    screws = sum(len(each.screws) for each in made)
    return [
        Task("Try the test piece", 3, 2),
        Task("Write the SD card and install", 1, 30),
        Task("Sand and glue a big panel", len(made[0].body), 5),
        Task("Sand and glue a pod's panel", sum(len(each.body) for each in made[1:]), 2),
        Task("Glue a nut or stick a foot", screws + sum(each.feet for each in made), 0.5),
        Task("Check the board with a meter", 3 + leads, 0.5),
        Task("Fit a screw with its spacers", len(PI_HOLES) + len(LEG_HOLES), 3),
        Task("Press the board on", 1, 2),
        Task("Fit a button", buttons + 1, 2),
        Task("Push on a spade", 2 * (leads + 1), 0.5),
        Task("Push in a plug", 2 * (leads + 1), 0.5),
        Task("Pull a cable tie", sum(each.ties for each in made), 1),
        Task("Try a button and its lamp", buttons + 1, 1),
        Task("Screw down a lid's screw", screws, 0.5),
    ]


def hours(work: list[Task]) -> float:
    """To the next half."""
    return ceil(sum(task.times * task.minutes_each for task in work) / 30) / 2
