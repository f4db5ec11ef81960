"""Checks of the kiosk and the settings."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from snapbox.cli.checks import system
from snapbox.cli.checks.finding import Finding, fault, note, ok
from snapbox.cli.checks.subject import Subject
from snapbox.store import places
from snapbox.store.loading import load_settings
from snapbox.store.settings import BUILT_IN_DECKS

_HIDDEN_FROM_KIOSK = ("/home", "/root", "/tmp")


def kiosk(_: Subject) -> Iterator[Finding]:
    state = system.unit_property("UnitFileState")
    if places.kiosk_is_running():
        yield ok(
            "It is running. To free the buttons and the screen: `sudo systemctl stop snapbox`."
        )
    elif state:
        yield note("It is stopped. To start it: `sudo systemctl start snapbox`.")
    else:
        yield note("None is installed.")
    if state == "disabled":
        yield note("It does not start at boot. To mend that: `sudo systemctl enable snapbox`.")
    if (restarts := system.unit_property("NRestarts")) not in ("", "0"):
        yield note(f"Restarts after a failure: {restarts}. `journalctl -u snapbox` says why.")


def settings(subject: Subject) -> Iterator[Finding]:
    in_force = subject.settings or load_settings(subject.file)
    source = subject.file or "The defaults"
    yield ok(f"{source}: {in_force.seats} seats, {in_force.preset}, input {subject.input}.")
    if (deck := in_force.screen.deck) and deck not in BUILT_IN_DECKS:
        yield _pictures(Path(deck), for_kiosk=subject.is_kiosk)


def _pictures(folder: Path, *, for_kiosk: bool) -> Finding:
    from snapbox.screen.art.photos import choose_pictures

    if for_kiosk and any(map(folder.is_relative_to, _HIDDEN_FROM_KIOSK)):
        place = places.KIOSK_SETTINGS.with_name("pictures")
        return fault(f"The kiosk cannot see {folder}", f"Move it to {place} and name that as deck")
    album = choose_pictures(folder, Random(0))
    return ok(f"{folder} makes a deck of {len(album.pictures)} pictures.")
