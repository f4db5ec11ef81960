"""Before a game: every button, lit as its player joins. And the offer of a game cut short."""

from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Drawing
from snapbox.screen.drawing.icons import sign
from snapbox.screen.drawing.palette import GOLD, INK, MINT, MIST
from snapbox.screen.drawing.shapes import slab
from snapbox.screen.drawing.text import text
from snapbox.screen.scenes.announcements import question
from snapbox.screen.scenes.mats import SeatView, seat_mat
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import counter, invitation, logo, tag, tag_of
from snapbox.screen.scenes.ring import ring
from snapbox.screen.scenes.stickers import arcade_button
from snapbox.screen.views import LobbyScene, OfferScene
from snapbox.screen.words.names import MARKS, PRESETS


def lobby(moment: Moment, scene: LobbyScene) -> Drawing:
    around = ring(moment, range(1, moment.look.seats + 1))
    for seat, area in around.seats.items():
        yield from _place(moment, area, scene, seat)
    stage = around.stage
    if scene.starts_us is not None:
        stage, dial = stage.shaped(0.7, 3.3).split(2.2, 1)
        yield from counter(dial, moment.seconds_until(scene.starts_us))
    yield from _welcome(moment, stage.shaped(1.5, 2.6), scene.preset)


def _welcome(moment: Moment, area: Area, preset: str) -> Drawing:
    name, call, _, heading, about = area.rows(4.8, 2.5, 0.3, 1.3, 1.1)
    yield from logo(name)
    yield from invitation(call.scaled(0.92), moment.say("Slap to join!"))
    if preset in PRESETS:
        yield text(heading, moment.say(PRESETS[preset][0]), GOLD)
        yield text(about, moment.say(PRESETS[preset][1]), MIST)


def _place(moment: Moment, area: Area, scene: LobbyScene, seat: int) -> Drawing:
    joined_us, is_bot = scene.joined_us.get(seat), seat in scene.bots
    mark = moment.frame.marks.get(seat)
    button = area.scaled(0.94 if is_bot or joined_us is not None else 0.76)
    decal = arcade_button(button, seat, lit=is_bot or joined_us is not None)
    yield from [decal] if joined_us is None else moment.pop(decal, joined_us)
    if joined_us is not None:
        yield sign(button.part(0.7, 0.02, 0.28, 0.28), "tick", MINT)._replace(on_top=True)
    if mark:
        yield sign(button.part(0, 0, 0.36, 0.36), "warning", GOLD)
        ribbon = area.part(0.12, 0.76, 0.76, 0.17)
        yield from (slab(ribbon, GOLD), text(ribbon.scaled(0.9, 1), moment.say(MARKS[mark]), INK))
    else:
        name = tag_of(moment.look, seat, is_bot=is_bot)
        yield from tag(button.part(0.68, 0.68, 0.32, 0.32), name)


def offer(moment: Moment, scene: OfferScene) -> Drawing:
    around, say = ring(moment, scene.players), moment.say
    for seat, mat in around.seats.items():
        down, up = scene.table.hand(seat)
        name = tag_of(moment.look, seat, is_bot=seat in scene.bots)
        yield from seat_mat(mat, SeatView(seat, len(down), len(up), tag=name), moment.art)
    yield from question(
        moment, around.stage, "again", say("This game was cut short"), say("Slap to go on")
    )
