"""Keeps the surfaces that sprites are painted on from swelling the heap."""

import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BYTES = 128 * 1024


def give_memory_back() -> None:
    """What is free now, and from now on large blocks at once. glibc would keep several MB."""
    if sys.platform == "linux":
        import ctypes

        library = ctypes.CDLL(None)
        with suppress(AttributeError):  # Another C library may have neither.
            for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
                library.mallopt(setting, _LARGE_BYTES)
            library.malloc_trim(0)
