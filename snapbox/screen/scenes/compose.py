"""From a frame and the time to a picture."""

from typing import assert_never

from snapbox.screen import views
from snapbox.screen.art.faces import CardArt
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Decal, Drawing, Motion, Picture
from snapbox.screen.drawing.shapes import Size, backdrop
from snapbox.screen.scenes.fame_scene import fame
from snapbox.screen.scenes.lobby_scene import lobby, offer
from snapbox.screen.scenes.menu_scene import menu
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.rail import rail
from snapbox.screen.scenes.rest_scene import asleep, problem
from snapbox.screen.scenes.results_scene import results
from snapbox.screen.scenes.service_scene import service, wizard
from snapbox.screen.scenes.table_scene import table
from snapbox.screen.words.catalogue import catalogue

_AWAKE = ((104, 54, 150), (44, 20, 88))
_ASLEEP = ((12, 6, 22), (4, 2, 10))


def compose(frame: views.Frame, now_us: int, size: Size, art: CardArt) -> Picture:
    screen = Area(size[0] // 2, size[1] // 2, *size)
    foot = min(screen.height * 0.058, screen.width * 0.035)
    main, strip = screen.rows(screen.height - foot, foot)
    moment = Moment(
        frame, frame.look, main.inset(0.01), art, catalogue(frame.look.language), now_us
    )
    if frame.dimmed and not isinstance(frame.scene, views.ProblemScene):
        drawn = [backdrop(size, *_ASLEEP).at(screen), *asleep(moment)]
    else:
        drawn = [backdrop(size, *_AWAKE).at(screen), *_scene(moment), *rail(moment, strip)]
    below: list[Decal] = []
    above: list[Decal] = []
    motions: list[Motion] = []
    for item in drawn:
        if isinstance(item, Motion):
            motions.append(item)
        else:
            (above if item.on_top else below).append(item)
    return Picture(tuple(below), tuple(motions), tuple(above), moment.stale_us)


def _scene(moment: Moment) -> Drawing:
    match scene := moment.frame.scene:
        case views.TableScene():
            return table(moment, scene)
        case views.LobbyScene():
            return lobby(moment, scene)
        case views.ResultsScene():
            return results(moment, scene)
        case views.OfferScene():
            return offer(moment, scene)
        case views.MenuScene():
            return menu(moment, scene)
        case views.FameScene():
            return fame(moment, scene)
        case views.ServiceScene():
            return service(moment, scene)
        case views.WizardScene():
            return wizard(moment, scene)
        case views.ProblemScene():
            return problem(moment, scene)
        case _:
            assert_never(scene)
