"""Finding the board, and saying why there is none."""

import errno
import os
import pty
import sys
import tty
from contextlib import suppress

import pytest
import serial

from snapbox.buttons.pico import protocol
from snapbox.buttons.pico.button_board import PicoBoard, find_board
from snapbox.buttons.pico.ports import comports
from snapbox.errors import SnapboxError
from tests.pico.rig import WIRING, usb_port

ARDUINO = (0x2341, 0x0043)


@pytest.fixture
def find(bare_rig, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: bare_rig.stall(round(seconds * 1e6)))

    def find(port=""):
        bare_rig.board = find_board(bare_rig.now, port=str(port), **WIRING)
        return bare_rig.board

    return find


class Stranger:
    """A serial device that says nothing."""

    def __init__(self):
        self.device_end, self.host_end = pty.openpty()
        tty.setraw(self.host_end)
        os.set_blocking(self.device_end, False)
        self.port = os.ttyname(self.host_end)
        self._heard = b""

    def heard(self):
        with suppress(BlockingIOError):
            self._heard += os.read(self.device_end, 4096)
        return self._heard


@pytest.fixture
def stranger(bare_rig, monkeypatch):
    """It listens as time passes, since a port that is given up drops what is still on its way."""
    stranger, stall = Stranger(), bare_rig.stall
    monkeypatch.setattr(bare_rig, "stall", lambda us: (stranger.heard(), stall(us)))
    yield stranger
    os.close(stranger.device_end)
    os.close(stranger.host_end)


def test_with_no_pico_there_is_no_wait_and_nothing_is_written(find, bare_rig, stranger):
    bare_rig.other_ports = [usb_port(stranger.port, ARDUINO), usb_port(stranger.port, (None, None))]
    began_us = bare_rig.us
    assert find() is None
    assert bare_rig.us == began_us
    assert not stranger.heard()


def test_the_pico_that_answers_is_chosen(find, bare_rig, stranger):
    bare_rig.other_ports = [usb_port(stranger.port)]
    pico = bare_rig.plug_in()
    health = find().health()
    assert health["port"] == pico.port
    assert health["version"] == "1.1 (protocol 1)"
    assert 2 <= float(health["round trip"].removesuffix(" ms")) <= 6


def test_a_pico_with_another_program_hears_one_comment(find, bare_rig, stranger):
    bare_rig.other_ports = [usb_port(stranger.port)]
    assert find() is None
    assert stranger.heard() == protocol.GREETING
    assert protocol.GREETING.startswith(b"#")


def test_a_box_that_keeps_looking_asks_a_silent_pico_only_now_and_then(bare_rig, stranger):
    bare_rig.other_ports = [usb_port(stranger.port)]
    bare_rig.start()
    bare_rig.wait(100_000_000, step_us=100_000)
    assert 10 < stranger.heard().count(protocol.GREETING) < 16
    bare_rig.plug_in()
    bare_rig.wait(600_000)
    assert bare_rig.lag_us < 50_000


def test_a_box_that_starts_with_no_board_finds_it_later(bare_rig):
    began_us = bare_rig.us
    board = bare_rig.start()
    bare_rig.wait(2_000_000, step_us=50_000)
    assert bare_rig.complete_us == began_us
    assert board.health()["no board"].startswith("No Pico is plugged in")
    bare_rig.plug_in()
    bare_rig.wait(600_000)
    assert bare_rig.lag_us < 50_000


def test_a_named_port_needs_no_usb_id(find, bare_rig, monkeypatch):
    pico = bare_rig.plug_in()
    monkeypatch.setattr("snapbox.buttons.pico.ports.comports", list)
    assert find(pico.port).health()["port"] == pico.port


def test_another_kind_of_device_is_refused_under_any_name(find, bare_rig, stranger, tmp_path):
    bare_rig.other_ports = [usb_port(stranger.port, ARDUINO)]
    (tmp_path / "by-id").symlink_to(stranger.port)
    with pytest.raises(SnapboxError, match=r"another kind of USB device \(2341:0043\)"):
        find(tmp_path / "by-id")
    assert not stranger.heard()


def test_a_missing_port_is_named(find, tmp_path):
    with pytest.raises(SnapboxError, match=r"There is no port .*ttyACM9"):
        find(tmp_path / "ttyACM9")


def test_a_file_that_is_no_port_is_not_written_to(find, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SnapboxError, match="not a working serial port"):
        find(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_no_permission_names_the_group(find, stranger, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:  # root would be let in whatever the mode
        patch.setattr(os, "open", refuse)
        with pytest.raises(SnapboxError, match=r"no permission.*dialout"):
            find(stranger.port)


def test_a_busy_port_is_left_to_its_owner(find, stranger):
    with serial.Serial(stranger.port, exclusive=True), pytest.raises(SnapboxError, match="busy"):
        find(stranger.port)
    assert not stranger.heard()


def test_no_answer_points_to_flash_and_frees_the_port(find, stranger):
    with pytest.raises(SnapboxError, match=r"No button board answers.*snapbox flash"):
        find(stranger.port)
    serial.Serial(stranger.port, exclusive=True).close()


def test_another_protocol_points_to_flash(find, bare_rig):
    pico = bare_rig.plug_in()
    pico.tamper = lambda line: protocol.frame(b"H snapbox 2 9.9")
    with pytest.raises(SnapboxError, match=r"protocol 2.*speaks 1.*snapbox flash"):
        find(pico.port)


@pytest.mark.parametrize("wiring", [{"buttons": (0, 16)}, {"buttons": (3, 3)}, {"lamps": (-1,)}])
def test_impossible_wiring_is_refused(bare_rig, wiring):
    with pytest.raises(SnapboxError, match="own number from 0 to 15"):
        PicoBoard(bare_rig.now, **WIRING | wiring)


def test_answers_to_an_earlier_links_pings_are_not_taken_for_a_new_ones(rig):
    said = []
    rig.board.close()
    rig.pico.tamper = lambda line: said.append(line) or line
    rig.start().close()
    stale = b"".join(line for line in said if line.startswith(b"P "))
    rig.stall(1_000_000)
    rig.pico.tamper = lambda line: stale + line
    rig.start()
    pressed_us = rig.us + 1_000
    rig.slap(0)
    rig.wait(20_000)
    assert stale.count(b"\n") >= 8
    assert abs(rig.stamps(1, pressed_us)[0]) < 3_000
    assert rig.board.health()["disconnections"] == "0"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere pyserial is always asked")
@pytest.mark.parametrize(
    ("device", "is_asked"), [("ttyS0", False), ("ttyACM0", True), ("ttyUSB3", True)]
)
def test_pyserial_is_asked_whenever_there_is_a_usb_port(monkeypatch, device, is_asked):
    with monkeypatch.context() as patch:
        patch.setattr("serial.tools.list_ports.comports", lambda: [device])
        patch.setattr(os, "listdir", lambda folder: ["null", device])
        assert comports() == [device] * is_asked
