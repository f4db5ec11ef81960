"""The unchanged firmware, over emulated PIO and DMA, through a pty and pyserial."""

import shutil
from functools import partial

import pytest

from snapbox import pinout
from snapbox.buttons.source import Edge
from tests.pico.emulator.interpreters import FIRMWARE, on_cpython
from tests.pico.rig import BOUNCE

SLAP = [*BOUNCE, 60_000]


def later(offsets, us):
    return [offset + us for offset in offsets]


def twelve_slaps_come_out_exact(rig):
    order = [5, 0, 11, 3, 8, 1, 10, 6, 2, 9, 4, 7]
    rig.pico.freeze(50_000)
    for place, pin in enumerate(order):
        rig.slap(pin, after_us=10_000 + place)
    rig.wait(45_000)
    assert not rig.edges  # its Python really is frozen
    rig.wait(40_000)
    return [rig.stamps(pin + 1) for pin in order] == [later(SLAP, place) for place in range(12)]


@pytest.mark.parametrize("apart_us", [0, 1, 2])
@pytest.mark.parametrize(("first", "second"), [(0, 11), (11, 0)])
def test_two_bouncing_slaps_come_out_exact(rig, first, second, apart_us):
    rig.slap(first)
    rig.slap(second, after_us=1_000 + apart_us)
    rig.wait(70_000)
    assert rig.stamps(first + 1) == SLAP
    assert rig.stamps(second + 1) == later(SLAP, apart_us)
    assert [edge.down for edge in rig.edges if edge.button == 1] == [True, False] * 3
    assert all(edge.witnessed for edge in rig.edges)
    assert not rig.losses


def test_twelve_slaps_come_out_exact_while_its_python_is_frozen(rig):
    assert twelve_slaps_come_out_exact(rig)


@pytest.mark.parametrize(
    ("sound", "planted"),
    [('"count")[3]', '"count")[2]'), ('"count")[3]', '"count")[4]'), ("(y, x)", "(y, x)[1]")],
)
def test_one_cycle_of_imbalance_in_the_pio_program_shows(bare_rig, tmp_path, sound, planted):
    folder = shutil.copytree(FIRMWARE, tmp_path / "firmware")
    program = folder / "snapboard/program.py"
    assert program.read_text().count(sound) == 1
    program.write_text(program.read_text().replace(sound, planted))
    bare_rig.plug_in(interpreter=partial(on_cpython, folder=folder))
    bare_rig.start()
    assert not twelve_slaps_come_out_exact(bare_rig)
    assert len(bare_rig.edges) > 60


def test_a_stamp_is_on_the_hosts_clock_within_the_stated_error(rig):
    pressed_us = rig.us + 1_000
    rig.slap(0)
    rig.wait(15_000)
    bound_ms = float(rig.board.health()["clock error"].split()[1])
    assert abs(rig.edges[0].at_us - pressed_us) <= 1_000 * bound_ms < 2_500


def test_the_counter_may_wrap_between_two_slaps(bare_rig):
    rig = bare_rig
    rig.plug_in().set_counter(2**32 - 100_000)
    wrap_us = rig.us + 100_000
    rig.start()
    for place in range(12):
        rig.slap(11 - place, after_us=wrap_us - rig.us - 6 + place)
    rig.wait(160_000)
    assert [rig.stamps(12 - place) for place in range(12)] == [later(SLAP, n) for n in range(12)]
    assert rig.lag_us < 50_000
    assert not rig.losses


def test_dma_starts_its_count_again_with_no_help_from_python(bare_rig):
    rig = bare_rig
    rig.plug_in().skip_records(2**24 - 40)
    rig.start()
    assert twelve_slaps_come_out_exact(rig)
    assert not rig.losses
    assert rig.pico.fetch(0)[0] > 2**25 - 1_000  # the count was reloaded


def test_the_boards_millisecond_ticks_may_wrap(bare_rig):
    bare_rig.plug_in(ticks_ms=2**30 - 100)
    bare_rig.start().light(frozenset({1}))
    bare_rig.wait(300_000)
    assert bare_rig.lag_us < 50_000
    assert bare_rig.pico.lamps == 1


def test_buttons_follow_the_wiring_and_other_inputs_are_ignored(bare_rig):
    rig = bare_rig
    rig.plug_in()
    rig.start(buttons=(7, 2))
    for n, pin in enumerate((2, 7, 0, *pinout.PICO_EXTRA_BUTTONS)):
        rig.wiggle(pin, [n])
    rig.wait(5_000)
    assert [edge.button for edge in rig.edges] == [
        2,
        1,
        pinout.TABLE_BUTTON,
        pinout.MENU_BUTTON,
        pinout.NEXT_BUTTON,
        pinout.CHANGE_BUTTON,
    ]


def test_a_button_found_down_is_no_slap(bare_rig):
    rig = bare_rig
    rig.plug_in()
    rig.wiggle(3, [0, 100_000], after_us=0)
    rig.stall(1_000)
    rig.start()
    rig.wait(110_000)
    found, released = rig.edges
    assert found == Edge(found.at_us, 4, down=True, witnessed=False)
    assert released == Edge(released.at_us, 4, down=False)
    assert not rig.losses
