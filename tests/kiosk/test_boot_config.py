import subprocess
from pathlib import Path

import pytest

from snapbox import pinout
from tests.tools import need

SCRIPT = Path(__file__).parents[2] / "systemd/boot-config.sh"
CONFIG = """\
#dtparam=i2c_arm=on
dtparam=audio=on,spi=on
enable_uart=1
dtoverlay=vc4-kms-v3d

[cm4]
otg_mode=1
"""
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait\n"
EVERYTHING = "pins,tv,shutdown"


@pytest.fixture
def boot(tmp_path):
    (tmp_path / "config.txt").write_text(CONFIG)
    (tmp_path / "cmdline.txt").write_text(CMDLINE)
    return tmp_path


def configure(boot, changes="", seats=12):
    return subprocess.check_output([need("bash"), SCRIPT, boot, str(seats), changes], text=True)


def files(boot):
    return {file.name: file.read_bytes().decode() for file in boot.iterdir()}


def test_unasked_it_says_what_is_needed_and_changes_nothing(boot):
    advice = configure(boot)
    for topic in ("serial console", "SPI", "TV is off", "GPIO3"):
        assert topic in advice
    assert "I2C" not in advice
    assert files(boot) == {"config.txt": CONFIG, "cmdline.txt": CMDLINE}


def test_asked_it_makes_the_changes_and_keeps_backups(boot):
    configure(boot, EVERYTHING)
    changed = CONFIG.replace("spi=on", "spi=off").replace("uart=1", "uart=0")
    assert files(boot) == {
        "config.txt": changed + "\n[all]\ndtoverlay=gpio-shutdown\n",
        "cmdline.txt": "console=tty1 root=PARTUUID=1234-02 rootwait"
        " video=HDMI-A-1:1920x1080@60D consoleblank=0\n",
        "config.txt.backup-1": CONFIG,
        "cmdline.txt.backup-1": CMDLINE,
    }


def test_a_second_run_has_nothing_to_say_or_do(boot):
    configure(boot, EVERYTHING)
    once = files(boot)
    assert configure(boot, EVERYTHING) == ""
    assert files(boot) == once


def test_only_what_is_asked_for_changes_and_no_backup_is_overwritten(boot):
    assert "--boot tv" in configure(boot, "shutdown")
    assert files(boot)["cmdline.txt"] == CMDLINE
    configure(boot, "pins")
    assert files(boot)["config.txt.backup-1"] == CONFIG
    assert "gpio-shutdown" in files(boot)["config.txt.backup-2"]


@pytest.mark.parametrize("seats", [3, 4, 10, 11])
def test_a_port_is_turned_off_only_if_a_seat_needs_its_pins(boot, seats):
    advice, pins = configure(boot, seats=seats), set(pinout.PI_BUTTONS[:seats])
    assert ("SPI" in advice) == bool(pins.intersection(pinout.PI_SPI))
    assert ("serial" in advice) == bool(pins.intersection(pinout.PI_SERIAL_CONSOLE))


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("dtparam=spi", "dtparam=spi=off"),
        (
            "dtparam=i2c_arm=on,i2c_arm_baudrate=400000",
            "dtparam=i2c_arm=off,i2c_arm_baudrate=400000",
        ),
        ("dtparam=uart0=on", "dtparam=uart0=off"),
        ("dtoverlay=w1-gpio", "#dtoverlay=w1-gpio"),
        ("dtoverlay=w1-gpio,gpiopin=26", "dtoverlay=w1-gpio,gpiopin=26"),
        ("dtparam=spi=off", "dtparam=spi=off"),
    ],
)
def test_each_way_of_holding_a_pin_is_understood(boot, line, changed):
    (boot / "config.txt").write_text(line)
    configure(boot, "pins")
    assert files(boot)["config.txt"].strip() == changed


def test_a_command_line_saved_on_windows_stays_one_line(boot):
    (boot / "cmdline.txt").write_bytes(b"\xef\xbb\xbfrootwait console=ttyAMA0,115200\r\n\r\n")
    configure(boot, EVERYTHING)
    assert files(boot)["cmdline.txt"] == "rootwait video=HDMI-A-1:1920x1080@60D consoleblank=0\n"


def test_a_screen_size_that_the_owner_chose_is_kept(boot):
    (boot / "cmdline.txt").write_text("rootwait video=HDMI-A-1:800x480@60D")
    configure(boot, "tv")
    assert files(boot)["cmdline.txt"] == "rootwait video=HDMI-A-1:800x480@60D consoleblank=0\n"


def test_off_a_pi_it_says_so(tmp_path):
    assert "no Raspberry Pi boot configuration" in configure(tmp_path, EVERYTHING)
    assert files(tmp_path) == {}
