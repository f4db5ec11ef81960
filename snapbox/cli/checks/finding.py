"""What a check finds."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from snapbox.cli.checks.subject import Subject
from snapbox.errors import SnapboxError


class Finding(NamedTuple):
    state: Literal["ok", "note", "FAULT"]
    text: str


Check = Callable[[Subject], Iterator[Finding]]


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    """Worth knowing, or not checked. It does not count as a fault."""
    return Finding("note", text)


def fault(cause: str, cure: str) -> Finding:
    return Finding("FAULT", str(SnapboxError(cause, cure)))
