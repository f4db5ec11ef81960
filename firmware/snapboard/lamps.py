"""Sixteen lamp outputs, on two chained 74HC595 shift registers."""

from machine import SPI, Pin

LATCH = 17
CLOCK = 18
DATA = 19
_UNUSED_INPUT = 20  # SPI always takes an input, and left to itself takes a pin that is in use


class Lamps:
    def __init__(self) -> None:
        self._latch = Pin(LATCH, Pin.OUT, value=0)
        self._spi = SPI(0, 1_000_000, sck=Pin(CLOCK), mosi=Pin(DATA), miso=Pin(_UNUSED_INPUT))
        self._octets = bytearray(2)
        self.show(0)  # the registers power up holding anything

    def show(self, outputs: int) -> None:
        """Bit 0 is QA of the nearer register, so it is shifted out last."""
        self._octets[0] = outputs >> 8 & 0xFF
        self._octets[1] = outputs & 0xFF
        self._spi.write(self._octets)
        self._latch.on()
        self._latch.off()
