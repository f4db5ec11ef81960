"""A whole Pico behind a pty. Its firmware runs in a thread, but only while the test waits."""

import fcntl
import os
import pty
import queue
import struct
import termios
import threading
import time
import tty
from contextlib import contextmanager, suppress

from tests.pico.emulator.chip import SYSTEM_HZ, Chip
from tests.pico.emulator.interpreters import on_cpython

# As slow as the first firmware on the real MicroPython, and tests/system/ finds ours quicker.
IDLE_PASS_NS = 360_000
BUSY_PASS_NS = 840_000  # with a line to ship
COMMAND_BYTE_NS = 130_000
COLLECTION_NS = 8_000_000
LINES_BETWEEN_COLLECTIONS = 60  # far fewer than really, so that most tests meet one
WRITE_TIMEOUT_NS = 500_000_000
HOST_BUFFER = 4_000


class Pico(Chip):
    def __init__(self, interpreter=on_cpython, ticks_ms=0, model="Raspberry Pi Pico with RP2040"):
        super().__init__()
        self.tamper = lambda line: line
        """What the cable does to each line from the board."""
        self.collects = True
        """Whether Python stops for garbage, as the first firmware's does."""
        self.model = lambda: model
        self.heard = bytearray()
        self._lines = 0
        self._first_tick = ticks_ms
        self._usb, self._host_end = pty.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self._usb, False)
        self.port = os.ttyname(self._host_end)
        self._unread = bytearray()
        self._busy = True
        self._thaw_ns = self._deadline_ns = self._in_port = 0
        self._go, self._paused = queue.SimpleQueue(), queue.SimpleQueue()
        self._thread = threading.Thread(target=self._main, args=[interpreter], daemon=True)
        self._thread.start()
        self._await_pause()

    # What a test does.

    def run_to(self, ns):
        """A pty hands bytes on in its own time. Waiting for them makes every run the same."""
        if self.port:
            self._run_to(ns)
            while self._waiting() < self._in_port:
                os.sched_yield()

    def _run_to(self, ns):
        self._in_port = self._waiting()
        if ns > self.ns and self._thread.is_alive():
            self._go.put(ns)
            self._await_pause()

    @contextmanager
    def running(self):
        """Keep up with the real clock, for code that has no other."""
        stop = threading.Event()
        origin_ns = time.monotonic_ns() - self.ns

        def keep_up():
            while not stop.wait(0.0005):
                self._run_to(time.monotonic_ns() - origin_ns)

        thread = threading.Thread(target=keep_up)
        thread.start()
        try:
            yield self
        finally:
            stop.set()
            thread.join()

    def freeze(self, us):
        """Stop the board's Python, as its garbage collector does. PIO and DMA go on."""
        self._thaw_ns = self.ns + 1_000 * us

    def hear(self, data):
        self._unread += data
        self.heard += data

    def interrupt(self):
        """Ctrl-C."""
        self._go.put(None)
        self._thread.join()

    def unplug(self):
        if self.port:
            self.interrupt()
            os.close(self._usb)
            os.close(self._host_end)
            self.port = ""

    def _main(self, interpreter):
        try:
            with suppress(KeyboardInterrupt):
                interpreter(self)
        except BaseException as error:
            self._paused.put(error)

    def _await_pause(self):
        if error := self._paused.get():
            raise error

    # What the firmware does.

    def set_frequency(self, hertz):
        assert hertz == SYSTEM_HZ

    def sleep_us(self, us):
        self.run_until(self.ns + 1_000 * us)

    def ticks_ms(self):
        """Each turn of the loop asks once, so time passes here. Idle turns are left out."""
        wake_ns = self.ns + (BUSY_PASS_NS if self._busy else IDLE_PASS_NS)
        if not (self._busy or self._unread):
            next_tick_ns = self.ns - self.ns % 1_000_000 + 1_000_000
            wake_ns = max(wake_ns, min(next_tick_ns, self.next_change_ns, self._deadline_ns))
        self._busy = False
        self._wait_until(wake_ns)
        while self.ns < self._thaw_ns:
            self._wait_until(self._thaw_ns)
        return (self._first_tick + self.ns // 1_000_000) % (1 << 30)

    def usb_poll(self):
        return bool(self._unread)

    def usb_read(self, size):
        data, self._unread = self._unread[:size], self._unread[size:]
        self._wait_until(self.ns + COMMAND_BYTE_NS * len(data))
        return list(data)

    def usb_write(self, data):
        """Like MicroPython's: it waits for room, then gives up and drops the rest."""
        data = self.tamper(bytes(data))
        give_up_ns = self.ns + WRITE_TIMEOUT_NS
        while data and self.ns < give_up_ns:
            written = os.write(self._usb, data[: max(HOST_BUFFER - self._in_port, 0)])
            self._in_port += written
            data = data[written:]
            if data:
                self._wait_until(self.ns + 1_000_000)
        self._busy = True
        self._lines += 1
        if self.collects and self._lines % LINES_BETWEEN_COLLECTIONS == 0:
            self._thaw_ns = max(self._thaw_ns, self.ns + COLLECTION_NS)

    def _waiting(self):
        return struct.unpack("I", fcntl.ioctl(self._host_end, termios.FIONREAD, bytes(4)))[0]

    def _wait_until(self, ns):
        while self._deadline_ns < ns or self._deadline_ns <= self.ns:
            self.run_until(self._deadline_ns)
            self._pause()
        self.run_until(ns)

    def _pause(self):
        self._paused.put(None)
        self._deadline_ns = self._go.get()
        if self._deadline_ns is None:
            raise KeyboardInterrupt
        with suppress(BlockingIOError):
            while True:
                self.hear(os.read(self._usb, 4096))
