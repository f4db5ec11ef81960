import os
import pwd

import pytest

from snapbox.errors import SnapboxError
from snapbox.store import places
from snapbox.store.choices import Choices
from snapbox.store.loading import load_settings
from snapbox.store.saving import Games
from snapbox.store.settings import Settings
from tests.store.disks import as_a_guest
from tests.store.played import played, record


@pytest.fixture(autouse=True)
def kiosk_places(folder, monkeypatch):
    for name in ("KIOSK_SETTINGS", "KIOSK_DATA", "KIOSK_RUNTIME", "KIOSK_UNIT"):
        monkeypatch.setattr(places, name, folder / name)


def test_a_users_own_settings_come_before_the_kiosks(home):
    assert places.settings_file() is None
    places.KIOSK_SETTINGS.write_text("seats = 6")
    assert load_settings(None).seats == 6
    own = places.own_settings_file()
    own.parent.mkdir(parents=True)
    own.write_text("seats = 3")
    assert own.is_relative_to(home)
    assert load_settings(None).seats == 3


def test_commands_find_the_kiosks_games_and_a_player_keeps_their_own(home):
    assert places.games_folder() == places.data_folder()
    places.KIOSK_DATA.mkdir()
    assert places.games_folder() == places.KIOSK_DATA
    assert places.data_folder().is_relative_to(home)


def test_the_games_of_an_uninstalled_kiosk_do_not_hide_a_users_own():
    places.KIOSK_DATA.mkdir()
    places.data_folder().mkdir(parents=True)
    assert places.games_folder() == places.data_folder()
    places.KIOSK_UNIT.touch()
    assert places.games_folder() == places.KIOSK_DATA


def test_the_unit_saves_in_its_state_directory(tmp_path, monkeypatch):
    places.KIOSK_DATA.mkdir()
    monkeypatch.setenv("STATE_DIRECTORY", f"{tmp_path}:/var/lib/other")
    assert places.data_folder() == places.games_folder() == tmp_path


def test_a_user_outside_the_kiosks_group_is_told_how_to_join():
    places.KIOSK_DATA.mkdir()
    with (
        as_a_guest(places.KIOSK_DATA, may_read=False),
        pytest.raises(SnapboxError, match=r"may not read. Run `sudo adduser \$USER snapbox`"),
    ):
        places.games_folder()


def test_the_kiosk_runs_while_its_runtime_folder_exists():
    assert not places.kiosk_is_running()
    places.KIOSK_RUNTIME.mkdir()
    assert places.kiosk_is_running()


def test_a_user_with_no_home_in_an_unwritable_folder_still_plays(folder, monkeypatch):
    def no_entry(uid):
        raise KeyError(uid)

    places.data_folder()  # so that platformdirs is imported while its files may be read
    for name in [name for name in os.environ if name == "HOME" or name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(pwd, "getpwuid", no_entry)
    monkeypatch.chdir(folder)
    with as_a_guest(folder):
        choices = Choices(places.data_folder(), load_settings(None))
        assert choices.apply() == Settings()
        assert not choices.remember({"bots": 1})
        record(games := Games(places.data_folder()), played())
        games.close()
    assert places.data_folder().is_absolute()
    assert games.notice == "not-saving"
