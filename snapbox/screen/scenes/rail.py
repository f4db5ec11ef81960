"""The strip along the foot of the screen: the clock, any notice, and how to work the box."""

from snapbox.game.rules import SECOND
from snapbox.screen import views
from snapbox.screen.drawing.box import Box
from snapbox.screen.drawing.icons import icon
from snapbox.screen.drawing.palette import CORAL, CREAM, GOLD, INK, mixed
from snapbox.screen.drawing.shapes import slab
from snapbox.screen.drawing.stamps import Drawing
from snapbox.screen.drawing.text import text
from snapbox.screen.scenes.hints import GESTURE, HOLD, TAP, Hints, hint_row
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import captioned, prompt, way_in
from snapbox.screen.views import Gesture
from snapbox.screen.words.catalogue import msgid
from snapbox.screen.words.names import NOTICES

_NOTICE_US = 5 * SECOND
_HURRY_SECONDS = 30

_SPACE, _ESC, _ENTER, _DOWN = msgid("Space"), msgid("Esc"), msgid("Enter"), msgid("Down")
_MENU, _PAUSE, _NEXT, _CHANGE = msgid("Menu"), msgid("Pause"), msgid("Next"), msgid("Change")
_DROP = msgid("Drop this game")


def rail(moment: Moment, box: Box) -> Drawing:
    frame = moment.frame
    yield slab(box, INK, 0)
    room = box.scaled(0.98, 0.72)
    if isinstance(frame.scene, views.TableScene):
        status, room = room.columns(1, 4.5 if frame.scene.role == "demo" else 7)
        yield from _status(moment, status.scaled(1, 1.25), frame.scene)
    if frame.notices:
        place, room = room.columns(1, 1)
        turn = moment.beat(_NOTICE_US) % len(frame.notices) if len(frame.notices) > 1 else 0
        yield from captioned(place, "warning", moment.say(NOTICES[frame.notices[turn]]), GOLD)
    on_buttons, on_keys = _hints(frame.scene)
    if frame.look.keys and on_keys:
        hints = on_keys if frame.notices else on_buttons + on_keys  # a notice takes half the room
    else:
        hints = on_buttons
    yield from hint_row(room, hints, _under_way(frame), moment.say)


def _status(moment: Moment, box: Box, scene: views.TableScene) -> Drawing:
    if scene.role == "demo":
        words, key = way_in(moment, moment.say("Slap to join!"))
        yield from prompt(box.scaled(1, 0.85), words, GOLD, key)
    elif scene.role == "replay":
        yield from captioned(box.scaled(1, 0.8), "again", moment.say("Replay"), GOLD)
    elif scene.seconds_left is not None:
        minutes, seconds = divmod(max(scene.seconds_left, 0), 60)
        colour = mixed(CORAL, CREAM, 0.2) if scene.seconds_left <= _HURRY_SECONDS else CREAM
        face, figures = box.cut(box.height * 1.1)
        yield icon(face.scaled(0.75), "clock", colour)
        yield text(figures, f"{minutes}:{seconds:02}", colour, "left")


def _hints(scene: views.Scene) -> tuple[Hints, Hints]:
    """For the seats' buttons, and for a keyboard."""
    match scene:
        case views.TableScene(role="replay") | views.WizardScene() | views.ProblemScene():
            return (), ()
        case views.TableScene(role="play", paused=None | "void-race"):
            return ((GESTURE, _PAUSE),), ((_SPACE, _PAUSE),)
        case views.TableScene(role="play"):
            return ((GESTURE, _MENU),), ((_SPACE, msgid("Go on")), (_ESC, _MENU))
        case views.OfferScene():
            return ((GESTURE, _DROP),), ((_SPACE, msgid("Go on")), (_ESC, _DROP))
        case views.MenuScene():
            return ((TAP, _NEXT), (HOLD, _CHANGE)), ((_DOWN, _NEXT), (_ENTER, _CHANGE))
        case views.FameScene():
            return ((TAP, msgid("Back")),), ()
        case views.ServiceScene() | views.TableScene(role="demo"):
            return ((GESTURE, _MENU),), ((_ESC, _MENU),)
        case _:
            return ((GESTURE, _MENU),), ((_SPACE, msgid("Start")), (_ESC, _MENU))


def _under_way(frame: views.Frame) -> Gesture | None:
    """Any slap could be a first tap, and showing that would cost a flip in the midst of a race."""
    gesture = frame.gesture
    is_playing = isinstance(frame.scene, views.TableScene) and not frame.scene.paused
    return None if gesture and is_playing and gesture.taps < 2 else gesture
