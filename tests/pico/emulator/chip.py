"""An RP2040 with no processor: rp2040py's pins, PIO and DMA, stepped by hand in virtual time."""

import heapq
from itertools import count

from rp2040py.rp2040 import RP2040

from snapbox import pinout

SYSTEM_HZ = 125_000_000
CYCLE_NS = 8
PIO0, DMA, PADS = 0x50200000, 0x50000000, 0x4001C004
INPUT_ENABLED = 0x52


class Chip:
    def __init__(self):
        self.ns = 0
        self._has_latched = False
        self.lamps = 0xA5A5  # a 74HC595 powers up holding anything
        self._shifted = 0
        self._mcu = RP2040()
        self._machine = self._mcu.pio[0].machines[0]
        self._changes = []
        self._order = count()
        self._outputs = {}
        self._fetched = {}
        self.grounded = set()

    # What a test does to the chip.

    def schedule(self, ns, pin, level):
        heapq.heappush(self._changes, (ns, next(self._order), pin, level))

    @property
    def next_change_ns(self):
        return self._changes[0][0] if self._changes else float("inf")

    def set_counter(self, microseconds):
        self._step_to_top()
        self._machine.output_shift_reg = ~microseconds & 0xFFFFFFFF

    def skip_records(self, records):
        """Put the DMA channel where that many more records would have left it."""
        channel = self._mcu.dma.channels[0]
        channel._trans_count -= 2 * records
        ring = channel._ring_mask
        channel._write_addr = channel._write_addr & ~ring | channel._write_addr + 8 * records & ring
        self._fetched.clear()

    @property
    def dma_is_running(self):
        return any(channel.active for channel in self._mcu.dma.channels)

    # What the firmware does to it.

    def read(self, address):
        return self._mcu.read_uint32(address)

    def write(self, address, value):
        self._mcu.write_uint32(address, value)

    def drive(self, pin, level):
        if pin == pinout.PICO_LAMP_LATCH and level and not self._outputs.get(pin):
            # The board's flip-flop lets the lamps light from the first latch on.
            assert self._has_latched or not self._shifted, "the first latch must be dark"
            self._has_latched = True
            self.lamps = self._shifted
        self._outputs[pin] = level
        self.write(PADS + 4 * pin, INPUT_ENABLED)
        self._mcu.gpio[pin].set_input_value(bool(level) and pin not in self.grounded)

    def shift_out(self, clock, data, octets):
        """SPI sends the high bit first, and each bit pushes the earlier ones away from QA."""
        if (clock, data) == (pinout.PICO_LAMP_CLOCK, pinout.PICO_LAMP_DATA):
            for octet in octets:
                self._shifted = (self._shifted << 8 | octet) & 0xFFFF

    def load(self, code, bottom, top, hertz, in_base):
        self._divider, fraction = divmod(SYSTEM_HZ, hertz)
        assert not fraction, "a fractional divider jitters"
        self._bottom = bottom
        for offset, word in enumerate(code):
            self.write(PIO0 + 0x48 + 4 * offset, word)
        self.write(PIO0 + 0xC8, self._divider << 16)
        self.write(PIO0 + 0xCC, top << 12 | bottom << 7)
        self.write(PIO0 + 0xD0, 0)
        self.write(PIO0 + 0xDC, in_base << 15)

    def enable(self, on):
        """Not through the control register, which would start rp2040py's own stepping."""
        self._machine.enabled = bool(on)

    def fetch(self, channel):
        """A channel's count, and the memory that it has written since it was last asked."""
        left = self.read(DMA + 0x40 * channel + 8)
        head = self.read(DMA + 0x40 * channel + 4)
        ring = self._mcu.dma.channels[channel]._ring_mask
        before = self._fetched.get(channel)
        self._fetched[channel] = left
        words = (ring + 1) // 4 if before is None or before < left else before - left
        back = range(4, 4 * min(words, (ring + 1) // 4) + 1, 4)
        return left, [(at, self.read(at)) for at in (head & ~ring | head - n & ring for n in back)]

    # Time.

    def run_until(self, ns):
        while self.ns < ns and self._machine.enabled:
            self._step_to_top()
            self._skip_quiet_loops(ns)
        self.ns = max(self.ns, ns)

    def _step_to_top(self):
        machine, changes = self._machine, self._changes
        while True:
            while changes and changes[0][0] <= self.ns:
                _, _, pin, level = heapq.heappop(changes)
                self._mcu.gpio[pin].set_input_value(level)
            cycles = machine.cycles
            machine.step()
            step_ns = max(machine.cycles - cycles, 1) * self._divider * CYCLE_NS
            self.ns += step_ns
            self._mcu.clock.tick(step_ns)
            if machine.pc == self._bottom:
                return

    def _skip_quiet_loops(self, ns):
        """Stepping is a million times too slow to wait with.

        So one loop in which nothing changes is stepped and measured, and those like it are added
        up. Nothing is assumed of its length, or of how far it moves the counter.
        """
        machine = self._machine
        until = min(ns, self.next_change_ns)
        if until - self.ns < 4_000:
            return
        began, counter, sample = self.ns, machine.output_shift_reg, machine.y
        self._step_to_top()
        if machine.y == sample:
            loops = (until - self.ns) // (self.ns - began)
            moved = machine.output_shift_reg - counter
            machine.output_shift_reg = (machine.output_shift_reg + loops * moved) & 0xFFFFFFFF
            self.ns += loops * (self.ns - began)
