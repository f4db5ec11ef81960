"""Checks of the display and the sound. A running kiosk has both, so they are not opened then."""

from collections.abc import Iterator

from snapbox.box.supervisor import SHOWING
from snapbox.cli.checks import system
from snapbox.cli.checks.finding import Finding, fault, note, ok
from snapbox.cli.checks.subject import Subject
from snapbox.screen.probe import display_fault
from snapbox.screen.sound.speaker import sound_fault
from snapbox.store import places


def display(_: Subject) -> Iterator[Finding]:
    if places.kiosk_is_running():
        yield _kiosk_display()
    elif error := display_fault():
        raise error
    else:
        yield ok("There is one to play on.")


def sound(_: Subject) -> Iterator[Finding]:
    if places.kiosk_is_running():
        yield _kiosk_sound()
    elif error := sound_fault():
        raise error
    else:
        yield ok("The system's output opens.")


def _kiosk_display() -> Finding:
    status = system.unit_property("StatusText")
    if not status:
        return note("The kiosk is starting.")
    if status == SHOWING:
        return ok("The kiosk has the game on it.")
    return fault(
        f"The kiosk shows no game: {status.rstrip('.')}",
        "It starts by itself once the screen is on and any other fault here is mended",
    )


def _kiosk_sound() -> Finding:
    if system.files("dev/snd/pcm*p"):
        return ok("There is a sound card. The kiosk's service screen can test it.")
    return fault("There is no sound card", "Use a TV with speakers, or plug in a USB speaker")
