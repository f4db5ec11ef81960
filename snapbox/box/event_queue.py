"""The one queue through which a game's events reach whoever listens, and `--events`.

The loop empties it after it has lit the lamps. A listener must return at once, so the two that
write (the store, and the stream here) each hand over to a thread.
"""

import json
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from snapbox.errors import SnapboxError
from snapbox.game import events
from snapbox.game.events import Event, Listener

log = logging.getLogger(__name__)

STREAM_VERSION = 1
MOST_WAITING = 2_000
"""Lines kept for a reader that is absent or stalls. Beyond that the oldest go."""
_PARTING_SECONDS = 1


class EventQueue:
    def __init__(self, listeners: Sequence[Listener]) -> None:
        self._listeners = listeners
        self._waiting = deque[Event]()
        self._reported: set[int] = set()

    def put(self, event: Event) -> None:
        if self._listeners:  # a simulation has none, and never delivers
            self._waiting.append(event)

    def deliver(self) -> None:
        while self._waiting:
            event = self._waiting.popleft()
            for index, listener in enumerate(self._listeners):
                try:
                    listener(event)
                except Exception as error:
                    if index not in self._reported:
                        self._reported.add(index)
                        log.error("A listener failed, and play goes on without it: %r", error)


class Announcer:
    """Puts events in their public form, which docs/events.md lists. Keys may only be added."""

    def __init__(self) -> None:
        self._is_over = False

    def __call__(self, event: Event) -> dict[str, object] | None:
        """None for a hand that lands after the end, so that `end` is a game's last word."""
        if self._is_over and isinstance(event, events.Slapped):
            return None
        self._is_over = isinstance(event, events.Ended)
        name, values = _described(event)
        if isinstance(event, events.Dealt | events.Move):
            values["held"] = [hand.size for hand in event.table.hands]
        return {"event": name, "us": event.at_us, **values}


def _described(event: Event) -> tuple[str, dict[str, object]]:  # noqa: C901
    match event:
        case events.Dealt():
            return "deal", {
                "version": STREAM_VERSION,
                "game": event.rules.game,
                "preset": event.preset,
                "deck": event.deck.name,
                "seats": sorted(event.players),
                "bots": sorted(event.bots),
                "names": {
                    str(seat): name for seat, name in event.names.items() if seat in event.players
                },
                "resumed": False,
            }
        case events.Resumed(dealt=dealt):
            held = [hand.size for hand in dealt.table.hands]
            return "deal", _described(dealt)[1] | {"resumed": True, "held": held}
        case events.Shown():
            return "go", {}
        case events.Paused():
            return "pause", {"reason": event.reason}
        case events.Joined():
            return "join", {"seat": event.seat}
        case events.Invited():
            return "invite", {"seat": event.seat}
        case events.Pulled():
            return "pull", {"seat": event.seat, "by_box": event.by_box}
        case events.Collected():
            return "collect", {"seat": event.seat}
        case events.TakenBack():
            return "take-back", {"call_us": event.call_us}
        case events.Redealt():
            return "redeal", {}
        case events.Turned():
            return "turn", {"seat": event.seat, "card": str(event.card)}
        case events.Slapped():
            timing = {"reaction_us": event.reaction_us, "handicap_us": event.handicap_us}
            return "slap", {"seat": event.seat, "verdict": event.verdict, **timing}
        case events.Won():
            return event.call, {"seat": event.seat}
        case events.Tied():
            return "tie", {"seats": list(event.seats)}
        case events.Fined():
            return "mistake", {"seat": event.seat, "to": event.payee, "cards": event.cards}
        case events.Ended():
            return "end", {"winners": list(event.winners), "reason": event.reason}


class EventStream:
    """Writes events as JSON Lines to a file, a named pipe, or standard output for `-`."""

    def __init__(self, target: str) -> None:
        self._target = target
        self._announce = Announcer()
        self._lines = deque[bytes]()
        self._lost = 0
        self._is_closing = False
        self._changed = threading.Condition()
        try:
            self._is_pipe = target != "-" and Path(target).is_fifo()
            self._descriptor = None if self._is_pipe else self._open()  # a pipe's open would wait
        except OSError as error:
            raise SnapboxError(
                f"Events cannot be written to {target!r} ({error.strerror})",
                "Name a file or a named pipe that you may write, or - for standard output",
            ) from None
        # A daemon, so that a reader which has stalled cannot keep the box from stopping.
        self._thread = threading.Thread(target=self._run, name="events", daemon=True)
        self._thread.start()

    def tell(self, event: Event) -> None:
        if (values := self._announce(event)) is None:
            return
        with self._changed:
            if values["event"] == "deal" and self._descriptor is None:
                self._lines, self._lost = deque(), 0  # a reader that comes late starts at a deal
            if len(self._lines) >= MOST_WAITING:
                self._lines.popleft()
                self._lost += 1
            self._lines.append(_line(values))
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        if self._descriptor is not None:
            self._thread.join(_PARTING_SECONDS)

    def _open(self) -> int:
        if self._target == "-":
            return os.dup(sys.stdout.fileno() if sys.stdout else -1)
        return os.open(self._target, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666)

    def _run(self) -> None:
        try:
            while self._is_pipe and not self._is_closing:
                self._descriptor = os.open(self._target, os.O_WRONLY)
                with suppress(BrokenPipeError):  # its reader has gone, and another may come
                    self._write_all()
            if not self._is_pipe:
                self._write_all()
        except OSError as error:
            log.warning("No more events go to %r (%s). Play goes on.", self._target, error.strerror)

    def _write_all(self) -> None:
        assert self._descriptor is not None
        try:
            while line := self._next_line():
                rest = line
                while rest:
                    rest = rest[os.write(self._descriptor, rest) :]
        except BrokenPipeError:
            with self._changed:
                self._lines.appendleft(line)  # for the next reader: it may be a deal
            raise
        finally:
            descriptor, self._descriptor = self._descriptor, None
            os.close(descriptor)

    def _next_line(self) -> bytes:
        """Empty once there will be no more."""
        with self._changed:
            self._changed.wait_for(lambda: self._lines or self._is_closing)
            if lost := self._lost:
                self._lost = 0
                return _line(
                    {"event": "lost", "us": json.loads(self._lines[0])["us"], "count": lost}
                )
            return self._lines.popleft() if self._lines else b""


def _line(values: dict[str, object]) -> bytes:
    return json.dumps(values).encode() + b"\n"
