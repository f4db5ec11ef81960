"""The wiring wizard: which button to slap next."""

from snapbox.screen.drawing.box import Box
from snapbox.screen.drawing.icons import sign
from snapbox.screen.drawing.palette import CORAL, CREAM, GOLD, MINT, MIST
from snapbox.screen.drawing.shapes import halo, plate
from snapbox.screen.drawing.stamps import Drawing
from snapbox.screen.drawing.text import paragraph
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import captioned, keycap
from snapbox.screen.scenes.ring import ring
from snapbox.screen.scenes.stickers import arcade_button
from snapbox.screen.views import WizardScene
from snapbox.screen.words.catalogue import msgid

_STEPS = {
    "buttons": ("hand", GOLD, msgid("Slap seat {seat}, the next one clockwise")),
    "lamps": ("lamp", GOLD, msgid("Slap the button that is lit. If none is, wait")),
    "saved": ("tick", MINT, msgid("The wiring is saved")),
    "not-saved": ("cross", CORAL, msgid("The wiring was not saved")),
}


def wizard(moment: Moment, scene: WizardScene) -> Drawing:
    # The wizard may find more buttons than the settings know of.
    seats = max(moment.look.seats, *scene.done, scene.seat if scene.step == "buttons" else 0)
    around = ring(moment, range(1, seats + 1), upright=True)
    for seat, box in around.seats.items():
        is_wanted = scene.step == "buttons" and seat == scene.seat
        yield from _place(box, seat, is_wanted, seat in scene.done)
    picture, colour, words = _STEPS[scene.step]
    if scene.step == "buttons" and scene.seat == 1:
        words = msgid("Slap seat {seat}")
    panel = around.stage.shaped(1.1, 2.4)
    yield plate(panel)
    top, middle, bottom = panel.inset(0.08).rows(3.4, 4.4, 1.6)
    yield sign(top, picture, colour)
    yield from paragraph(middle.scaled(1, 0.9), moment.say(words, seat=scene.seat), CREAM)
    if scene.step in ("buttons", "lamps"):
        yield from captioned(bottom, "clock", f"{scene.seconds_left} s", MIST)


def _place(box: Box, seat: int, is_wanted: bool, is_done: bool) -> Drawing:
    button = box.scaled(0.9 if is_wanted else 0.72)
    if is_wanted:
        yield halo(button.scaled(0.96), GOLD, 0.5)
    yield arcade_button(button, seat, lit=is_wanted)
    yield from keycap(button.part(0.68, 0.68, 0.32, 0.32), str(seat))
    if is_done:
        yield sign(button.part(0.66, 0, 0.34, 0.34), "tick", MINT)
