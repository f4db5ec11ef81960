"""Lost lines, flooding pins, pulled plugs."""

import pytest

from snapbox import pinout
from snapbox.buttons.source import Edge
from tests.pico.rig import BOUNCE, usb_port

SLAP = [*BOUNCE, 60_000]
DAMAGE = {
    "lost": lambda line: b"",
    "cut": lambda line: line[:12],
    "corrupt": lambda line: line[:9] + bytes([line[9] ^ 1]) + line[10:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_line_is_a_loss_and_never_a_slap(rig, damage):
    rig.wait(100_000)
    pressed_us = rig.us + 1_000
    rig.wiggle(0, [0])
    rig.pico.tamper = damage
    rig.wait(3_000, step_us=1_000)
    assert rig.complete_us < pressed_us
    rig.pico.tamper = lambda line: line
    rig.wait(10_000)
    (loss,) = rig.losses
    assert loss.from_us < pressed_us < loss.until_us
    assert loss.button is None
    assert rig.edges == [Edge(loss.until_us, 1, down=True, witnessed=False)]
    assert rig.board.health()["losses"] == "1"


def test_noise_between_lines_and_repeated_lines_cost_nothing(rig):
    rig.pico.tamper = lambda line: b"\x00\xffTraceback\r\n" + line + line
    rig.slap(0)
    rig.wait(70_000)
    assert rig.stamps(1) == SLAP
    assert not rig.losses
    assert int(rig.board.health()["bad lines"]) > 10


def test_an_overrun_ring_is_a_loss_and_gives_no_stale_record(rig):
    rig.pico.freeze(30_000)
    rig.wiggle(0, [0])
    rig.wiggle(1, range(0, 10_000, 2), after_us=2_000)
    rig.wait(100_000)
    assert [(edge.button, edge.witnessed) for edge in rig.edges] == [(1, False)]
    assert [loss.button for loss in rig.losses].count(None) == 1


@pytest.mark.parametrize("every_us", [100, 10])
def test_a_flooding_pin_is_muted_and_costs_the_others_nothing(rig, every_us):
    rig.board.keep_steady(True)
    rig.wiggle(4, range(0, 200_000, every_us))
    for after_us in (3_000, 130_000):  # before it is caught, and after
        rig.slap(0, after_us)
        rig.slap(1, after_us + 1)
    rig.wait(250_000, step_us=1_000)
    stamps = rig.stamps(1)
    assert [stamp - stamps[0] for stamp in stamps] == SLAP + [127_000 + us for us in SLAP]
    assert rig.stamps(2) == [stamp + 1 for stamp in stamps]
    assert {loss.button for loss in rig.losses} == {5}
    assert len(rig.stamps(5)) < 1_000
    assert rig.board.health()["floods"] == "1"


def test_a_pin_stays_muted_while_it_floods_and_is_heard_again_afterwards(rig):
    flood_ends_us = rig.us + 1_200_000
    rig.wiggle(4, range(0, 1_200_000, 100))
    rig.wait(200_000)
    rig.edges.clear()
    rig.wait(3_000_000, step_us=10_000)
    assert not rig.edges
    assert all(a.until_us == b.from_us for a, b in zip(rig.losses, rig.losses[1:], strict=False))
    assert flood_ends_us < rig.losses[-1].until_us < flood_ends_us + 2_100_000
    rig.slap(4)
    rig.wait(70_000)
    assert rig.stamps(5) == SLAP
    assert rig.edges[0].witnessed


def test_twelve_worn_switches_at_once_are_no_flood(rig):
    for pin in range(12):
        rig.wiggle(pin, range(0, 12_000, 60), after_us=1_000 + pin)
    rig.wait(100_000, step_us=1_000)
    assert len(rig.edges) == 12 * 200
    assert not rig.losses


def test_a_pulled_board_is_found_under_another_name_with_its_clock_at_zero(rig):
    rig.board.light(frozenset({3}))
    rig.wiggle(0, [0])
    rig.wait(500_000)
    old = rig.pico
    rig.plug_in()  # before the old one goes, so that the name differs
    new, rig.pico = rig.pico, None
    old.unplug()
    rig.wait(5_000)
    stopped_us = rig.complete_us
    rig.wait(600_000)
    assert rig.complete_us == stopped_us
    assert "unplugged" in rig.board.health()["no board"]
    assert not rig.board.filenos()

    rig.pico = new
    rig.wait(600_000)
    assert rig.lag_us < 50_000
    assert rig.board.health()["port"] == new.port
    assert rig.board.health()["disconnections"] == "1"
    (loss,) = rig.losses
    assert loss.from_us == stopped_us
    assert rig.edges[-1] == Edge(loss.until_us, 1, down=False, witnessed=False)
    assert new.lamps == 0b100

    pressed_us = rig.us + 1_000
    rig.slap(1)
    rig.wait(15_000)
    assert abs(rig.stamps(2, pressed_us)[0]) <= 2_000


def test_a_named_board_is_followed_to_its_new_name(bare_rig, tmp_path):
    rig, name = bare_rig, tmp_path / "ttyACM0"  # a freed pty's own name may go to anybody
    old = rig.plug_in()
    name.symlink_to(old.port)
    rig.start(port=str(name))
    new = rig.plug_in()
    name.unlink()
    old.unplug()
    rig.wait(1_100_000)
    assert rig.board.health()["port"] == new.port


def test_a_board_that_falls_silent_stops_the_proof_until_it_is_back(rig):
    rig.pico.freeze(900_000)
    rig.wait(5_000)
    stopped_us = rig.complete_us
    rig.wait(800_000)
    assert rig.complete_us == stopped_us
    rig.wait(200_000)
    assert rig.lag_us < 50_000


def test_a_board_whose_clock_jumps_ahead_proves_nothing_by_it(rig):
    rig.pico.set_counter(600_000_000)
    rig.slap(0)
    rig.wait(100_000)
    assert all(edge.at_us <= rig.us for edge in rig.edges)
    assert not any(edge.down and edge.witnessed for edge in rig.edges)
    assert rig.losses
    assert rig.lag_us < 50_000


def test_a_grounded_marker_pin_is_named(bare_rig):
    bare_rig.plug_in().grounded.add(pinout.PICO_MARKER)
    bare_rig.start()
    bare_rig.wait(1_100_000)
    assert bare_rig.lag_us > 1_100_000
    assert "GP16" in bare_rig.board.health()["no board"]


def test_a_stranger_on_the_old_port_is_left_alone(rig):
    stranger = rig.pico
    rig.board.close()
    rig.stall(1_000)
    stranger.heard.clear()
    rig.other_ports.append(usb_port(stranger.port, (0x2341, 0x0043)))
    rig.start(port=stranger.port)
    rig.wait(2_000_000, step_us=50_000)
    assert not stranger.heard
