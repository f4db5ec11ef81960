"""What has just happened or what to do next: on the stage or, in play, on a ribbon."""

from snapbox.game.events import Collected, Fined, Joined, PauseReason, Redealt
from snapbox.game.rules import MS
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Drawing
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import CORAL, CREAM, GOLD, INK, MIST, PANEL, Colour, legible_on
from snapbox.screen.drawing.shapes import plate, slab
from snapbox.screen.drawing.text import ELLIPSIS, fitted, label, paragraph, text
from snapbox.screen.scenes.lanes import starting_grid
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import (
    NAME,
    counter,
    head_starts,
    invitation,
    likeness,
    name_of,
    on_top,
    pressed_button,
)
from snapbox.screen.scenes.photo_finish import Race, opens_us, photo_finish
from snapbox.screen.scenes.ring import facing
from snapbox.screen.scenes.stickers import Face
from snapbox.screen.views import TableScene
from snapbox.screen.words.catalogue import msgid

_NEWS_US = 1_500 * MS
_LONGEST_COUNT = 3
_DEMO_LANES = 4
"""A demo shares the screen with its lesson, and has no argument to settle."""
_WATERMARK = (122, 76, 170)
_GOOD_NEWS = {Joined: msgid("{name} joins in!"), Collected: msgid("{name} takes the pile")}
_PAUSES: dict[PauseReason, tuple[str, str]] = {
    "asked": ("pause", msgid("Paused")),
    "stalled": ("pause", msgid("Paused")),
    "players-left": ("sleep", msgid("Is anybody there?")),
    "board-lost": ("plug", msgid("Plug the buttons back in")),
    "void-race": ("again", msgid("That race does not count")),
}


def needs_stage(moment: Moment, scene: TableScene) -> bool:
    """Only while no card can be raced for."""
    if scene.countdown_ends_us is not None or scene.paused:
        return True
    return scene.finish is not None and not moment.is_before(opens_us(scene.finish))


def awaited_seat(scene: TableScene) -> int | None:
    """The one that has been invited to turn its card, and has not yet."""
    return scene.invited.seat if scene.invited and not scene.pulled else None


def announcement(moment: Moment, area: Area, scene: TableScene, fines: list[Fined]) -> Drawing:
    if scene.countdown_ends_us is not None:
        yield from on_top(_countdown(moment, area, scene, scene.countdown_ends_us))
    elif scene.paused:
        yield from on_top(_pause(moment, area, scene, scene.paused))
    elif scene.finish and needs_stage(moment, scene):
        race = Race(scene.finish, scene.players, scene.handicaps_us, scene.resolution_us)
        if scene.role == "demo":
            race = race._replace(most_lanes=_DEMO_LANES)
        yield from photo_finish(moment, facing(moment, area, scene.finish.firsts[0]), race)
    else:
        yield from on_top(_news(moment, area, scene, fines))


def question(moment: Moment, area: Area, picture: str, words: str, answer: str) -> Drawing:
    """Something that the box waits on, and what a slap does about it."""
    yield from _asked(moment, area, picture, words)
    if answer:
        yield from invitation(_question_rows(moment, area)[2], answer)


def _asked(moment: Moment, area: Area, picture: str, words: str) -> Drawing:
    top, middle, _ = _question_rows(moment, area)
    yield from (plate(_modest(moment, area)), sign(top, picture, GOLD))
    yield from paragraph(middle.scaled(1, 0.9), words, CREAM, lines=1.2)


def _question_rows(moment: Moment, area: Area) -> list[Area]:
    return _modest(moment, area).inset(0.08).rows(3.4, 3.2, 2.8)


def _modest(moment: Moment, area: Area) -> Area:
    """A short message should not fill a large stage."""
    return area.within(height=moment.unit * 0.42).shaped(1.15, 2.3)


def _pause(moment: Moment, area: Area, scene: TableScene, reason: PauseReason) -> Drawing:
    picture, words = _PAUSES[reason]
    yield from _asked(moment, area, picture, moment.say(words))
    if reason not in ("board-lost", "void-race"):
        yield from _hold_to_go_on(moment, _question_rows(moment, area)[2], scene.hold)


