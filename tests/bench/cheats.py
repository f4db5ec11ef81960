"""Does cheating pay? One cheat plays 2,000 first games against honest bots as quick as itself.

A blind slap lands about 200 ms after the card, as a hand does that need not read it. A cheat that
is not guessing plays honestly. One on big piles guesses when a guess is worth so many cards on
average. Counting the face-up cards alone makes a far weaker cheat, who bleeds cards when few
players are left. These games run on the real `Game` from stamps, with no pins, and stop once the
cheat is out for good.
"""

from concurrent.futures import ProcessPoolExecutor
from heapq import heappop, heappush
from itertools import product
from random import Random

from snapbox.box.assembly import Parts, assemble
from snapbox.box.clock import VirtualClock
from snapbox.box.live_settings import LiveSettings
from snapbox.game.bots import Bots
from snapbox.game.events import Shown, Slap, Tied, Turned, Won
from snapbox.game.rules import MS
from snapbox.store.loading import with_values
from snapbox.store.settings import Settings
from tests.bench.row import Row
from tests.game.snap import SNAP

GAMES = 2_000
CHEAT = 1
CHANCE_OF_A_RANK = 3 / 51
# In cards. Of 1 to 3 in steps of a half, each pays about the best in its preset at 12 seats.
WORTH_A_GUESS = {"pub": 3, "party": 2.5, "little-ones": 2, "index-card": 1.5}
LIMITS = {"pub": 1.25, "party": 2, "little-ones": 2, "index-card": None}
CHEATS = ("hammering", "every card", "big piles", "in the grace")


class Cheat:
    def __init__(self, style, rng):
        self.style, self.rng = style, rng
        self.matched, self.grace_ends_us = set(), 0

    def guesses(self, event, before, dealt):
        """Whether it slaps at this card without reading it. `before` is the table that it saw."""
        matched = SNAP.matches(event.table)
        if self.matched - matched:
            self.grace_ends_us = event.at_us + dealt.rules.grace_us
        self.matched = matched
        if not isinstance(event, Turned):
            return False
        if self.style == "big piles":
            return likely_haul(before, event.seat) >= WORTH_A_GUESS[dealt.preset]
        if self.style == "in the grace":
            return event.at_us + 300 * MS < self.grace_ends_us
        return self.style == "every card"

    def blind_us(self):
        return self.rng.randrange(150 * MS, 250 * MS)


def likely_haul(table, turner):
    """How many cards, on average, a slap at this seat's next card would be for."""
    down, up = table.hand(turner)
    turned = len(up) + 1 if down else 1
    piles = [table.middle, *(hand.up for seat, hand in enumerate(table.hands, 1) if seat != turner)]
    return CHANCE_OF_A_RANK * sum(turned + len(pile) for pile in piles if pile)


def cheats_share(game, heard, style, rng):
    """Of this game's win."""
    standing, bots, cheat, slaps = game.standing, Bots(rng), Cheat(style, rng), []
    table, now_us = standing.table, 0
    game.count_down(now_us)
    while not standing.ended and not standing.is_out(CHEAT):
        # The stamps alone decide, so slaps can wait to be heard until the next card is due.
        times = (game.due_us(), game.awaited_us())
        now_us = max(now_us, min(time for time in times if time is not None))
        due = []
        while slaps and slaps[0].at_us < now_us:
            due.append(slap := heappop(slaps))
            if style == "hammering" and slap.seat == CHEAT:
                heappush(slaps, slap._replace(at_us=slap.at_us + cheat.blind_us()))
        heard.clear()
        game.hear(due, now_us)
        for event in heard:
            for slap in answers(event, table, standing, bots, cheat):
                heappush(slaps, slap)
        table = standing.table
        game.stage(now_us)
        game.shown(now_us)
    winners = standing.ended.winners if standing.ended else ()
    return 1 / len(winners) if CHEAT in winners else 0


def answers(event, before, standing, bots, cheat):
    if isinstance(event, Shown):
        is_blind = cheat.style == "hammering"
    else:
        is_move = isinstance(event, Turned | Won | Tied)
        is_blind = is_move and cheat.guesses(event, before, standing.dealt)
    if is_blind:
        yield Slap(event.at_us + cheat.blind_us(), CHEAT, by_bot=True)
    is_busy = is_blind or cheat.style == "hammering"
    yield from (s for s in bots.react(event, standing) if not (is_busy and s.seat == CHEAT))


def times_fair_share(preset, seats, style, probation=True):
    values = {"preset": preset, "seats": seats, "rules.probation": probation}
    settings = with_values(Settings(), values)
    host = assemble(Parts(VirtualClock(), LiveSettings(settings), (), seed=1)).flow.host
    rng, won = Random(1), 0
    heard = []
    for _ in range(GAMES):
        host.new_party()
        match = host.deal(0, frozenset(), frozenset(range(1, seats + 1)))
        match.game._tell = heard.append
        won += cheats_share(match.game, heard, style, rng)
    return won / GAMES * seats


def measure():
    tables = list(product(LIMITS, (4, 8, 12), CHEATS))
    with ProcessPoolExecutor() as pool:
        unchecked = pool.submit(times_fair_share, "little-ones", 12, "big piles", probation=False)
        shares = pool.map(times_fair_share, *zip(*tables, strict=True))
        for (preset, seats, style), share in zip(tables, shares, strict=True):
            limit = LIMITS[preset]
            yield Row(
                f"cheat's wins over its fair share: {preset}, {seats} seats, {style}",
                share,
                1,
                f"{limit} or less" if limit else "reported",
                limit is None or share <= limit,
            )
    name = "cheat's wins over its fair share: little-ones without probation, 12 seats, big piles"
    yield Row(name, unchecked.result(), 1, "reported", met=True)
