"""Writes to FILE the EDID of a plain 1080p TV with stereo speakers, for `install.sh --boot tv`.

The layout is VESA's EDID 1.3, with one CTA-861 extension.
"""

import sys
from pathlib import Path

# 148.5 MHz; 1920 + 280 by 1080 + 45; porches 88 and 4, pulses 44 and 5; 800 by 450 mm; both +.
TIMING_1080P60 = "023a 801871 382d40 582c4500 20c231 0000 1e"

BASE = (
    "00ffffffffffff00",
    "31d8 0000 00000000 00 24",  # LNX, which Linux uses for its own; no serial number; 2026
    "0103 80 502d 78 0e",  # 1.3; digital; 80 by 45 cm; gamma 2.2; sRGB, first timing preferred
    "ee91a3544c99260f5054",  # sRGB's primaries
    "200000" + "0101" * 8,  # 640 by 480, which every TV must have; no other standard timing
    TIMING_1080P60,
    "000000fc00" + b"snapbox TV\n  ".hex(),
    "000000fd00 3b3d 1e44 0f 000a202020202020",  # 59 to 61 Hz, 30 to 68 kHz, 150 MHz
    "0000001000" + "00" * 13,  # unused
    "01",  # one extension
)
# With no video capability block, RGB has the limited range that every TV knows.
DATA_BLOCKS = bytes.fromhex(
    "43 10 04 01"  # video: 1080p60, 720p60, 640 by 480
    "23 09 07 01"  # audio: two channels of PCM, at 32, 44.1 and 48 kHz, in 16 bits
    "83 01 00 00"  # speakers: left and right
    "65 030c00 1000"  # HDMI's own block, without which the port is DVI
)
_UNDERSCAN, _BASIC_AUDIO, _NATIVE_TIMINGS = 0x80, 0x40, 1


def block(content: bytes) -> bytes:
    return content.ljust(127, b"\0") + bytes([-sum(content) % 256])


def edid() -> bytes:
    header = bytes([2, 3, 4 + len(DATA_BLOCKS), _UNDERSCAN | _BASIC_AUDIO | _NATIVE_TIMINGS])
    return block(bytes.fromhex("".join(BASE))) + block(header + DATA_BLOCKS)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(edid())
