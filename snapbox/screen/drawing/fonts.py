"""The one typeface: round, heavy and legible from afar."""

from functools import lru_cache

import pygame
from font_fredoka_one import font_files


def font(px: int) -> pygame.font.Font:
    """Fredoka One with an em of `px` pixels. It is shared, so leave its style alone."""
    try:
        _opened(px).size("")
    except pygame.error:
        # A font dies when pygame quits, and pygame has no way to ask whether it has.
        _opened.cache_clear()
        pygame.font.init()
    return _opened(px)


@lru_cache(maxsize=48)
def _opened(px: int) -> pygame.font.Font:
    return pygame.font.Font(font_files["FredokaOne"], max(px, 1))
