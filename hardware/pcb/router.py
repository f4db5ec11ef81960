"""Finds the tracks for any floorplan, on a grid with two layers.

Every net takes its cheapest way, even over another's. Then the places that were fought over cost
more, and the nets that fought try again, until none shares a place. This is negotiated congestion,
after McMurchie and Ebeling's PathFinder. The grid's pitch keeps the tracks apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import ceil, dist, floor, hypot
from typing import NamedTuple

from hardware.circuit.components import Pad
from hardware.circuit.netlist import GROUND, SUPPLIES
from hardware.pcb.floorplan import GRID, HEADER, HOLES, SCREW_HEAD, SIZE, Floorplan, Point
from hardware.rounding import tidy
from snapbox.errors import SnapboxError

TOP, BOTTOM = 0, 1
SIGNAL_WIDTH, SUPPLY_WIDTH, VIA_WIDTH, VIA_DRILL = 0.3, 0.4, 0.8, 0.4
_TRACK_ROOM, _VIA_ROOM, _EDGE_ROOM = 0.41, 0.7, 1.2  # from a pad or the edge to their middles
_CHAMFER = 0.25
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
# Long tracks run across on top and up and down beneath, so that they seldom block each other.
_WITH_THE_GRAIN, _ACROSS_THE_GRAIN, _BEND, _VIA = 10, 16, 14, 120
_HASTE = 14  # a guess of more than a step's least cost is quicker, and nearly as good
_TOLL = 30  # on a place that another net has, and it rises with each round
_ROUNDS, _STITCH_PITCH = 60, 7
_NOBODY = ""

Node = tuple[int, int, int]
"""Steps right of and below the header's middle, and a layer."""


class Track(NamedTuple):
    net: str
    layer: int
    width: float
    start: Point
    end: Point


class Copper(NamedTuple):
    tracks: list[Track]
    vias: list[tuple[str, Point]]


@dataclass
class _Tree:
    """One net's copper."""

    links: dict[Node, set[Node]] = field(default_factory=lambda: defaultdict(set))
    ends: set[Node] = field(default_factory=set)
    vias: set[Node] = field(default_factory=set)

    def add(self, path: list[Node]) -> None:
        self.ends |= {path[0], path[-1]}
        for here, there in pairwise(path):
            if here[2] == there[2]:
                self.links[here].add(there)
                self.links[there].add(here)
            else:
                self.vias.add((here[0], here[1], TOP))
                self.ends |= {here, there}

    def room(self) -> set[Node]:
        return {*self.links, *(node for via in self.vias for node in _round_a_via(via))}


def route(plan: Floorplan) -> Copper:
    maze = _Maze(plan)
    trees = maze.negotiate()
    maze.stitch(trees[GROUND])
    return Copper(
        [track for net, tree in trees.items() for track in _tracks(net, tree)],
        [(net, _point(via)) for net, tree in trees.items() for via in sorted(tree.vias)],
    )


