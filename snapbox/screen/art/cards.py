"""A deck's faces and its back, as surfaces of any height."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from snapbox.game.cards import RANKS, Card
from snapbox.screen.art.canvas import BORDER, HEIGHT, WIDTH, drawing, mounted, render, size_of
from snapbox.screen.art.photos import print_of
from snapbox.screen.art.standard import standard_face

CARD_RATIO = WIDTH / HEIGHT

_PICTURES = (
    "cat", "rocket", "frog", "duck", "butterfly", "rabbit", "car",
    "fish", "giraffe", "ice-cream", "penguin", "elephant", "octopus",
)  # fmt: skip
"""By rank. A small deck has only the first few, so those differ the most."""

_MATS = (
    "#ff9a2e", "#161d52", "#ffbdd2", "#2f8fe8", "#ffe23d", "#c81e3c", "#d9f4ff",
    "#07565f", "#c6ec94", "#5a2a9c", "#5fd0d4", "#17894a", "#cdbcff",
)  # fmt: skip
"""By rank, above and below a wide photograph. From afar, one holiday looks much like another."""


class CardArt:
    """`deck` is `standard`, `pictures` or `family`. The last two ignore the suit."""

    def __init__(self, deck: str, pictures: Sequence[Path] = ()) -> None:
        self._deck = deck
        # Held from the start, so that no card ever waits for a disk that may have gone.
        prints = map(print_of, pictures if deck == "family" else ())
        self._photographs = {
            rank: pygame.image.frombuffer(found.rgb, found.size, "RGB")
            for rank, found in zip(RANKS, prints, strict=False)
            if found
        }

    def face(self, card: Card, height: int) -> pygame.Surface:
        if self._deck == "standard":
            return standard_face(card, height)
        index = RANKS.index(card.rank)
        if photograph := self._photographs.get(card.rank):
            return mounted(_matted(photograph, _MATS[index], height))
        return mounted(render(drawing(_PICTURES[index]), height))

    def back(self, height: int) -> pygame.Surface:
        return mounted(render(drawing("back"), height))


def _matted(photograph: pygame.Surface, colour: str, height: int) -> pygame.Surface:
    mat = pygame.Surface(size_of(height))
    mat.fill(colour)
    # It runs a little under the margin, or a hairline of mat could show beside it.
    width = mat.width - 2 * int(BORDER * height / HEIGHT)
    size = width, round(width * photograph.height / photograph.width) + 2
    scaled = pygame.transform.smoothscale(photograph, size)
    mat.blit(scaled, scaled.get_rect(center=mat.get_rect().center))
    return mat