def _hold_to_go_on(moment: Moment, area: Area, done: float) -> Drawing:
    """A hand that stays on a button, and a bar that fills. It is not the gold of a slap."""
    button, _, bar = area.shaped(4.6, 6.5).columns(1, 0.1, 4.6)
    yield from pressed_button(button.shaped(1).scaled(1.15), 2)
    bar = bar.scaled(1, 0.8)
    yield slab(bar, MIST)
    yield slab(bar.cut(bar.height + (bar.width - bar.height) * min(done, 1))[0], GOLD)
    yield icon(bar.cut(bar.height)[0].scaled(0.7), "clock", INK)
    yield text(bar.cut(bar.height)[1].scaled(0.9, 0.8), moment.say("Hold to go on"), INK)


def _countdown(moment: Moment, area: Area, scene: TableScene, ends_us: int) -> Drawing:
    if starts_us := head_starts(scene.handicaps_us, scene.players):
        area, grid = area.within(moment.unit * 1.4, moment.unit * 0.9).split(1, 2.3)
        yield from starting_grid(moment, grid, scene.players, starts_us, scene.resolution_us)
    dial, caption = _modest(moment, area).scaled(0.94, 1).rows(3.6, 1)
    yield from counter(dial, min(moment.seconds_until(ends_us), _LONGEST_COUNT))
    words = _PAUSES["void-race"][1] if scene.paused == "void-race" else msgid("Get ready!")
    yield from paragraph(caption, moment.say(words), lines=1)


def _news(moment: Moment, area: Area, scene: TableScene, fines: list[Fined]) -> Drawing:
    """None of it may depend on whether there is a match, except in a demo."""
    say, ribbon = moment.say, _Ribbon(moment, area)
    fresh = (e for e in scene.recent if isinstance(e, Collected | Redealt | Joined))
    news = [event for event in fresh if moment.is_before(event.at_us + _NEWS_US)]
    if fines:
        seat = fines[-1].seat
        words = f"{say('Oops! No match')}  ·  {_penalty(moment, fines[-1])}"
        yield from ribbon.about(seat, "sorry", words, PANEL, CORAL)
    elif scene.matched:
        yield from ribbon.plain("hand", say("A match! Slap!"), GOLD)
    elif turner := awaited_seat(scene):
        words = say("{name}, turn a card!", name=name_of(moment, turner))
        yield from ribbon.about(turner, "glad", words, CREAM, CREAM)
    elif news and isinstance(latest := news[-1], Collected | Joined):
        words = say(_GOOD_NEWS[type(latest)], name=name_of(moment, latest.seat))
        yield from ribbon.about(latest.seat, "glad", words, PANEL, GOLD)
    elif news:
        yield from ribbon.plain("cards", say("The pile is dealt out again"), PANEL)
    elif scene.table.is_spent:
        yield from ribbon.plain("equals", say("A tie: wait for the next card"), PANEL)
    elif area.height > 0.1 * moment.unit:
        yield text(area, NAME, _WATERMARK)


def _penalty(moment: Moment, fine: Fined) -> str:
    say, name = moment.say, name_of(moment, fine.seat)
    if fine.payee is None:
        return say("{name} sits one out", name=name)
    if fine.payee:
        words = say("{name} pays {payee}", name=name, payee=name_of(moment, fine.payee))
    else:
        words = say("{name} burns a card", name=name)
    return words if fine.cards < 2 else f"{words} ×{fine.cards}"


class _Ribbon:
    """A picture and one line, centred together."""

    def __init__(self, moment: Moment, area: Area) -> None:
        self._moment, self._area = moment, area

    def about(self, seat: int, face: Face, words: str, fill: Colour, edge: Colour) -> Drawing:
        area = facing(self._moment, self._area, seat)
        picture, lettering = self._lettered(area, words, legible_on(fill))
        yield plate(area, fill, edge, 0.5)
        yield from (*likeness(self._moment.look, picture, seat, face), *lettering)

    def plain(self, name: str, words: str, fill: Colour) -> Drawing:
        ink = legible_on(fill)
        picture, lettering = self._lettered(self._area, words, ink)
        yield plate(self._area, fill, GOLD, 0.5)
        yield from (icon(picture.scaled(0.8), name, ink, fill), *lettering)

    @staticmethod
    def _lettered(area: Area, words: str, ink: Colour) -> tuple[Area, Drawing]:
        high = area.height
        line = fitted(words, *area.at(0, 0, area.width - 1.7 * high, 0.8 * high).size)
        if line.words.endswith(ELLIPSIS) or line.px < high / 4:
            first, rest = area.scaled(0.96, 1).cut(high)
            return first.scaled(0.8), paragraph(rest, words, ink)
        first, second = area.at(0, 0, 1.15 * high + line.width, high).cut(1.15 * high)
        return first.scaled(0.8), [label(line.words, line.px, ink).at(second)]
