from dataclasses import replace
from math import log

import pytest

from hardware.circuit import spice
from hardware.circuit.netlist import netlist
from hardware.circuit.pins import on_the_pi
from snapbox import pinout
from snapbox.errors import SnapboxError
from snapbox.store.settings import Settings
from tests.tools import need


def delays(**changes):
    need("ngspice")
    parts = netlist(on_the_pi(Settings(), 4))
    for job, value in changes.items():
        parts[f"Seat 1 {job}"] = replace(parts[f"Seat 1 {job}"], value=value)
    return spice.simulate(spice.deck(parts))


def test_the_spread_between_seats_is_inside_both_tie_windows():
    found = delays()
    assert found.spread_us < min(pinout.PICO_TIE_WINDOW_US, pinout.PI_TIE_WINDOW_US)
    # An RC decay, worked by hand without the chip's own pull-up.
    assert found.least_us == pytest.approx(0.95 * 8 * log(3.3 / 2), rel=0.06)
    assert found.most_us == pytest.approx(1.05 * 12 * log(3.3 / 0.8), rel=0.06)


def test_the_usual_100_nf_would_decide_races_on_a_pico():
    assert delays(capacitor=100e-9).spread_us > pinout.PICO_TIE_WINDOW_US


def test_a_filter_that_never_passes_a_press_gets_no_figure():
    with pytest.raises(SnapboxError, match="did not see every press"):
        delays(series=47_000)
