"""Every face of a deck in one picture, with those of a rank side by side."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

import pygame

from snapbox.errors import SnapboxError
from snapbox.game.cards import RANKS, Card, Deck
from snapbox.game.drills import Meaning
from snapbox.screen.art.faces import CardArt
from snapbox.screen.art.mounting import size_of
from snapbox.screen.drawing.palette import PANEL, RAISED
from snapbox.screen.drawing.shapes import rounded

MOST_CARDS = 600

_CARD_WIDTH, _CARD_HEIGHT = size_of(224)
_GAP = 10
_STEP, _LINE = _CARD_WIDTH + _GAP, _CARD_HEIGHT + 4 * _GAP


def save_sheet(path: Path, deck_name: str, meanings: Sequence[Meaning]) -> int:
    """Returns how many ranks there was room for."""
    widest = max(map(len, meanings))
    meanings = meanings[: MOST_CARDS // widest]
    across = max(round((1.8 * len(meanings) / widest) ** 0.5), 1)
    pitch = widest * _STEP + 3 * _GAP
    sheet = pygame.Surface(
        (across * pitch + 2 * _GAP, ceil(len(meanings) / across) * _LINE + 2 * _GAP)
    )
    sheet.fill(PANEL)
    for index, faces in enumerate(meanings):
        left, top = 2 * _GAP + index % across * pitch, 2 * _GAP + index // across * _LINE
        tray = len(faces) * _STEP + _GAP, _CARD_HEIGHT + 2 * _GAP
        sheet.blit(rounded(tray, RAISED, 2 * _GAP), (left, top))
        card = Card(RANKS[index % len(RANKS)], "S")
        for at, face in enumerate(faces):
            art = CardArt(Deck(deck_name, (card.rank,), ((face,),)))
            sheet.blit(art.face(card, _CARD_HEIGHT), (left + _GAP + at * _STEP, top + _GAP))
    try:
        pygame.image.save(sheet, path)
    except (OSError, pygame.error) as error:
        cause = f"The sheet cannot be saved as {str(path)!r} ({error})"
        raise SnapboxError(cause, "Name a file in a folder that you may write to") from None
    return len(meanings)
