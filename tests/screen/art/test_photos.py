import os
import shutil
import struct
import zlib
from random import Random

import pygame
import pytest
from PIL import ExifTags, Image

from snapbox.errors import SnapboxError
from snapbox.game.cards import RANKS, Card, Deck, Face
from snapbox.screen.art import darkroom
from snapbox.screen.art.faces import CardArt
from snapbox.screen.art.photos import choose_pictures

HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200)
RED, BLUE = (220, 30, 30), (30, 30, 220)


def photo(seed, size=(120, 90)):
    blobs = Image.frombytes("RGB", (6, 6), Random(seed).randbytes(108))
    return blobs.resize(size, Image.Resampling.BICUBIC)


def red_over_blue(size=(60, 90)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0], size[1] // 2))
    return image


@pytest.fixture
def folder(tmp_path):
    """Two good pictures, whose names come last."""
    photo(1).save(tmp_path / "y.jpg")
    photo(2).save(tmp_path / "z.png")
    return tmp_path


@pytest.fixture
def decoded(monkeypatch):
    paths, develop = [], darkroom.develop
    monkeypatch.setattr(darkroom, "develop", lambda path: paths.append(path) or develop(path))
    return paths


def names(folder):
    return [path.name for path in choose_pictures(folder, Random(1)).pictures]


def refusals(folder):
    album = choose_pictures(folder, Random(1))
    assert len(album.pictures) >= 2
    return {path.name: reason for path, reason in album.refused}


def ace(folder):
    album = choose_pictures(folder, Random(1))
    assert album.refused == ()
    return family_art(album.pictures).face(Card("A", "S"), 280)


def colour(card, y=140):
    return pytest.approx(card.get_at((100, y))[:3], abs=12)


def pixels(art, rank):
    return pygame.image.tobytes(art.face(Card(rank, "S"), 60), "RGBA")


def test_pictures_take_their_ranks_in_name_order_whatever_the_names(folder):
    odd = ["a b.c.JPEG", "Grann Marí 🎂.PNG", "IMG_0001.JPG", "line\nbreak.Gif", "w.webp"]
    for seed, name in enumerate(odd, start=10):
        photo(seed).save(folder / name)
    assert names(folder) == [*odd, "y.jpg", "z.png"]


