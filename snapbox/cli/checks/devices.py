"""Checks of the GPIO pins, the Pico board, the display and the sound.

A running kiosk has them all, so none is opened then.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from snapbox import pinout
from snapbox.box.clock import RealClock
from snapbox.box.inputs import board_wiring, pin_map
from snapbox.box.systemd import SHOWING
from snapbox.buttons import chip
from snapbox.buttons.pico.button_board import find_board
from snapbox.buttons.pico.ports import pico_ports
from snapbox.cli.checks import system
from snapbox.cli.checks.subject import Finding, Subject, fault, note, ok
from snapbox.pinout import TABLE_BUTTON
from snapbox.screen.probe import display_fault
from snapbox.screen.sound.speaker import sound_fault
from snapbox.store import places
from snapbox.store.settings import Settings

# A Pi 5's ttyAMA10 has a socket of its own, away from the header.
_HEADER_PORT = re.compile(r"\b(serial0|ttyS0|ttyAMA0)\b")
_I2C_PINS = (2, 3)


def pins(subject: Subject) -> Iterator[Finding]:
    if subject.settings is None or subject.input != "gpio":
        yield _not_checked(subject)
        return
    uses = _uses(subject.settings)
    faults = list(_clashes(uses))
    yield from faults
    path = chip.find_chip()
    busy = list(_busy(path, uses))
    yield from busy
    if not faults and not busy:
        yield ok(f"All {len(uses)} pins on {path} are free for the game.")


def board(subject: Subject) -> Iterator[Finding]:
    if subject.settings is None or subject.input != "pico":
        yield _not_checked(subject)
        return
    named = subject.settings.pico.port
    ports = [named] if named else pico_ports()
    if not ports:
        yield fault(
            "No Pico is plugged in", "Plug it in with a data cable, and run `snapbox flash`"
        )
    for port in ports:
        yield _shake_hands(port, subject.settings)


def _not_checked(subject: Subject) -> Finding:
    if subject.settings is None:
        return note("Not checked until the settings are mended.")
    return note(f"Not checked: the input is {subject.input}.")


def _uses(settings: Settings) -> dict[int, str]:
    buttons, lamps = pin_map(settings)
    uses = {pin: f"seat {seat}'s lamp" for seat, pin in lamps.items()}
    for button, pin in buttons.items():
        uses[pin] = "the table's button" if button == TABLE_BUTTON else f"seat {button}'s button"
    return uses


def _clashes(uses: Mapping[int, str]) -> Iterator[Finding]:
    """The kernel does not call such pins busy, and a press would short one that is driven."""
    for name, held in _ports_that_are_on():
        if shared := [pin for pin in held if pin in uses]:
            cure = "Run `sudo systemd/install.sh --boot pins` and reboot, or choose other pins"
            yield fault(f"{name} is on {_named(shared, uses)}", cure)


def _ports_that_are_on() -> Iterator[tuple[str, Iterable[int]]]:
    consoles = re.findall(r"\bconsole=(\S+)", system.text("proc/cmdline"))
    if any(map(_HEADER_PORT.match, consoles)):
        yield "A serial console", pinout.PI_SERIAL_CONSOLE
    elif any(_HEADER_PORT.match(link.resolve().name) for link in system.files("dev/serial0")):
        yield "The serial port", pinout.PI_SERIAL_CONSOLE
    if system.files("dev/spidev0.*"):
        yield "SPI", pinout.PI_SPI
    if system.files("sys/bus/i2c/devices/i2c-1"):
        yield "I2C", _I2C_PINS


def _busy(path: str, uses: Mapping[int, str]) -> Iterator[Finding]:
    busy = chip.busy_pins(path, sorted(uses))
    for user in dict.fromkeys(busy.values()):
        if user != "snapbox" or not places.kiosk_is_running():
            held = _named((pin for pin in busy if busy[pin] == user), uses)
            cure = "Stop that program or turn off that driver, or choose other pins in the settings"
            yield fault(f"{user!r} has {held}", cure)


def _named(numbers: Iterable[int], uses: Mapping[int, str]) -> str:
    return ", ".join(f"GPIO{pin} ({uses[pin]})" for pin in numbers)


def _shake_hands(port: str, settings: Settings) -> Finding:
    if places.kiosk_is_running() and Path(port).exists():
        return note(f"{port} is left to the kiosk, whose service screen shows its health.")
    wiring = board_wiring(settings)
    wiring["port"] = port
    found = find_board(RealClock().now, **wiring)
    assert found, "a named port answers or raises"
    try:
        return ok("; ".join(f"{name} {value}" for name, value in found.health().items()) + ".")
    finally:
        found.close()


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
