"""Chooses a deck's pictures from a family's own folder, whatever else is lying in it."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from snapbox.errors import SnapboxError
from snapbox.game.cards import RANKS

if TYPE_CHECKING:
    from snapbox.screen.art.darkroom import Print

FEWEST = 2
GLANCED_AT = 100
"""So many of the files that were not drawn are still checked, by their headers alone."""

Refusal = tuple[Path, str]


class Album(NamedTuple):
    pictures: tuple[Path, ...]
    """One for each rank, from the ace up."""
    refused: tuple[Refusal, ...]
    """Each with its reason and cure, as sentences that do not name the file."""


_latest: dict[Path, "Print"] = {}
"""The last album's pixels, so that its folder may go away before a deck is made of it."""


def choose_pictures(folder: Path, rng: Random) -> Album:
    """Up to 13 different pictures: in name order if that is all of them, else drawn by `rng`."""
    files = _picture_files(folder)
    if len(files) > len(RANKS):
        rng.shuffle(files)
    prints, refused = _develop_a_deck(files)
    refused += _glance_at(files[len(prints) + len(refused) :][:GLANCED_AT])
    refused.sort()
    if len(prints) < FEWEST:
        raise _too_few(folder, len(prints), refused)
    _latest.clear()
    _latest.update(prints)
    return Album(tuple(prints), tuple(refused))


def print_of(path: Path) -> "Print | None":
    """A picture's pixels at card size, or None if they cannot be had."""
    from snapbox.screen.art.darkroom import develop

    with suppress(SnapboxError):
        return _latest.get(path) or develop(path)
    return None


def _picture_files(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in entries if _is_picture_file(entry)]
    except OSError as error:
        raise SnapboxError(
            f"The picture folder {str(folder)!r} cannot be opened ({error.strerror})",
            "Name a folder of pictures that you may read, or the deck standard or pictures",
        ) from None
    return [folder / name for name in sorted(names, key=lambda name: (name.casefold(), name))]


def _is_picture_file(entry: os.DirEntry[str]) -> bool:
    from snapbox.screen.art.darkroom import SUFFIXES

    if entry.name.startswith(".") or Path(entry.name).suffix.lower() not in SUFFIXES:
        return False
    with suppress(OSError):  # One looping link must not cost the whole folder.
        return entry.is_file()
    return False


def _develop_a_deck(files: list[Path]) -> tuple[dict[Path, "Print"], list[Refusal]]:
    from snapbox.screen.art.darkroom import develop

    prints: dict[Path, Print] = {}
    refused = []
    for path in files:
        try:
            prints[path] = _unlike_the_rest(develop(path), prints)
        except SnapboxError as error:
            refused.append((path, str(error)))
        if len(prints) == len(RANKS):
            break
    return prints, refused


def _unlike_the_rest(new: "Print", prints: dict[Path, "Print"]) -> "Print":
    """Two ranks with one picture would fine children for slapping what looks like a match."""
    for path, old in prints.items():
        if new.looks_like(old):
            raise SnapboxError(f"It looks the same as {path.name!r}", "Remove one of the two")
    return new


def _glance_at(files: list[Path]) -> list[Refusal]:
    from snapbox.screen.art.darkroom import check_header

    refused = []
    for path in files:
        try:
            check_header(path)
        except SnapboxError as error:
            refused.append((path, str(error)))
    return refused


def _too_few(folder: Path, usable: int, refused: list[Refusal]) -> SnapboxError:
    count = "only one usable picture" if usable else "no usable picture"
    cause = f"The folder {str(folder)!r} has {count}"
    if refused:
        named = [f"{path.name!r}: {_cause_in(reason)}" for path, reason in refused[:3]]
        more = [f"and {len(refused) - 3} more"] if len(refused) > 3 else []
        cause += f" ({'; '.join(named + more)})"
    cure = f"Put {FEWEST} or more different JPEG or PNG pictures in it, not in a sub-folder"
    return SnapboxError(cause, cure)


def _cause_in(reason: str) -> str:
    cause = reason.rpartition(". ")[0]
    return cause[0].lower() + cause[1:]
