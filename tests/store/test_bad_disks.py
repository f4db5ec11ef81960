"""The disk is full or read-only, or the file is damaged or from a newer snapbox. Play goes on."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from snapbox.errors import SnapboxError
from snapbox.store.saving import Games, read_game, store_fault
from tests.store.disks import as_a_guest, contents, files_no_larger_than
from tests.store.played import played, record, save


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def sql(script):
    return lambda path: run_sql(path, script)


DAMAGE = {
    "empty": rewrite(lambda old: b""),
    "one byte": rewrite(lambda old: old[:1]),
    "cut in the header": rewrite(lambda old: old[:50]),
    "cut at a page": rewrite(lambda old: old[:8192]),
    "cut in the last page": rewrite(lambda old: old[:-1]),
    "garbage": rewrite(lambda old: Random(1).randbytes(len(old))),
    "zeros after the first page": rewrite(lambda old: old[:4096].ljust(len(old), b"\0")),
    "a card changed": rewrite(lambda old: old.replace(b'"2H"', b'"3H"')),
    "text that is not UTF-8": rewrite(lambda old: old.replace(b'"turn"', b'"tu\xffn"')),
    "facts gone": sql("DELETE FROM facts"),
    "a table gone": sql("DROP TABLE games"),
    "a summary spoilt": sql("UPDATE games SET summary = '[1'"),
    "someone else's database": sql("PRAGMA application_id = 0"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_set_aside_and_a_new_one_begun(folder, start, damage):
    damage(path := save(folder, played()[:-1]))
    damaged = path.read_bytes()
    assert f"{path} is damaged" in str(store_fault(folder))
    games = start()
    assert (games.unfinished(), games.notice) == (None, "store-set-aside")
    record(games, played(1))
    assert read_game(folder, 1).events == played(1)
    assert (folder / "games.db.damaged-1").read_bytes() == damaged


def test_one_damaged_file_never_replaces_another(folder, start):
    for text in (b"first", b"second"):
        (folder / "games.db").write_bytes(text)
        start()
    assert contents(folder) == {"games.db.damaged-1": b"first", "games.db.damaged-2": b"second"}


@pytest.mark.parametrize("mishap", [DAMAGE["garbage"], DAMAGE["empty"], Path.unlink])
def test_the_game_in_play_outlives_its_file(folder, start, mishap):
    record(games := start(), (*played(1), *played(2)[:60]))
    mishap(folder / "games.db")
    record(games, played(2)[60:])
    assert read_game(folder, 1).events == played(2)


def test_damage_to_an_old_game_is_named_and_the_others_still_read(folder):
    run_sql(save(folder, played(1), played(2)), "DELETE FROM facts WHERE game = 1")
    assert "game 1 is not as it was written" in str(store_fault(folder))
    with pytest.raises(SnapboxError, match="is damaged"):
        read_game(folder, 1)
    assert read_game(folder, 2).events == played(2)


def test_a_record_for_a_seat_that_cannot_be_is_never_shown(folder, start):
    run_sql(save(folder, played()), "UPDATE feats SET seat = 77")
    games = start()
    assert (games.fame(), games.notice) == (([], []), "store-set-aside")


def test_bytes_changed_at_random_never_raise_or_change_a_game(folder):
    sound = save(folder / "sound", played()[:30]).read_bytes()
    used = [index for index, byte in enumerate(sound) if byte]
    rng, notices = Random(0), set()
    for attempt in range(80):
        spoilt = bytearray(sound)
        spoilt[rng.choice(used)] = rng.randrange(256)
        (place := folder / str(attempt)).mkdir()
        (place / "games.db").write_bytes(spoilt)
        assert "\n" not in str(store_fault(place))
        with closing(Games(place)) as games:
            offer = games.unfinished()
            assert offer is None or offer.events == played()[:30]
            games.fame()
            record(games, played(1)[:3])
            notices.add(games.notice)
    assert "store-set-aside" in notices


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_file_is_left_as_it_is(folder, start, journal):
    path = save(folder, played()[:50])
    run_sql(path, f"PRAGMA journal_mode = {journal}; PRAGMA user_version = 2; DROP TABLE feats")
    newer = path.read_bytes()
    games = start()
    assert (games.notice, games.unfinished(), games.fame()) == ("store-too-new", None, ([], []))
    record(games, played(1))
    games.close()
    assert (games.notice, path.read_bytes()) == ("store-too-new", newer)
    assert "newer snapbox. Upgrade" in str(store_fault(folder))


def test_a_full_disk_gives_a_notice_and_no_stale_offer(folder, start):
    games = start()
    record(games, (*played(1), *played(2)[:5]))
    record(games, played(2)[5:10])
    with files_no_larger_than((folder / "games.db").stat().st_size):
        record(games, played(2)[10:-1])
        games.close()
        assert games.notice == "not-saving"
    assert start().unfinished() is None
    assert read_game(folder, 1).events == played(1)
    cut = read_game(folder, 2).events
    assert cut == played(2)[: len(cut)]


def test_once_there_is_room_again_the_game_is_saved_whole(folder, start):
    record(games := start(), (*played(1), *played(2)[:10]))
    with files_no_larger_than((folder / "games.db").stat().st_size):
        record(games, played(2)[10:-2])
        assert games.notice == "not-saving"
    record(games, played(2)[-2:-1])
    assert (games.notice, start().unfinished().events) == (None, played(2)[:-1])


def test_a_disk_that_is_full_from_the_first_leaves_no_half_made_file(folder, start):
    with files_no_larger_than(5000):
        record(games := start(), played())
        games.close()
    assert (games.notice, contents(folder)) == ("not-saving", {})


def test_a_read_only_folder_still_offers_its_game_and_its_records(folder, start):
    save(folder, played()[:90])
    before = contents(folder)
    with as_a_guest(folder):
        games = start()
        games.resume(games.unfinished().id)
        record(games, played()[90:])
        assert games.fame()[0]
        games.close()
    assert (games.notice, contents(folder)) == ("not-saving", before)


def test_a_damaged_file_that_cannot_be_moved_is_not_overwritten(folder, start):
    (folder / "games.db").write_bytes(b"garbage")
    with as_a_guest(folder):
        record(games := start(), played())
        games.close()
    assert (games.notice, contents(folder)) == ("not-saving", {"games.db": b"garbage"})


def test_a_folder_that_may_not_be_read_is_not_taken_for_an_empty_one(folder):
    save(folder, played())
    with as_a_guest(folder, may_read=False):
        assert "cannot be used (Permission denied)" in str(store_fault(folder))


def test_a_file_where_the_folder_should_be_gives_a_notice(folder):
    (folder / "taken").touch()
    with closing(Games(folder / "taken")) as games:
        record(games, played())
        assert (games.notice, games.unfinished()) == ("not-saving", None)


def test_a_disk_with_no_hard_links_is_saved_to(folder, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    save(folder, played())
    assert read_game(folder, 1).events == played()


@pytest.fixture
def crashed(folder, tmp_path):
    """The folder as a crash leaves it in the middle of a commit."""
    with closing(sqlite3.connect(save(tmp_path, played()))) as file:
        file.execute("PRAGMA cache_size = 1")
        file.execute("UPDATE facts SET lines = zeroblob(200000)")
        for path in tmp_path.iterdir():
            shutil.copy(path, folder)


def test_half_a_commit_is_undone_by_whoever_may_write(folder, crashed):
    with as_a_guest(folder):
        assert "Start the box once" in str(store_fault(folder))
    assert read_game(folder, 1).events == played()


def test_a_garbage_journal_costs_no_game(folder, start):
    save(folder, played()[:50])
    (folder / "games.db-journal").write_bytes(Random(1).randbytes(9000))
    games = start()
    assert (games.notice, games.unfinished().events) == (None, played()[:50])


def test_the_journal_of_a_deleted_file_does_not_spoil_the_next(folder, start, crashed):
    (folder / "games.db").unlink()
    record(games := start(), played(1))
    assert (games.notice, read_game(folder, 1).events) == (None, played(1))
