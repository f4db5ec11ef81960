"""Keeps the surfaces that sprites are painted on from swelling the heap."""

import sys
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BYTES = 128 * 1024
_SPARE_BYTES = 512 * 1024
"""Kept in hand, so that painting a word need not ask the system for pages."""


def give_memory_back() -> None:
    """What is free now, and from now on large blocks at once. glibc would keep several MB."""
    if sys.platform == "linux":
        import ctypes

        library = ctypes.CDLL(None)
        with suppress(AttributeError):  # Another C library may have neither.
            library.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
            library.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)
            library.malloc_trim(0)
