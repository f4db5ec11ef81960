"""As near to a Pi as QEMU comes: its processor, and a Pi 3's GPIO under the real driver.

That board's model has no edge interrupts, so races are run on gpio-sim instead.
"""

import re
import subprocess

import pytest

from snapbox.pinout import PI_LAMPS
from tests.system.arm import Arm


@pytest.fixture(scope="module")
def arm(checkout, tmp_path_factory):
    return Arm(checkout, tmp_path_factory.mktemp("arm"))


@pytest.fixture(scope="module")
def pi(arm):
    return arm.run_on_a_pi_3("header")


@pytest.mark.parametrize("folder", ["game", "screen"])
def test_the_quick_tests_pass_on_aarch64(arm, checkout, folder):
    python = arm.python()
    ask = [python, "-c", "import platform; print(platform.machine())"]
    assert subprocess.check_output(ask, text=True) == "aarch64\n"
    command = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", f"tests/{folder}"]
    # That root has no Mesa.
    subprocess.run([*command, "-k", "not opengl_es"], cwd=checkout, check=True)


def test_doctor_knows_the_pi_and_finds_its_pins_free(pi):
    assert pi["label"] == "pinctrl-bcm2835"
    assert re.search("ok +computer +Raspberry Pi 3 Model B", pi["10 seats"])
    assert re.search("ok +pins +All 21 pins", pi["10 seats"])


def test_doctor_finds_a_live_serial_console_and_a_busy_pin(pi):
    assert "A serial console is on GPIO14 (seat 11's button)" in pi["12 seats"]
    assert "'doorbell' has GPIO6 (seat 3's button)" in pi["12 seats"]


def test_each_lamp_drives_its_own_pin_and_all_end_dark(pi):
    assert pi["lamps"]["lit"] == [[pin] for pin in PI_LAMPS]
    assert pi["lamps"]["after"] == []


def test_the_driver_gives_every_buttons_pin_with_its_pull_up_and_edges(pi):
    assert pi["lamps"]["dead"] == []


def test_with_no_wire_the_report_says_how_to_fit_one(pi):
    assert pi["stamps"][0] == "note"
    assert "GPIO16 to GPIO4" in pi["stamps"][1]