class _Maze:
    def __init__(self, plan: Floorplan) -> None:
        self._owner: dict[Node, str] = {}  # of the places near a pad
        self._no_vias: set[tuple[int, int]] = set()
        self._pads: dict[str, list[list[Node]]] = defaultdict(list)
        self._users: Counter[Node] = Counter()
        self._fights: Counter[Node] = Counter()
        inside = SIZE - 2 * _EDGE_ROOM
        self._board = set(_near(Pad(SIZE / 2, SIZE / 2, inside, inside), 0.001))
        for x, y in HOLES:
            self._fence(Pad(x, y, SCREW_HEAD, SCREW_HEAD, drill=1), _NOBODY)
        for words, x, y, height, _ in plan.legends:  # a via would spoil a letter
            self._no_vias.update(_near(Pad(x, y, len(words) * height, height), _VIA_ROOM))
        for x, y in (corner for outline in plan.emblems for corner in outline):
            self._no_vias.update(_near(Pad(x, y, 1, 1), _VIA_ROOM))
        for placed in plan.parts.values():
            for index, (pad, net) in enumerate(placed.pads()):
                self._fence(pad, net or _NOBODY, square=index == 0)
                if net:
                    self._pads[net].append([(*_step(pad), layer) for layer in _layers(pad)])

    def _fence(self, pad: Pad, net: str, square: bool = False) -> None:
        shape = pad._replace(drill=0) if square else pad
        self._no_vias.update(_near(shape, _VIA_ROOM))
        for x, y in _near(shape, _TRACK_ROOM):
            for layer in _layers(pad):
                if self._owner.setdefault((x, y, layer), net) != net:
                    self._owner[x, y, layer] = _NOBODY

    def negotiate(self) -> dict[str, _Tree]:
        trees: dict[str, _Tree] = {}
        waiting = sorted(self._pads, key=self._span)
        for attempt in range(1, _ROUNDS + 1):
            for net in waiting:
                self._users.subtract(trees[net].room() if net in trees else ())
                trees[net] = self._grow(net, toll=_TOLL * attempt)
                self._users.update(trees[net].room())
            shared = {node for node, users in self._users.items() if users > 1}
            if not shared:
                return trees
            self._fights.update(dict.fromkeys(shared, _TOLL * attempt // 2))
            waiting = [net for net, tree in trees.items() if tree.room() & shared]
        raise _no_way(waiting[0])

    def stitch(self, ground: _Tree) -> None:
        """Vias along the ground's tracks, which join the copper poured on the two sides."""
        own = ground.room()
        for x, y, _ in sorted(ground.links):
            via = (x, y, TOP)
            clear = all(node in own or not self._users[node] for node in _round_a_via(via))
            alone = all(dist(via, other) >= _STITCH_PITCH for other in ground.vias)
            if clear and alone and (x, y) not in self._no_vias:
                ground.vias.add(via)
                ground.ends |= {via, (x, y, BOTTOM)}

    def _span(self, net: str) -> float:
        first, *others = (pad[0] for pad in self._pads[net])
        return sum(dist(first, other) for other in others)

    def _grow(self, net: str, toll: int) -> _Tree:
        """Join the pad that is nearest to those joined already, and so on."""
        first, *apart = self._pads[net]
        tree, reached = _Tree(), set(first)
        gaps = [dist(first[0], pad[0]) for pad in apart]
        while apart:
            nearest = gaps.index(min(gaps))
            pad, _ = apart.pop(nearest), gaps.pop(nearest)
            path = self._cheapest(net, reached, pad, toll, tree.vias)
            tree.add(path)
            reached.update(path, pad)
            gaps = [min(gap, dist(pad[0], far[0])) for gap, far in zip(gaps, apart, strict=True)]
        return tree

    def _cheapest(
        self, net: str, starts: set[Node], goal: list[Node], toll: int, vias: set[Node]
    ) -> list[Node]:
        """A* search."""
        goal_x, goal_y, _ = goal[0]

        def guess(node: Node) -> int:
            return _HASTE * (abs(node[0] - goal_x) + abs(node[1] - goal_y))

        costs, before = dict.fromkeys(starts, 0), {node: node for node in starts}
        queue = [(guess(node), 0, node) for node in starts]
        heapify(queue)
        beside_vias = {(x + a, y + b) for x, y, _ in vias for a, b in _WAYS}
        while queue:
            _, saving, node = heappop(queue)
            if node in goal:
                path = [node]
                while before[path[-1]] != path[-1]:
                    path.append(before[path[-1]])
                return path
            if -saving > costs[node]:
                continue
            for there, price in self._moves(node, before[node], toll, node[:2] not in beside_vias):
                cost = costs[node] + price
                if self._owner.get(there, net) == net and cost < costs.get(there, cost + 1):
                    costs[there], before[there] = cost, node
                    heappush(queue, (cost + guess(there), -cost, there))
        raise _no_way(net)

    def _moves(self, node: Node, came: Node, toll: int, drill: bool) -> Iterator[tuple[Node, int]]:
        x, y, layer = node
        heading = (x - came[0], y - came[1])
        users, fights = self._users.get, self._fights.get
        for way in _WAYS:
            if (spot := (x + way[0], y + way[1])) in self._board:
                there = (*spot, layer)
                price = _WITH_THE_GRAIN if way[layer] else _ACROSS_THE_GRAIN
                price += _BEND * (heading not in (way, (0, 0)))
                yield there, price + toll * users(there, 0) + fights(there, 0)
        if drill and (x, y) not in self._no_vias:
            crowd = sum(toll * users(near, 0) + fights(near, 0) for near in _round_a_via(node))
            yield (x, y, 1 - layer), _VIA + crowd


def _no_way(net: str) -> SnapboxError:
    return SnapboxError(
        f"There is no room on the board for the track {net!r}",
        "Keep the pins in the settings nearer to their default order",
    )


def _layers(pad: Pad) -> tuple[int, ...]:
    return (TOP, BOTTOM) if pad.drill else (TOP,)


def _round_a_via(via: Node) -> list[Node]:
    return [(via[0] + a, via[1] + b, layer) for a, b in ((0, 0), *_WAYS) for layer in (TOP, BOTTOM)]


def _step(pad: Pad) -> tuple[int, int]:
    return round(tidy((pad.x - HEADER[0]) / GRID)), round(tidy((pad.y - HEADER[1]) / GRID))


def _point(node: Node) -> Point:
    return tidy(HEADER[0] + GRID * node[0]), tidy(HEADER[1] + GRID * node[1])


def _near(pad: Pad, room: float) -> Iterator[tuple[int, int]]:
    """The grid's points within `room` of a pad, which is round if it is drilled."""
    x, y = pad.x - HEADER[0], pad.y - HEADER[1]

    def steps(middle: float, size: float) -> range:
        reach = size / 2 + room
        return range(floor((middle - reach) / GRID), ceil((middle + reach) / GRID) + 1)

    for column in steps(x, pad.width):
        for row in steps(y, pad.height):
            across, down = abs(column * GRID - x), abs(row * GRID - y)
            if pad.drill:
                gap = hypot(across, down) - pad.width / 2
            else:
                gap = hypot(max(0, across - pad.width / 2), max(0, down - pad.height / 2))
            if round(gap, 6) < room:
                yield column, row


def _tracks(net: str, tree: _Tree) -> Iterator[Track]:
    """Straight runs, with their corners cut."""
    width = SUPPLY_WIDTH if net in SUPPLIES else SIGNAL_WIDTH

    def passing(node: Node) -> bool:
        return len(tree.links[node]) == 2 and node not in tree.ends

    def straight(node: Node) -> bool:
        return passing(node) and dist(*tree.links[node]) == 2

    def cut_corner(node: Node) -> bool:
        """Not beside a pad, where KiCad would take the stub that is left for a loose end."""
        return passing(node) and not tree.links[node] & tree.ends

    def stop(node: Node, towards: Node) -> Point:
        (x, y), cut = _point(node), _CHAMFER * cut_corner(node) / dist(node, towards)
        return tidy(x + cut * (towards[0] - node[0])), tidy(y + cut * (towards[1] - node[1]))

    for start in sorted(node for node in tree.links if not straight(node)):
        x, y, layer = start
        if cut_corner(start):
            one, other = sorted(tree.links[start])
            yield Track(net, layer, width, stop(start, one), stop(start, other))
        for end in sorted(node for node in tree.links[start] if node > start):
            across, down = end[0] - x, end[1] - y
            while straight(end):
                end = (end[0] + across, end[1] + down, layer)
            yield Track(net, layer, width, stop(start, end), stop(end, start))
