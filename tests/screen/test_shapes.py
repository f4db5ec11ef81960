"""The quick ways to paint a shape give the same pixels as the plain ones."""

import pygame
import pytest

from snapbox.screen.drawing import shapes

SHAPES = [((1, 1), 0), ((9, 70), 0), ((90, 41), 7), ((120, 30), 15), ((33, 33), 16), ((64, 80), 40)]
INK = (12, 2, 30, 130)


def pixels(surface):
    return surface.size, pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize(("size", "radius"), SHAPES)
def test_a_glow_is_the_whole_slab_blurred(size, radius):
    plain = shapes.blank((size[0] + 6, size[1] + 6))
    plain.fill((*INK[:3], 0))
    pygame.draw.rect(plain, INK, ((3, 3), size), border_radius=radius)
    blurred = pygame.transform.gaussian_blur(plain, 2)
    assert pixels(shapes.glow(size, INK, radius, 3)) == pixels(blurred)


@pytest.mark.parametrize("colour", [(200, 90, 40), INK])
@pytest.mark.parametrize(("size", "radius"), SHAPES)
def test_a_slab_is_laid_as_it_would_be_blitted(size, radius, colour):
    laid, blitted = (shapes.glow(size, INK, radius, 4) for _ in range(2))
    shapes.lay_rounded(laid, (2, 3), size, colour, radius)
    blitted.blit(shapes.rounded(size, colour, radius), (2, 3))
    assert pixels(laid) == pixels(blitted)
