"""A host and an emulated Pico on one virtual clock, and a check on all that the source says."""

from itertools import chain
from types import SimpleNamespace

from snapbox import pinout
from snapbox.buttons.pico.button_board import PicoBoard
from snapbox.buttons.pico.ports import MICROPYTHON_USB_ID
from tests.pico.emulator.pico import Pico

WIRING = {"buttons": pinout.PICO_BUTTONS, "lamps": pinout.PICO_LAMPS}
BOUNCE = (0, 37, 90, 260, 410)  # down, up, down, up, and down for good


def usb_port(device, usb_id=MICROPYTHON_USB_ID):
    return SimpleNamespace(device=device, vid=usb_id[0], pid=usb_id[1])


class Rig:
    def __init__(self):
        self.us = 7_000_000_000
        self.pico = self.board = None
        self.other_ports = []
        self.edges, self.losses = [], []
        self.complete_us = 0

    def now(self):
        return self.us

    def ports(self):
        plugged = [usb_port(self.pico.port)] if self.pico and self.pico.port else []
        return [*self.other_ports, *plugged]

    def plug_in(self, **options):
        self.pico = Pico(**options)
        self._plugged_us = self.us
        self.stall(1_000)
        return self.pico

    def start(self, **wiring):
        self.board = PicoBoard(self.now, **WIRING | wiring)
        self.wait(60_000, step_us=500)  # for the first pings
        return self.board

    def close(self):
        if self.board:
            self.board.close()
        if self.pico:
            self.pico.unplug()

    def stall(self, us):
        """Time passes, and the host does nothing."""
        self.us += us
        if self.pico:
            self.pico.run_to(self._board_ns(self.us))

    def wait(self, us, step_us=5_000):
        for _ in range(-(-us // step_us)):
            self.stall(step_us)
            self.read()

    def read(self):
        reading = self.board.read()
        stamps = chain((e.at_us for e in reading.edges), (x.from_us for x in reading.losses))
        assert all(stamp >= self.complete_us for stamp in stamps)
        assert self.complete_us <= reading.complete_us <= self.us
        self.complete_us = reading.complete_us
        self.edges += reading.edges
        self.losses += reading.losses
        return reading

    @property
    def lag_us(self):
        return self.us - self.complete_us

    def wiggle(self, pin, offsets_us, after_us=1_000):
        """The pin goes down at the first of these times, up at the next, and so on."""
        for n, offset in enumerate(offsets_us):
            self.pico.schedule(self._board_ns(self.us + after_us + offset) + 500, pin, bool(n % 2))

    def slap(self, pin, after_us=1_000, held_us=60_000):
        self.wiggle(pin, (*BOUNCE, held_us), after_us)

    def stamps(self, button, origin_us=None):
        stamps = [edge.at_us for edge in self.edges if edge.button == button]
        origin_us = min(edge.at_us for edge in self.edges) if origin_us is None else origin_us
        return [stamp - origin_us for stamp in stamps]

    def _board_ns(self, us):
        return 1_000 * (us - self._plugged_us)
