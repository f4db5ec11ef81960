"""For whoever built the box: every button live, and the wiring wizard."""

from math import ceil

from snapbox.pinout import TABLE_BUTTON
from snapbox.screen.drawing.box import Box
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import (
    CORAL,
    CREAM,
    DUSK,
    GOLD,
    INK,
    MINT,
    MIST,
    PANEL,
    RAISED,
    mixed,
)
from snapbox.screen.drawing.shapes import plate, slab
from snapbox.screen.drawing.stamps import Drawing, Stamp
from snapbox.screen.drawing.text import paragraph, text
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import captioned
from snapbox.screen.scenes.ring import ring
from snapbox.screen.scenes.stickers import arcade_button
from snapbox.screen.views import ButtonCheck, ServiceScene
from snapbox.screen.words import times
from snapbox.screen.words.catalogue import msgid
from snapbox.screen.words.names import MARKS

_CURES: dict[str | None, str] = {
    "stuck": msgid("Held down or shorted: free it, or check its wires"),
    "noisy": msgid("It chatters: look for a loose wire"),
    "dead": msgid("Its pin cannot be read: run snapbox doctor"),
    "worn": msgid("It bounces for long: fit a new switch soon"),
    "normally-closed": msgid("Normally closed: move its wire from NC to NO"),
}


def service(moment: Moment, scene: ServiceScene) -> Drawing:
    """Upright in either layout, since one person reads it all."""
    seats = [check.button for check in scene.buttons if check.button != TABLE_BUTTON]
    around = ring(moment, seats, upright=True)
    # Any larger, and a drummed button would be too big a flash.
    largest = moment.box.height * 0.36
    tiles, stage = dict(around.seats), around.stage
    if len(seats) < len(scene.buttons):
        stage, spare = stage.columns(2.8, 1) if stage.width > stage.height else stage.rows(2.4, 1)
        tiles[TABLE_BUTTON] = spare.shaped(1).scaled(0.93)
    for check in scene.buttons:
        yield from _tile(moment, tiles[check.button].within(largest, largest), check)
    yield from _report(moment, stage.shaped(0.8, 3.4), scene)


def _tile(moment: Moment, box: Box, check: ButtonCheck) -> Drawing:
    say, edge = moment.say, CORAL if check.mark else MINT if check.presses else RAISED
    yield plate(box, PANEL, edge, 0.09, 0.18)
    yield _button(box.part(0.07, 0.07, 0.42, 0.42), check)
    if check.button != TABLE_BUTTON:
        yield text(box.part(0.54, 0.05, 0.4, 0.27), str(check.button))
    yield icon(box.part(0.66, 0.33, 0.16, 0.16), "lamp", GOLD if check.lit else RAISED)
    yield from captioned(box.part(0.05, 0.53, 0.9, 0.14), "hand", str(check.presses), CREAM)
    if check.bounce_us is not None:
        bounce = say("bounce {time}", time=times.duration(check.bounce_us, 100, say))
        yield text(box.part(0.05, 0.675, 0.9, 0.13), bounce, MIST)
    state = (
        MARKS[check.mark] if check.mark else msgid("good") if check.presses else msgid("press me")
    )
    yield text(box.part(0.04, 0.83, 0.92, 0.16), say(state), INK if edge == MINT else CREAM)


def _report(moment: Moment, box: Box, scene: ServiceScene) -> Drawing:
    """The source and its health, and the cure for the first button that needs one."""
    unit, panel = moment.box.height, box.within(height=moment.box.height * 0.6)
    heading, facts, advice = panel.inset(0.06).rows(2, 5.4, 2.6)
    yield plate(panel, roundness=0.06)
    yield from captioned(
        heading.within(height=unit * 0.07), "wrench", moment.say("Check the buttons"), GOLD
    )
    lines = [scene.source, *(f"{name}: {value}" for name, value in scene.health.items())]
    yield from _facts(facts, lines, unit)
    if faulty := next((check for check in scene.buttons if check.mark), None):
        yield from _advice(moment, advice, faulty)


def _facts(box: Box, lines: list[str], unit: float) -> Drawing:
    room = max(int(box.height / (unit * 0.033)), 1)
    columns = 1 if len(lines) <= room else 2
    rows = min(ceil(len(lines) / columns), room)
    cells = box.within(height=rows * unit * 0.05).grid(columns, rows)
    for index, (cell, line) in enumerate(zip(cells, lines, strict=False)):
        yield text(cell.scaled(0.97, 1), line, MIST if index else CREAM)


def _advice(moment: Moment, box: Box, check: ButtonCheck) -> Drawing:
    who, cure = box.inset(0.06).cut(min(box.height, box.width / 6))
    yield slab(box, mixed(PANEL, CORAL, 0.3), 0.25)
    yield _button(who.scaled(0.9), check)
    yield from paragraph(cure, moment.say(_CURES[check.mark]))


def _button(box: Box, check: ButtonCheck) -> Stamp:
    if check.button == TABLE_BUTTON:
        return sign(box, "pause", GOLD if check.down else DUSK)
    return arcade_button(box, check.button, lit=check.down)
