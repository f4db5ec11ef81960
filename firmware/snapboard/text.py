"""Reads and writes the protocol's text in place. Each `put` returns where it stopped.

MicroPython's own formatting, base64 and CRC all allocate, and a garbage collection stops the
board for 8 ms. These do not, and viper makes machine code of them.
"""

# Viper has pointer types of its own.
# ruff: noqa: F821
# mypy: disable-error-code="name-defined, misc, untyped-decorator, no-any-return"

from array import array

import micropython

CHECKSUM_BYTES = 9

_HEX = b"0123456789abcdef"
_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def _crc_of(octet: int) -> int:
    for _ in range(8):
        octet = octet >> 1 ^ (0xEDB88320 if octet & 1 else 0)
    return octet


_CRC_TABLE = array("I", map(_crc_of, range(256)))


@micropython.viper
def put(line: ptr8, at: int, words: ptr8, length: int) -> int:
    for i in range(length):
        line[at + i] = words[i]
    return at + length


@micropython.viper
def put_number(line: ptr8, at: int, number: int) -> int:
    """And a space."""
    end = at + 1
    rest = number // 10
    while rest:
        end += 1
        rest = rest // 10
    digit = end
    while digit > at:
        digit -= 1
        line[digit] = 0x30 + number % 10
        number = number // 10
    line[end] = 0x20
    return end + 1


@micropython.viper
def put_base64(line: ptr8, at: int, data: ptr8, start: int, end: int) -> int:
    alphabet = ptr8(_BASE64)
    while start < end:
        group = data[start] << 16
        if start + 1 < end:
            group |= data[start + 1] << 8
        if start + 2 < end:
            group |= data[start + 2]
        for i in range(4):
            if start + i <= end:
                line[at + i] = alphabet[group >> (18 - 6 * i) & 63]
            else:
                line[at + i] = 0x3D  # =
        start += 3
        at += 4
    return at


@micropython.viper
def put_checksum(line: ptr8, at: int, body: ptr8, length: int) -> int:
    """A space and the body's CRC-32. The masks make it right whatever an int's width and sign."""
    table = ptr32(_CRC_TABLE)
    digits = ptr8(_HEX)
    crc = -1
    for i in range(length):
        crc = table[(crc ^ body[i]) & 0xFF] ^ (crc >> 8 & 0xFFFFFF)
    line[at] = 0x20
    for i in range(8):
        line[at + 1 + i] = digits[crc >> (28 - 4 * i) & 15 ^ 15]
    return at + 9


@micropython.viper
def has_at(line: ptr8, at: int, words: ptr8, length: int) -> bool:
    same = 0
    while same < length and line[at + same] == words[same]:
        same += 1
    return same == length


@micropython.viper
def number_at(line: ptr8, at: int, end: int) -> int:
    """Below 0 unless there are 1 to 9 digits. A longer number would be an object on the heap."""
    if end <= at or end > at + 9:
        return -1
    number = 0
    while at < end:
        digit = line[at] - 0x30
        if digit < 0 or digit > 9:
            return -1
        number = 10 * number + digit
        at += 1
    return number
