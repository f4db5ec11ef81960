"""`snapbox doctor`: check the box, and give the cure for each fault."""

from collections.abc import Iterator
from pathlib import Path

import click

from snapbox.cli import flags
from snapbox.cli.checks import computer, devices
from snapbox.cli.checks.subject import Check, Finding, Subject, fault, find_subject
from snapbox.errors import SnapboxError

_CHECKS: dict[str, Check] = {
    "computer": computer.model,
    "kiosk": computer.kiosk,
    "settings": computer.settings,
    "groups": computer.groups,
    "pins": devices.pins,
    "board": devices.board,
    "display": devices.display,
    "sound": devices.sound,
    "disk": computer.disk,
    "power": computer.power,
}
_COLOURS = {"ok": "green", "note": None, "FAULT": "red"}


@click.command()
@flags.config
def doctor(config: Path | None) -> None:
    """Check the settings and the hardware, and say how to mend each fault."""
    subject, faults = find_subject(config), 0
    for topic, check in _CHECKS.items():
        for state, text in _findings(check, subject):
            click.echo(f"{click.style(f'{state:<5}', _COLOURS[state])}  {topic:<8}  {text}")
            faults += state == "FAULT"
    click.echo(f"\n{faults or 'No'} fault{'s' * (faults != 1)} found.")
    click.get_current_context().exit(1 if faults else 0)


def _findings(check: Check, subject: Subject) -> Iterator[Finding]:
    """Whatever stops one check, the others still run."""
    try:
        yield from check(subject)
    except SnapboxError as error:
        yield Finding("FAULT", str(error))
    except OSError as error:
        yield fault(f"This could not be checked: {error}", "Try `sudo snapbox doctor`")
