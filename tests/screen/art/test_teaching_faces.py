import pygame
import pytest
from PIL import Image

from snapbox.game.cards import PICTURES, RANKS, SUITS, Card, Deck, Face
from snapbox.screen.art.faces import CardArt

INK = (29, 33, 64)


def painted(face, rank="A", name="flashcards", height=280):
    return CardArt(Deck(name, (rank,), ((face,),))).face(Card(rank, "S"), height)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def ink(card):
    first, *rest = pygame.mask.from_threshold(card, INK, (90, 90, 90, 255)).get_bounding_rects()
    return first.unionall(rest)


@pytest.mark.parametrize("name", ["sums", "words", "flashcards"])
def test_a_face_looks_the_same_whatever_its_rank(name, tmp_path):
    Image.new("RGB", (40, 20), "red").save(tmp_path / "a.png")
    for face in (Face("3 + 4"), Face(picture="cat"), Face(picture=str(tmp_path / "a.png"))):
        assert len({pixels(painted(face, rank, name, 60)) for rank in RANKS}) == 1


def test_every_picture_and_word_has_the_same_ground():
    faces = [Face("cat"), *(Face(picture=name) for name in PICTURES)]
    cards = [painted(face, name="words") for face in faces]
    assert len({pixels(card) for card in cards}) == len(faces)
    assert len({(*card.get_at((14, 20)), *card.get_at((184, 264))) for card in cards}) == 1


@pytest.mark.parametrize(
    "words",
    ["7", "12 × 12", "W" * 200, "the quick brown fox " * 10, "Donaudampfschifffahrt", "jÅg"],
)
@pytest.mark.parametrize("height", [120, 650])
def test_text_stays_inside_the_card_and_fills_much_of_it(words, height):
    card = painted(Face(words), height=height)
    box = ink(card)
    assert card.get_rect().scale_by(0.86, 0.9).contains(box)
    assert box.width > 0.6 * card.width or box.height > 0.35 * height


def test_the_end_of_the_longest_text_is_shown():
    one, other = (painted(Face("WWWWW MMM " * 19 + "WWWWWWWWW" + end)) for end in "AB")
    assert pixels(one) != pixels(other)


@pytest.mark.parametrize("height", [0, 1, 5])
def test_a_card_too_small_to_see_is_no_error(height):
    for face in (Face("a long line of words"), Face("Ж"), Face(picture="cat")):
        assert painted(face, height=height).height == max(height, 1)


def test_a_six_stands_on_a_bar_and_a_seven_does_not():
    assert [painted(Face(n)).get_at((70, 208))[:3] == INK for n in "679"] == [True, False, True]


def test_another_face_stands_in_for_a_picture_that_has_gone(tmp_path):
    faces = Face(picture=str(tmp_path / "gone.png")), Face("dog")
    art = CardArt(Deck("flashcards", ("A",), (faces,)))
    shown = {pixels(art.face(Card("A", suit), 280)) for suit in SUITS}
    assert shown == {pixels(painted(Face("dog")))}
