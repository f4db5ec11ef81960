"""Opens the real buttons, deck, sound and store, and puts a box together from them."""

import logging
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from snapbox.box.assembly import Parts, assemble
from snapbox.box.clock import RealClock
from snapbox.box.inputs import Inputs
from snapbox.box.live_settings import LiveSettings
from snapbox.box.loop import Box
from snapbox.cli.launch import Launch
from snapbox.errors import SnapboxError
from snapbox.screen.art.photos import choose_pictures
from snapbox.screen.display import Display
from snapbox.screen.sound.speaker import Speaker
from snapbox.store.choices import Choices
from snapbox.store.places import data_folder
from snapbox.store.saving import Games
from snapbox.store.settings import BUILT_IN_DECKS, Settings

log = logging.getLogger(__name__)

_MOST_NAMED = 50


def fit_out(
    launch: Launch, settings: Settings, written: Settings, choices: Choices, opened: ExitStack
) -> Box:
    """`written` is the settings file alone. `opened` is given all that must be closed."""
    folder, pictures = _family_deck(launch, settings, written)
    clock = RealClock()
    inputs = opened.enter_context(closing(Inputs(clock.now, kiosk=launch.kiosk)))
    main = inputs.choose(settings)
    live = LiveSettings(
        settings,
        choices.remember,
        family_folder=folder,
        family_pictures=len(pictures),
        shows_keys=main.name in ("keyboard", "mock"),
    )
    parts = Parts(
        clock,
        live,
        sources=[main] if main.name == "keyboard" else [main, inputs.keyboard(settings)],
        reopen=inputs.reopen,
        most_seats=written.seats,
        seed=launch.seed,
        games=opened.enter_context(closing(Games(data_folder()))),
        display=Display(pictures),
        speaker=opened.enter_context(
            closing(Speaker(settings.sound.volume, settings.sound.output))
        ),
        may_quit=not launch.kiosk,
    )
    log.info("The input is %s.", main.name)
    return assemble(parts)


def _family_deck(launch: Launch, *layers: Settings) -> tuple[str | None, tuple[Path, ...]]:
    """Loaded even if the menu has chosen another deck, so that it can be chosen again."""
    decks = [settings.screen.deck for settings in layers]
    folder = next((deck for deck in decks if deck and deck not in BUILT_IN_DECKS), None)
    if folder is None:
        return None, ()
    try:
        album = choose_pictures(Path(folder), Random(launch.seed))
    except SnapboxError as error:
        if "screen.deck" in launch.flags and folder == decks[0]:
            raise
        log.warning("%s Until then the picture deck stands in.", error)
        return None, ()
    for path, reason in album.refused[:_MOST_NAMED]:
        log.warning("%r is left out: %s", path.name, reason)
    if unnamed := len(album.refused[_MOST_NAMED:]):
        log.warning("%d more pictures are left out.", unnamed)
    return folder, album.pictures
