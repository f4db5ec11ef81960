"""`snapbox play`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from snapbox.cli import flags
from snapbox.cli.launch import Launch
from snapbox.errors import SnapboxError
from snapbox.game.rules import MAX_SEATS, MIN_SEATS

if TYPE_CHECKING:
    from snapbox.box.loop import Box
    from snapbox.box.modes.mode import Mode


@click.command()
@click.option(
    "--players",
    type=click.IntRange(0, MAX_SEATS),
    metavar="N",
    help="Start at once, with people in seats 1 to N.",
)
@click.option("--bots", type=click.IntRange(0, MAX_SEATS), metavar="M", help="Add M bots.")
@flags.preset
@click.option("--deck", metavar="DECK", help="standard, pictures, or a folder of your pictures.")
@flags.language
@flags.fullscreen
@flags.input_
@flags.port
@flags.config
@flags.seed
@click.option("--kiosk", is_flag=True, help="Run as an appliance: no quitting, faults on screen.")
def play(
    players: int | None,
    bots: int | None,
    preset: str | None,
    deck: str | None,
    language: str | None,
    fullscreen: bool | None,
    input_name: str | None,
    port: str | None,
    config: Path | None,
    seed: int | None,
    kiosk: bool,
) -> None:
    """Play Snap."""
    if players is not None:
        bots = int(players == 1) if bots is None else bots
        _check_table(players + bots)
    settings = {
        "bots": bots if players is None else None,
        "preset": preset,
        "input": input_name,
        "pico.port": port,
        "screen.deck": deck,
        "screen.language": language,
        "screen.fullscreen": fullscreen,
    }

    def first_mode(box: "Box") -> "Mode":
        if players is None:
            return box.flow.first(box.clock.now())
        return _start_at_once(box, players, bots or 0)

    Launch(first_mode, config, flags.given(settings), seed, kiosk).run()


def _check_table(size: int) -> None:
    if not MIN_SEATS <= size <= MAX_SEATS:
        raise SnapboxError(
            f"--players and --bots add up to {size}", f"Make that {MIN_SEATS} to {MAX_SEATS}"
        )


def _start_at_once(box: "Box", players: int, bots: int) -> "Mode":
    preferences, flow = box.flow.preferences, box.flow
    seats = preferences.settings.seats
    if players > seats:
        raise SnapboxError(
            f"--players is {players}, but the box has {seats} seats",
            "Ask for fewer, or raise `seats` in the settings",
        )
    playing = players + bots
    preferences.seat_table(playing if preferences.look.is_loose else max(seats, playing), bots)
    people = frozenset(range(1, players + 1))
    return flow.play(box.clock.now(), people, flow.host.free_seats(bots, people))
