"""Small pictures of how to press, each followed by what it does."""

from collections.abc import Iterator

from snapbox.screen.drawing.box import Box
from snapbox.screen.drawing.icons import icon
from snapbox.screen.drawing.palette import CREAM, GOLD, INK, MINT, MIST, RAISED
from snapbox.screen.drawing.shapes import slab
from snapbox.screen.drawing.stamps import Drawing, remembered
from snapbox.screen.drawing.text import fitted, text
from snapbox.screen.scenes.parts import keycap
from snapbox.screen.views import Gesture
from snapbox.screen.words.catalogue import Catalogue, msgid

Presses = tuple[str, ...]
Hints = tuple[tuple[Presses | str, str], ...]
"""Presses of a seat's button, or a key's name, and then what it does."""

TAP: Presses = (msgid("tap"),)
HOLD: Presses = (msgid("hold"),)
GESTURE: Presses = (*TAP, *TAP, *HOLD, msgid("let go"))

_PILL_LETTERING = 0.8


@remembered
def hint_row(box: Box, hints: Hints, gesture: Gesture | None, say: Catalogue) -> Drawing:
    """Set to the right, and smaller if they would not all fit."""
    widths = [width for hint in hints for width in _widths(*hint, box.size[1], say)]
    scale = min(box.width / max(sum(widths), 1), 1)
    row = box.at((box.width - sum(widths) * scale) / 2, 0, sum(widths) * scale, box.height * scale)
    cells = iter(row.columns(*widths))
    for hint in hints:
        yield from _hint(cells, *hint, gesture, say)


def _widths(control: Presses | str, does: str, height: int, say: Catalogue) -> list[float]:
    """Of each cell that `_hint` takes."""

    def width(words: str, lettering: float, padding: float) -> float:
        return fitted(say(words), 20 * height, int(height * lettering)).width + padding * height

    if isinstance(control, str):
        return [height, width(control, 0.88, 0.7), width(does, 1, 0.35)]
    pills = [width(press, _PILL_LETTERING, 2.2 if press in HOLD else 0.8) for press in control]
    return [height, 1.1 * height, *pills, width(does, 1, 0.3)]


def _hint(
    cells: Iterator[Box], control: Presses | str, does: str, gesture: Gesture | None, say: Catalogue
) -> Drawing:
    next(cells)
    if isinstance(control, str):
        yield from keycap(next(cells), say(control))
    else:
        yield icon(next(cells), "hand", MIST)
        for press, done in zip(
            control, _progress(gesture if control == GESTURE else None), strict=False
        ):
            yield from _pill(next(cells), say(press), done, is_wanted=press == GESTURE[-1])
    yield text(next(cells), say(does), MIST, "right")


def _progress(gesture: Gesture | None) -> tuple[float, ...]:
    taps, hold = (gesture.taps, min(gesture.hold, 1)) if gesture else (0, 0)
    return taps >= 1, taps >= 2, hold, hold == 1


def _pill(cell: Box, words: str, done: float, is_wanted: bool) -> Drawing:
    pill = cell.at(0, 0, cell.width - 0.15 * cell.height, cell.height)
    yield slab(pill, MIST if 0 < done < 1 else RAISED)
    if done:
        filled = pill.cut(pill.height + (pill.width - pill.height) * done)[0]
        yield slab(filled, MINT if is_wanted else GOLD)
    yield text(pill.scaled(1, _PILL_LETTERING), words, INK if done else CREAM)