def test_stray_files_are_passed_over_quietly(folder):
    for name in (".DS_Store", "._y.jpg", "Thumbs.db", "IMG_2.MOV", "IMG_2.AAE", "notes"):
        (folder / name).write_bytes(b"stray")
    (folder / "album.jpg").mkdir()
    photo(3).save(folder / "album.jpg" / "inner.jpg")
    (folder / "loop.jpg").symlink_to("loop.jpg")
    os.mkfifo(folder / "pipe.jpg")
    assert (names(folder), refusals(folder)) == (["y.jpg", "z.png"], {})


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif"])
@pytest.mark.parametrize(("orientation", "stored_turn"), [(1, 0), (3, 180), (6, 90), (8, 270)])
def test_a_picture_stands_as_the_camera_was_held(folder, name, orientation, stored_turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    red_over_blue().rotate(stored_turn, expand=True).save(folder / name, exif=exif)
    card = ace(folder)
    assert (colour(card, 20), colour(card, 260)) == (RED, BLUE)


def test_broken_metadata_does_not_cost_a_picture(folder):
    red_over_blue().save(folder / "a.jpg", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fjunk")
    assert colour(ace(folder), 20) == RED


@pytest.mark.parametrize(
    ("name", "image", "expected"),
    [
        ("a.jpg", Image.new("CMYK", (40, 60), (0, 255, 255, 0)), (255, 0, 0)),
        ("a.jpg", Image.new("L", (40, 60), 90), (90, 90, 90)),
        ("a.png", Image.new("I;16", (40, 60), 90 * 257), (90, 90, 90)),
        ("a.tif", Image.new("I;16B", (40, 60), 90 * 257), (90, 90, 90)),
        ("a.gif", Image.new("RGB", (40, 60), RED).quantize(), RED),
        ("a.bmp", Image.new("1", (40, 60), 0), (0, 0, 0)),
        ("a.png", Image.new("RGBA", (40, 60), (0, 0, 0, 0)), (226, 222, 212)),
        ("a.png", Image.new("LA", (40, 60), (0, 0)), (226, 222, 212)),
    ],
)
def test_every_way_of_storing_colour_shows_the_right_one(folder, name, image, expected):
    image.save(folder / name)
    assert colour(ace(folder)) == expected


def test_a_jpeg_with_a_second_picture_inside_shows_the_first(folder):
    red_over_blue().save(folder / "a.jpg", "MPO", save_all=True, append_images=[photo(3)])
    assert colour(ace(folder), 20) == RED


@pytest.mark.parametrize("size", [(1, 1), (4000, 3), (3, 4000), (400, 300), (300, 400), (64, 64)])
def test_any_shape_spans_the_card(folder, size):
    Image.new("RGB", size, BLUE).save(folder / "a.png")
    card = ace(folder)
    assert all(
        card.get_at((x, y)).b > 200 > card.get_at((x, y)).r for x in (10, 189) for y in (85, 195)
    )


def test_a_wide_picture_keeps_the_people_at_its_sides(folder):
    image = Image.new("RGB", (400, 300), BLUE)
    image.paste(RED, (55, 0, 75, 300))
    image.save(folder / "a.png")
    assert ace(folder).get_at((18, 140)).r > 200


def test_48_megapixels_are_never_decoded_whole(folder, monkeypatch):
    Image.new("L", (8000, 6000), 90).save(folder / "a.jpg")
    sizes, allocate = [], Image.core.new
    monkeypatch.setattr(
        Image.core, "new", lambda mode, size: sizes.append(size) or allocate(mode, size)
    )
    assert colour(ace(folder)) == (90, 90, 90)
    assert max(sizes) == (1000, 750)


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("IMG_1.HEIC", HEIC, "It is in HEIC format. Export it as a JPEG."),
        ("renamed.jpg", HEIC, "HEIC"),
        ("empty.jpg", b"", "damaged"),
        ("page.jpg", b"<html>", "damaged"),
        ("script.jpg", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "damaged"),
        ("big.png", png_claiming(8000, 7000), "over 50 megapixels"),
        ("vast.png", png_claiming(90_000, 90_000), "megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_picture_is_named_and_the_rest_play(folder, name, content, reason):
    (folder / name).write_bytes(content)
    assert reason in refusals(folder)[name]


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png"])
def test_a_picture_cut_short_is_refused(folder, name):
    photo(3).save(folder / name)
    os.truncate(folder / name, (folder / name).stat().st_size * 2 // 3)
    assert "cut short" in refusals(folder)[name]


def test_a_huge_file_is_refused_unread(folder):
    photo(3).save(folder / "huge.jpg")
    os.truncate(folder / "huge.jpg", 101_000_000)
    assert "over 100 MB" in refusals(folder)["huge.jpg"]


def test_a_cameras_raw_file_is_refused_rather_than_shown_by_its_thumbnail(folder):
    photo(3).save(folder / "DSC_1.NEF", "TIFF")
    assert "raw" in refusals(folder)["DSC_1.NEF"]


def test_copies_of_a_picture_do_not_become_two_ranks(folder):
    photo(3, (1200, 900)).save(folder / "a.jpg", quality=95)
    shutil.copy(folder / "a.jpg", folder / "b copy.jpg")
    photo(3, (400, 300)).save(folder / "c messaged.jpg", quality=60)
    same = "It looks the same as 'a.jpg'. Remove one of the two."
    assert refusals(folder) == {"b copy.jpg": same, "c messaged.jpg": same}


def test_drawings_that_differ_in_one_small_part_are_two_ranks(folder):
    for name, x in (("a.png", 130), ("b.png", 160)):
        image = Image.new("RGB", (300, 400), "white")
        image.paste("black", (x, 200, x + 15, 215))
        image.save(folder / name)
    assert refusals(folder) == {}


def test_from_a_large_folder_13_are_drawn_by_the_seed_and_only_those_decoded(tmp_path, decoded):
    for seed in range(60):
        photo(seed).save(tmp_path / f"{seed}.jpg")
    first, again, other = (choose_pictures(tmp_path, Random(seed)) for seed in (1, 1, 2))
    assert len(set(first.pictures)) == 13
    assert first == again != other
    assert len(decoded) == 3 * 13


def test_a_heic_is_named_even_when_13_others_were_drawn_before_it(tmp_path):
    for seed in range(13):
        photo(seed).save(tmp_path / f"{seed}.jpg")
    (tmp_path / "last.heic").write_bytes(HEIC)
    unshuffled = Random()
    unshuffled.shuffle = lambda files: None
    assert [path.name for path, _ in choose_pictures(tmp_path, unshuffled).refused] == ["last.heic"]


def test_too_few_pictures_is_one_short_line_that_names_the_refused(tmp_path):
    photo(1).save(tmp_path / "good.jpg")
    for number in range(50):
        (tmp_path / f"{number:02}\n.HEIC").write_bytes(HEIC)
    with pytest.raises(SnapboxError, match="only one usable picture") as raised:
        names(tmp_path)
    assert "'00\\n.HEIC': it is in HEIC format; " in str(raised.value)
    assert "and 47 more" in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("name", ["missing", "y.jpg"])
def test_what_is_no_folder_is_said_so(folder, name):
    with pytest.raises(SnapboxError, match=f"{name}' cannot be opened"):
        names(folder / name)


def test_the_stick_can_be_pulled_once_the_pictures_are_chosen(folder, decoded):
    red_over_blue().save(folder / "a.png")
    album = choose_pictures(folder, Random(1))
    shutil.rmtree(folder)
    assert colour(family_art(album.pictures).face(Card("A", "H"), 280), 20) == RED
    assert len(decoded) == 3


def test_a_rank_without_a_usable_picture_comes_from_the_picture_deck(folder):
    family, pictures = (
        family_art([folder / "y.jpg", folder / "gone.jpg"]),
        CardArt(Deck("pictures")),
    )
    assert [rank for rank in RANKS if pixels(family, rank) != pixels(pictures, rank)] == ["A"]


def family_art(paths):
    return CardArt(Deck("family", faces=tuple((Face(picture=str(path)),) for path in paths)))
