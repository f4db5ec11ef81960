"""Checksummed lines over USB, as docs/protocol.md describes them."""

import select
import sys

from micropython import const

from snapboard.text import (
    CHECKSUM_BYTES,
    has_at,
    number_at,
    put,
    put_base64,
    put_checksum,
    put_number,
)

_LONGEST_COMMAND = const(32)
_LONGEST_LINE = const(512)
_BYTES_AT_ONCE = const(64)  # so that a babbling host cannot hold up the records
_END = const(0x0A)
_START = const(0x23)  # #


class Link:
    """It has one buffer for the command that is coming, and one for the line that is going."""

    def __init__(self) -> None:
        self._byte = bytearray(1)
        self._command = bytearray(_LONGEST_COMMAND)
        self._checksum = bytearray(CHECKSUM_BYTES)
        self._line = bytearray(_LONGEST_LINE)
        self._received = self._body = self._end = 0
        self._read = sys.stdin.buffer.readinto  # type: ignore[union-attr]
        self._write = sys.stdout.buffer.write
        poller = select.poll()
        poller.register(sys.stdin, select.POLLIN)
        self._ready = poller.ipoll  # type: ignore[attr-defined]  # poll would allocate

    def begin(self, words: bytes) -> None:
        self._end = put(self._line, 0, words, len(words))

    def add_number(self, number: int) -> None:
        self._end = put_number(self._line, self._end, number)

    def add_base64(self, data: memoryview, start: int, length: int) -> None:
        self._end = put_base64(self._line, self._end, data, start, start + length)

    def send(self) -> None:
        """If the host is not reading, MicroPython waits half a second and drops the rest."""
        end = put_checksum(self._line, self._end, self._line, self._end)
        self._line[end] = _END
        self._write(self._line, end + 1)  # type: ignore[call-overload]

    def end_line(self) -> None:
        self._write(b"\n")

    def receive(self) -> bool:
        """Whether a whole and sound command has come. It can be asked about until the next call."""
        # Locals, since this is the slowest thing that the board does. Four at once would allocate.
        ready, read, byte = self._ready, self._read, self._byte
        command, length = self._command, self._received
        for _ in range(_BYTES_AT_ONCE):
            for _ in ready(0):
                break
            else:
                break
            read(byte)
            if byte[0] == _END:
                return self._close_command(length)
            if byte[0] == _START:  # only ever starts a command, so a cut one costs only itself
                length = 0
            if length < _LONGEST_COMMAND:
                command[length] = byte[0]
                length += 1
        self._received = length
        return False

    def command_is(self, body: bytes) -> bool:
        return self._body == len(body) and has_at(self._command, 0, body, len(body))

    def number_after(self, verb: bytes) -> int:
        """Below 0 unless the command is this verb and a number."""
        command = self._command
        return number_at(command, 2, self._body) if has_at(command, 0, verb, 2) else -1

    def _close_command(self, length: int) -> bool:
        self._body, self._received = length - CHECKSUM_BYTES, 0
        if self._body <= 0:
            return False
        put_checksum(self._checksum, 0, self._command, self._body)
        return bool(has_at(self._command, self._body, self._checksum, CHECKSUM_BYTES))
