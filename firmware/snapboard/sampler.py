"""A ring of stamped records, filled by PIO and DMA with no help from Python."""

import os
from time import sleep_us  # type: ignore[attr-defined]

import machine
import rp2
import uctypes

from snapboard.program import CYCLES_PER_SAMPLE, PROGRAM

INPUTS = 16  # GP0 to GP15, each switched to ground
MARKER = 16

RECORD_BYTES = 8
RING_BITS = 15  # the largest ring that DMA can wrap
RING_BYTES = 1 << RING_BITS
SLOTS = RING_BYTES // RECORD_BYTES
LAP = 1 << 24  # record numbers wrap here, which is one run of the DMA channel

_SYSTEM_HZ = 125_000_000  # a whole multiple of PIO's rate: a fractional divider would jitter
_PIO0_RX_FIFO = 0x50200020
_PIO0_RX_REQUEST = 4
# The only register used here that a Pico 2 has elsewhere.
_GPIO0_CONTROL = 0x40028004 if "RP2350" in os.uname().machine else 0x40014004
_GPIO_CONTROLS = tuple(_GPIO0_CONTROL + 8 * n for n in range(INPUTS))  # each would be allocated
_INPUT_FORCED_HIGH = 3 << 16


class Sampler:
    def __init__(self) -> None:
        machine.freq(_SYSTEM_HZ)
        inputs = [machine.Pin(n, machine.Pin.IN, machine.Pin.PULL_UP) for n in range(INPUTS)]
        self._marker = machine.Pin(MARKER, machine.Pin.OUT, value=0)
        self._memory = bytearray(2 * RING_BYTES)  # room to align the ring to its size
        start = uctypes.addressof(self._memory)
        skip = -start % RING_BYTES
        self.ring = memoryview(self._memory)[skip : skip + RING_BYTES]
        self._copier, self._restarter = rp2.DMA(), rp2.DMA()
        self._start_copying(start + skip)
        self._machine = rp2.StateMachine(
            0, PROGRAM, freq=CYCLES_PER_SAMPLE * 1_000_000, in_base=inputs[0]
        )
        self._machine.active(1)

    def _start_copying(self, ring_address: int) -> None:
        """A channel stops at the end of its count and cannot chain to itself.

        So the copier chains to a second channel, which copies a spare word onto itself and chains
        back. That reloads the count within a few cycles, whatever Python is doing.
        """
        copier, restarter = self._copier, self._restarter
        self._spare = bytearray(4)
        spare = uctypes.addressof(self._spare)
        control = restarter.pack_ctrl(inc_read=False, inc_write=False, chain_to=copier.channel)
        restarter.config(read=spare, write=spare, count=1, ctrl=control)
        control = copier.pack_ctrl(
            inc_read=False,
            ring_sel=True,
            ring_size=RING_BITS,
            treq_sel=_PIO0_RX_REQUEST,
            chain_to=restarter.channel,
        )
        copier.config(
            read=_PIO0_RX_FIFO, write=ring_address, count=2 * LAP, ctrl=control, trigger=True
        )

    def head(self) -> int:
        """The number that the next record will have."""
        words_left: int = self._copier.count
        return (2 * LAP - words_left) // 2 % LAP

    def since(self, number: int) -> int:
        """How many records have been made, from this one on."""
        return (self.head() - number) % LAP

    def mark(self) -> None:
        """Make a record now. It shows the host that none is missing before it."""
        self._marker.toggle()
        sleep_us(3)  # until it has been sampled and copied

    def levels(self, number: int) -> int:
        """The inputs in a record, a bit each."""
        at = number % SLOTS * RECORD_BYTES
        return self.ring[at] | self.ring[at + 1] << 8

    def block(self, inputs: int) -> None:
        """Make these inputs, and no others, look released to PIO."""
        for n in range(INPUTS):
            register = _GPIO_CONTROLS[n]
            override = _INPUT_FORCED_HIGH if inputs >> n & 1 else 0
            machine.mem32[register] = machine.mem32[register] & ~_INPUT_FORCED_HIGH | override

    def close(self) -> None:
        """DMA must not outlive the memory that it writes to."""
        self._machine.active(0)
        self.block(0)
        for channel in (self._restarter, self._copier):
            channel.ctrl = 0  # disabled, so that the other cannot start it again
            channel.active(0)
            channel.close()
