"""`snapbox replay`."""

from pathlib import Path

import click

from snapbox.box.modes.replay import Replay
from snapbox.cli import flags
from snapbox.cli.launch import Launch
from snapbox.store.games import read_game
from snapbox.store.places import games_folder


@click.command()
@click.argument("game_id", metavar="ID", type=click.IntRange(0, 2**62))
@flags.language
@flags.fullscreen
@flags.config
def replay(
    game_id: int, language: str | None, fullscreen: bool | None, config: Path | None
) -> None:
    """Play a saved game back on the screen. `snapbox history` lists the ids."""
    saved = read_game(games_folder(), game_id)
    settings = {"input": "keyboard", "screen.language": language, "screen.fullscreen": fullscreen}
    Launch(lambda box: Replay(box.clock.now(), saved.events), config, flags.given(settings)).run()
