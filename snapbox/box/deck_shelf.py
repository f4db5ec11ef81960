"""The decks that the box can deal: those built in, and people's own once they have been read."""

import logging
from pathlib import Path
from random import Random

from snapbox.errors import SnapboxError
from snapbox.game.cards import RANKS, Deck, Face
from snapbox.screen.art.photos import choose_pictures
from snapbox.store.settings import BUILT_IN_DECKS

log = logging.getLogger(__name__)

_MOST_NAMED = 50


class DeckShelf:
    """A deck is asked for by its `choice`, which is a value of the setting `screen.deck`."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self._own: dict[str, tuple[Path, ...]] = {}

    def load(self, choice: str, *, must: bool = False) -> None:
        """Unless it `must` be had, the picture deck stands in for one that cannot be read."""
        if choice in BUILT_IN_DECKS or choice in self._own:
            return
        try:
            self._own[choice], refused = choose_pictures(Path(choice), Random(self._seed))
        except SnapboxError as error:
            if must:
                raise
            log.warning("%s Until then the picture deck stands in.", error)
            return
        for path, reason in refused[:_MOST_NAMED]:
            log.warning("%r is left out: %s", path.name, reason)
        if unnamed := len(refused[_MOST_NAMED:]):
            log.warning("%d more pictures are left out.", unnamed)

    def choices(self) -> list[str]:
        return [*BUILT_IN_DECKS, *self._own]

    def name(self, choice: str) -> str:
        if choice in BUILT_IN_DECKS:
            return choice
        return "family" if choice in self._own else "pictures"

    def most_ranks(self, choice: str) -> int:
        return len(self._own.get(choice, RANKS))

    def draw(self, choice: str, ranks: tuple[str, ...], rng: Random, language: str) -> Deck:
        """The deck for one game."""
        pictures = self._own.get(choice, ())[: len(ranks)]
        return Deck(self.name(choice), ranks, tuple((Face(picture=str(p)),) for p in pictures))
