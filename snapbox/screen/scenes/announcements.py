"""The middle of the table, which says what has just happened or what to do next."""

from snapbox.game.cards import Card
from snapbox.game.events import Fined, Joined, PauseReason
from snapbox.game.rules import MS
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Drawing
from snapbox.screen.drawing.icons import icon, sign
from snapbox.screen.drawing.palette import CORAL, CREAM, GOLD, MINT, MIST, PANEL, RAISED, mixed
from snapbox.screen.drawing.shapes import plate
from snapbox.screen.drawing.text import headline, paragraph, text
from snapbox.screen.scenes import piles
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import NAME, counter, invitation, logo, name_of, way_in
from snapbox.screen.scenes.photo_finish import opens_us, photo_finish
from snapbox.screen.scenes.ring import facing
from snapbox.screen.scenes.stickers import emblem
from snapbox.screen.views import TableScene
from snapbox.screen.words.catalogue import msgid

_WELCOME_US = 1_500 * MS
_LONGEST_COUNT = 3
_WATERMARK = (122, 76, 170)
_EXAMPLE = (Card("7", "H"), Card("7", "S"))
_PAUSES: dict[PauseReason, tuple[str, str]] = {
    "asked": ("pause", msgid("Paused")),
    "stalled": ("pause", msgid("Paused")),
    "players-left": ("sleep", msgid("Is anybody there?")),
    "board-lost": ("plug", msgid("Plug the buttons back in")),
    "void-race": ("again", msgid("That race does not count")),
}


def announcement(moment: Moment, area: Area, scene: TableScene, fines: list[Fined]) -> Drawing:
    if scene.countdown_ends_us is not None:
        yield from _countdown(moment, area, scene.countdown_ends_us, scene.paused)
    elif scene.paused:
        picture, words = _PAUSES[scene.paused]
        onward = "" if scene.paused == "board-lost" else moment.say("Slap to go on")
        yield from question(moment, area, picture, moment.say(words), onward)
    elif scene.finish and not moment.is_before(opens_us(scene.finish)):
        reader = facing(moment, area, scene.finish.firsts[0])
        yield from photo_finish(moment, reader, scene, scene.finish)
    elif fines:
        yield from _fine(moment, facing(moment, area, fines[-1].seat), fines[-1])
    elif newcomer := _newcomer(moment, scene):
        yield from _welcome(moment, facing(moment, area, newcomer), newcomer)
    elif scene.role == "demo":
        yield from _attraction(moment, area, scene)
    else:
        yield text(_modest(moment, area).scaled(0.6, 0.4), NAME, _WATERMARK)


def question(moment: Moment, area: Area, picture: str, words: str, answer: str) -> Drawing:
    """Something that the box waits on, and what a slap does about it."""
    panel = _modest(moment, area)
    yield plate(panel)
    top, middle, bottom = panel.inset(0.08).rows(3.4, 3.2, 2.8)
    yield sign(top, picture, GOLD)
    yield from paragraph(middle.scaled(1, 0.9), words, CREAM, lines=1.2)
    if answer:
        yield from invitation(bottom, answer)


def _modest(moment: Moment, area: Area) -> Area:
    """A short message should not fill a large stage."""
    return area.within(height=moment.area.height * 0.42).shaped(1.15, 2.3)


def _countdown(moment: Moment, area: Area, ends_us: int, reason: PauseReason | None) -> Drawing:
    dial, caption = _modest(moment, area).rows(3.6, 1)
    yield from counter(dial, min(moment.seconds_until(ends_us), _LONGEST_COUNT))
    words = _PAUSES[reason][1] if reason == "void-race" else msgid("Get ready!")
    yield text(caption, moment.say(words))


def _fine(moment: Moment, area: Area, fine: Fined) -> Drawing:
    panel, say = _modest(moment, area), moment.say
    yield plate(panel, PANEL, CORAL)
    top, middle, bottom = panel.inset(0.07).rows(3, 4, 2)
    yield headline(top, say("Oops! No match"), mixed(CORAL, CREAM, 0.25))
    payer, paid, arrow, payee = middle.shaped(3.6).columns(1, 0.9, 0.7, 1)
    name = name_of(moment, fine.seat)
    if fine.payee is None:
        payer, bar = middle.shaped(2.2).columns(1, 1)
        yield from (emblem(payer, fine.seat, "sorry"), sign(bar.scaled(0.85), "hourglass", CORAL))
        yield text(bottom, say("{name} sits one out", name=name))
        return
    yield from (emblem(payer, fine.seat, "sorry"), emblem(payee, fine.payee, "glad"))
    yield piles.back(piles.card_in(paid.scaled(0.9)), moment.art)
    yield icon(arrow.scaled(0.85), "forward", GOLD)
    words = say("{name} pays {payee}", name=name, payee=name_of(moment, fine.payee))
    yield text(bottom, words if fine.cards < 2 else f"{words} ×{fine.cards}")


def _newcomer(moment: Moment, scene: TableScene) -> int | None:
    joins = (event for event in reversed(scene.recent) if isinstance(event, Joined))
    return next((join.seat for join in joins if moment.is_before(join.at_us + _WELCOME_US)), None)


def _welcome(moment: Moment, area: Area, seat: int) -> Drawing:
    panel = _modest(moment, area)
    yield plate(panel, PANEL, MINT)
    top, bottom = panel.inset(0.1).rows(2.4, 1)
    yield emblem(top, seat, "glad")
    yield text(bottom, moment.say("{name} joins in!", name=name_of(moment, seat)))


def _attraction(moment: Moment, area: Area, scene: TableScene) -> Drawing:
    is_wide = area.width > 2.2 * area.height
    welcome, rule = area.shaped(2.2, 4).columns(1, 1) if is_wide else area.shaped(0.9, 2).rows(1, 1)
    name, call = welcome.scaled(0.92).shaped(1.9, 2.4).rows(1.5, 1)
    yield from logo(name)
    yield from invitation(call.scaled(1, 0.9), *way_in(moment, moment.say("Slap to join!")))
    yield from _lesson(moment, rule.scaled(0.96, 0.9).shaped(1.7, 2.4), scene)


def _lesson(moment: Moment, panel: Area, scene: TableScene) -> Drawing:
    """The one rule, in pictures. When there is a match, its own cards are the example."""
    tops = [scene.table.face_up(place)[0] for place in scene.matched]
    pair, colour = [card for card in tops if card.rank == tops[0].rank], GOLD if tops else CREAM
    yield plate(panel, PANEL, GOLD if tops else RAISED)
    pictures, caption = panel.inset(0.08).rows(3, 1)
    left, equals, right, arrow, hand = pictures.scaled(1, 0.92).shaped(3.4).columns(3, 2, 3, 2, 4)
    for slot, card in zip((left, right), pair or _EXAMPLE, strict=False):
        yield piles.face(piles.card_in(slot), moment.art, card)
    yield from (icon(equals.scaled(0.6), "equals"), icon(arrow.scaled(0.7), "forward", MIST))
    yield icon(hand, "hand", colour)
    words = msgid("Two the same! Slap!") if tops else msgid("Watch for two the same")
    yield text(caption, moment.say(words), colour)
