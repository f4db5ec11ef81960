"""Puts the firmware on a Pico, by way of mpremote."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from snapbox.buttons.pico import ports
from snapbox.buttons.pico.button_board import find_board
from snapbox.errors import SnapboxError

_GET_MICROPYTHON = (
    "hold its BOOTSEL button while you plug it in, copy the .uf2 file from "
    "https://micropython.org/download/RPI_PICO/ onto the RPI-RP2 drive that appears, "
    "and run `snapbox flash` again"
)
_REFUSALS = {
    "chip": ("The board is a {}", "Use a Pico or Pico W: the firmware is for the RP2040"),
    "old": ("MicroPython {} is too old", f"To update the Pico, {_GET_MICROPYTHON}"),
    "unwritable": ("The Pico cannot store the firmware ({})", "Delete some of its files"),
}
_COPY_TIMEOUT_S = 30
_RESTART_TIMEOUT_S = 10


def firmware_folder() -> Path:
    """A wheel carries it inside this package. A checkout has it at the top."""
    here = Path(__file__).parent
    return here / "firmware" if (here / "firmware").is_dir() else here.parents[2] / "firmware"


def only_pico() -> str:
    found = ports.pico_ports()
    if not found:
        raise SnapboxError(
            "No Pico with MicroPython is plugged in",
            f"Use a cable that carries data. If the Pico is new, {_GET_MICROPYTHON}",
        )
    if len(found) > 1:
        raise SnapboxError(f"There are Picos on {' and '.join(found)}", "Choose one with --port")
    return found[0]


def install(port: str) -> str:
    """Copy the firmware and restart the Pico. Gives the new name of any other main.py."""
    ports.abandon(
        ports.open_port(port)
    )  # mpremote would not say why it cannot, or spare a stranger
    report = re.search(r"^snapbox: (\w+) ([ -~]*)", _run_on(port, installer_script()), re.MULTILINE)
    if report is None:
        raise SnapboxError(
            f"MicroPython does not answer on {port}",
            f"Plug the Pico in again. If that does not help, {_GET_MICROPYTHON}",
        )
    outcome, detail = report.groups()
    if outcome in _REFUSALS:
        cause, cure = _REFUSALS[outcome]
        raise SnapboxError(cause.format(detail), cure)
    return detail


def installer_script() -> str:
    folder = firmware_folder()
    paths = [*sorted(folder.glob("snapboard/*.py")), folder / "main.py"]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    installer = (folder / "installer.py").read_text(encoding="utf-8")
    return f"{installer}\nprint('snapbox:', install({files!r}))\n"


def version_after_restart(port: str) -> str:
    """What the board says of itself once it is back. With no port, it may have any name."""
    deadline = time.monotonic() + _RESTART_TIMEOUT_S
    cause = "No button board answers"
    while time.monotonic() < deadline:
        try:
            if board := find_board(_now, port=port, buttons=(), lamps=()):
                version = board.health()["version"]
                board.close()
                return version
        except SnapboxError as error:
            cause = error.cause
        time.sleep(0.25)
    raise SnapboxError(
        f"The firmware was copied, but has not been heard from. {cause}",
        "Plug the Pico in again and run `snapbox doctor`",
    )


def _now() -> int:
    return time.monotonic_ns() // 1_000


def _run_on(port: str, script: str) -> str:
    """The command line is mpremote's stable interface, and can be timed out."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "install.py")
        path.write_text(script, encoding="utf-8")
        command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}"]
        try:
            done = subprocess.run(
                [*command, "run", str(path), "+", "reset"],
                capture_output=True,
                timeout=_COPY_TIMEOUT_S,
            )
        except subprocess.TimeoutExpired:
            return ""
    return done.stdout.decode(errors="replace")
