"""A whole emulated Pico, processor and USB too, that runs the real MicroPython behind a pty.

It offers what `tests.pico.rig` asks of the quick tests' Pico, and runs only while it is waited for.
"""

import os
import pty
import threading
import time
import tty
from contextlib import contextmanager, suppress

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.simulator import Simulator
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from snapbox import pinout

FLASH = 0x1000_0000
USB_FRAME_NS = 250_000  # how often bytes cross between the chip and the pty


class RealPico:
    def __init__(self, image):
        self.lamps = self._shifted = 0
        self.said = bytearray()
        self._sent = self._started_ns = 0
        self._usb, self._host_end = pty.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self._usb, False)
        self.port = os.ttyname(self._host_end)
        self._start(image)

    def _start(self, image):
        self._is_reset = False
        self._simulator = Simulator()
        self._clock, self._mcu = self._simulator.clock, self._simulator.rp2040
        self._mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self._mcu.load_bootrom(BOOTROM_B1)
        self._mcu.flash[: len(image)] = image
        self._mcu.core.pc = FLASH
        self._mcu.watchdog.on_watchdog_trigger = self._reset  # which is what machine.reset() does
        self._wire_pins()
        self._wire_usb()

    @property
    def ns(self):
        return self._started_ns + round(self._clock.nanos)

    @property
    def is_sampling(self):
        return self._mcu.pio[0].machines[0].enabled

    def schedule(self, ns, pin, level):
        gpio = self._mcu.gpio[pin]
        self._clock.create_alarm(lambda: gpio.set_input_value(level)).schedule(ns - self.ns)

    def run_to(self, ns):
        while self.ns < ns:
            self._run_for(min(ns - self.ns, USB_FRAME_NS))
            self._cross()
            if self._is_reset:  # the model's own reset leaves too much as it was
                self._started_ns = self.ns
                self._start(bytes(self._mcu.flash))

    @contextmanager
    def running(self):
        """As fast as it can, for a program that keeps real time."""
        stop = threading.Event()

        def run():
            while not stop.is_set():
                self.run_to(self.ns + USB_FRAME_NS)

        thread = threading.Thread(target=run)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def type(self, keys):
        """As if at a terminal on its port."""
        os.write(self._host_end, keys)

    def unplug(self):
        os.close(self._usb)
        os.close(self._host_end)

    def _wire_pins(self):
        gpio = self._mcu.gpio
        for pin in pinout.PICO_BUTTONS + pinout.PICO_EXTRA_BUTTONS:
            gpio[pin].set_input_value(True)
        # A real output reads back its own level, and so PIO sees the beats. The model's does not.
        marker, latch, spi = (
            gpio[pinout.PICO_MARKER],
            gpio[pinout.PICO_LAMP_LATCH],
            self._mcu.spi[0],
        )
        marker.add_listener(lambda *_: marker.set_input_value(marker.output_value))

        def shift(octet):
            self._shifted = (self._shifted << 8 | octet) & 0xFFFF
            spi.complete_transmit(0)

        def show(*_):
            if latch.output_value:
                self.lamps = self._shifted

        spi.on_transmit = shift
        latch.add_listener(show)

    def _wire_usb(self):
        controller = self._mcu.usb_ctrl
        USBCDC(controller).on_serial_data = self.said.extend
        # The model's host answers every read at once, if only with nothing, and the chip drowns in
        # interrupts. A real host waits until it has something to send.
        self._awaited = None
        read_control = controller.on_endpoint_read

        def read(endpoint, size):
            if endpoint:
                self._awaited = endpoint, size
            else:
                read_control(endpoint, size)

        controller.on_endpoint_read = read

    def _reset(self):
        self._is_reset = self._simulator.stopped = True

    def _run_for(self, ns):
        simulator = self._simulator
        simulator.stopped = False
        self._clock.create_alarm(lambda: setattr(simulator, "stopped", True)).schedule(ns)
        while not simulator.stopped:
            execute_batch(simulator, 1)

    def _cross(self):
        if self._sent < len(self.said):
            with suppress(BlockingIOError):
                self._sent += os.write(self._usb, self.said[self._sent :])
                time.sleep(0.001)  # a pty hands bytes on in its own time
        if self._awaited:
            with suppress(BlockingIOError):
                endpoint, size = self._awaited
                data, self._awaited = os.read(self._usb, size), None
                self._mcu.usb_ctrl.endpoint_read_done(endpoint, data)
