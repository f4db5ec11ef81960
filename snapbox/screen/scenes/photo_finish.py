"""The call, and every hand of the race on one timeline."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from snapbox.game.events import Slapped, Won
from snapbox.game.rules import MS
from snapbox.game.standing import Finish
from snapbox.screen.drawing.area import Area
from snapbox.screen.drawing.decals import Decal, Drawing, remembered
from snapbox.screen.drawing.palette import CREAM, GOLD, INK, MIST, PANEL, Colour
from snapbox.screen.drawing.shapes import plate, slab
from snapbox.screen.drawing.text import SMALLEST_PX, headline, text
from snapbox.screen.scenes.moment import Moment
from snapbox.screen.scenes.parts import TIME_SHAPE, captioned, winners
from snapbox.screen.scenes.stickers import colour_of, emblem
from snapbox.screen.views import TableScene
from snapbox.screen.words import times
from snapbox.screen.words.catalogue import Catalogue

_STAGGER_US = 40 * MS
"""The mats, the verdict and the timeline change in turn, so that no frame has all to paint."""
_SPAN_STEP_US = 300 * MS
_LIKELY_REACTION_US = 800 * MS
_LOWEST_LANE, _TALLEST_LANE = 0.05, 0.085
"""As shares of the screen's height."""
_GROOVE = 0.6


class _Scale(NamedTuple):
    """What all the lanes have in common."""

    span_us: int
    has_handicaps: bool
    resolution_us: int
    say: Catalogue


def opens_us(finish: Finish) -> int:
    return finish.call.at_us + _STAGGER_US


def photo_finish(moment: Moment, area: Area, scene: TableScene, finish: Finish) -> Drawing:
    panel, verdict, lanes = _laid_out(area, moment.area.height, len(scene.players))
    yield plate(panel, PANEL, GOLD)
    yield from _verdict(moment, verdict, finish, scene.resolution_us)
    if not moment.is_before(opens_us(finish) + _STAGGER_US):
        yield from _timeline(moment, lanes, finish, scene)


@lru_cache(maxsize=8)
def _laid_out(area: Area, unit: float, players: int) -> tuple[Area, Area, list[Area]]:
    """The panel, with the verdict beside the timeline or above it."""
    if area.width > 1.9 * area.height:
        panel = area.within(unit * 1.3, unit * 0.42)
        verdict, _, track = panel.inset(0.06).columns(1, 0.06, 1.75)
        return panel, verdict, _lanes(track, unit, players)
    head = min(unit * 0.42, area.height * 0.54)
    panel = area.within(unit, head + unit * (_TALLEST_LANE * players + 0.06))
    inner = panel.inset(0.05)
    verdict, track = inner.rows(head, inner.height - head)
    return panel, verdict, _lanes(track, unit, players)


def _verdict(moment: Moment, area: Area, finish: Finish, resolution_us: int) -> Drawing:
    call, say = finish.call, moment.say
    yield from winners(area.part(0, 0.27, 1, 0.62), finish.firsts)
    shout, _, margin = area.rows(4.4, 3.8, 1.8)
    if isinstance(call, Won):
        words = say("SNAP POT!") if call.call == "snap-pot" else say("SNAP!")
        yield from moment.pop(headline(shout, words), opens_us(finish))
        if finish.margin_us is not None:
            yield text(margin, times.margin(finish.margin_us, resolution_us, say))
    else:
        yield from moment.pop(headline(shout, say("TIE!")), opens_us(finish))
        yield from captioned(margin.scaled(1, 0.85), "pot", say("Into the pot"), CREAM)


def _lanes(area: Area, unit: float, players: int) -> list[Area]:
    count = max(min(players, int(area.height / (_LOWEST_LANE * unit))), 2)
    tallest = min(_TALLEST_LANE * unit, area.width / 7)
    return area.within(height=count * tallest).grid(1, count)


def _timeline(moment: Moment, lanes: list[Area], finish: Finish, scene: TableScene) -> Drawing:
    """A lane a hand, while they last. The rest share one, and their mats give their times."""
    hands = tuple(sorted(finish.hands, key=lambda hand: hand.counted_us))
    # With room for the hands still to come, the scale seldom has to change under them.
    likely_us = _LIKELY_REACTION_US + max(scene.handicaps_us.values(), default=0)
    span_us = _SPAN_STEP_US * ceil(max([likely_us, *map(_counted_us, hands)]) / _SPAN_STEP_US)
    has_handicaps = any([*scene.handicaps_us.values(), *(hand.handicap_us for hand in hands)])
    scale = _Scale(span_us, has_handicaps, scene.resolution_us, moment.say)
    for index, lane in enumerate(lanes):
        sharing = hands[index:] if index == len(lanes) - 1 else hands[index : index + 1]
        colour = GOLD if index < len(finish.firsts) else CREAM
        yield from _lane(lane, sharing, scale, colour)


@remembered
def _lane(lane: Area, hands: tuple[Slapped, ...], scale: _Scale, colour: Colour) -> Drawing:
    track, figure, extra = _lane_parts(lane, scale.has_handicaps)
    yield slab(track.scaled(1, _GROOVE), INK)
    if len(hands) == 1:
        (hand,) = hands
        yield from _bar(track, hand, scale.span_us)
        words = times.duration(hand.reaction_us or 0, scale.resolution_us, scale.say)
        yield text(figure.scaled(0.96, 1).shaped(TIME_SHAPE), words, colour, "right")
        if hand.handicap_us:
            added = times.handicap(hand.handicap_us)
            yield from captioned(extra.shaped(4.8), "hourglass", added, MIST)
    yield from (_pin(track, hand, scale.span_us) for hand in reversed(hands))


@lru_cache(maxsize=16)
def _lane_parts(lane: Area, has_handicaps: bool) -> list[Area]:
    """The track, the reaction time, and the handicap beside or below it."""
    if not has_handicaps:
        return lane.columns(0.71, 0.29, 0)
    if lane.width > 8 * lane.height or lane.height < 2.6 * SMALLEST_PX:
        return lane.columns(0.44, 0.29, 0.27)
    track, figures = lane.columns(0.68, 0.32)
    return [track, *figures.rows(1.2, 1)]


def _counted_us(hand: Slapped) -> int:
    return (hand.reaction_us or 0) + hand.handicap_us


def _reach(track: Area, time_us: int, span_us: int) -> float:
    """In pixels from the left. Half a pin is kept free at each end."""
    return track.height / 2 + (track.width - track.height) * time_us / span_us


def _bar(track: Area, hand: Slapped, span_us: int) -> Drawing:
    """The reaction in the seat's colour, and then any handicap as a pale stretch."""
    groove = track.scaled(1, _GROOVE)
    if hand.handicap_us:
        yield slab(groove.cut(_reach(track, _counted_us(hand), span_us))[0], MIST)
    yield slab(groove.cut(_reach(track, hand.reaction_us or 0, span_us))[0], colour_of(hand.seat))


def _pin(track: Area, hand: Slapped, span_us: int) -> Decal:
    right = _reach(track, _counted_us(hand), span_us) - track.width / 2
    return emblem(track.at(right, 0, track.height, track.height), hand.seat)
