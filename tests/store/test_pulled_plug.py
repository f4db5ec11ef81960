"""One long evening of games, in which the box is killed 200 times and goes on each time."""

import mmap
import os
import signal
import time
from itertools import accumulate
from random import Random

import pytest

from snapbox.game.events import Turned
from snapbox.store import archive
from snapbox.store.saving import Games, read_game, store_fault
from tests.store.played import played

KILLS = 200


def play_on(folder, events, first, progress, playing):
    games = Games(folder)
    if offer := games.unfinished():
        games.resume(offer.id)
    os.write(playing, b"!")
    for index in range(first, len(events)):
        if isinstance(events[index], Turned):
            games.flush()  # in place of the second or so between cards
        progress[0] = index + 1
        games.record(events[index])
    games.flush()


def play_until_killed(folder, events, first, after_s):
    """How many events had happened by then."""
    progress = memoryview(mmap.mmap(-1, 8)).cast("Q")
    progress[0] = first
    heard, playing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play_on(folder, events, first, progress, playing)
            signal.pause()
        finally:
            os._exit(1)
    os.close(playing)
    os.read(heard, 1)
    os.close(heard)
    time.sleep(after_s)
    os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return progress[0]


def is_mid_commit(folder):
    journal = folder / "games.db-journal"
    return journal.exists() and any(journal.read_bytes()[:8])


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_a_box_killed_at_any_moment_goes_on_at_most_one_turn_back(folder):
    evening = [played(seed % 12) for seed in range(120)]
    events = [event for game in evening for event in game]
    starts = [0, *accumulate(map(len, evening))]
    rng, saved, mid_commit = Random(0), 0, 0
    for _ in range(KILLS):
        happened = play_until_killed(folder, events, saved, after_s=rng.uniform(0, 0.015))
        mid_commit += is_mid_commit(folder)
        games = Games(folder)
        offer = games.unfinished()
        assert games.notice is None
        count = len(list(archive.entries(folder)))
        saved = starts[count - 1] + len(offer.events) if offer else starts[count]
        assert offer is None or offer.events == tuple(events[starts[count - 1] : saved])
        assert saved <= happened
        assert sum(isinstance(event, Turned) for event in events[saved:happened]) <= 1
    assert mid_commit > 0
    assert store_fault(folder) is None
    assert [read_game(folder, n).events for n in range(1, count)] == evening[: count - 1]
