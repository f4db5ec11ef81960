"""Makes the standard streams and file names safe to use, however the command was started."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from snapbox.errors import SnapboxError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_STDIN, _STDOUT, _STDERR = 0, 1, 2


def take_names_as_utf8() -> None:
    """In a Latin-1 locale Python could not name a folder that the kiosk and a USB stick can.

    It decides that as it starts, so this starts it again. The streams keep the locale's encoding.
    """
    encoding = sys.getfilesystemencoding()
    if encoding != "utf-8" and os.name == "posix" and "utf8" not in sys._xoptions:
        os.environ.setdefault("PYTHONIOENCODING", encoding)
        os.environ["PYTHONUTF8"] = "1"  # for the processes that this one starts
        with suppress(OSError):
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def mend_streams() -> None:
    """Afterwards any text can be written, and only standard output can fail."""
    # The next file to be opened would take a closed stream's number, and get what C code prints.
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(_plug(_STDIN), closefd=False)))
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.FileIO(_plug(_STDOUT), "w", closefd=False))
    if sys.stderr is None:
        sys.stderr = _forgiving(_plug(_STDERR), None)
    elif os.name == "posix":
        sys.stderr = _forgiving(_STDERR, sys.stderr.encoding)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def explain(error: OSError) -> SnapboxError:
    """For an error that no command dealt with. One that names no file is most likely a write."""
    if error.errno == errno.EBADF:
        return SnapboxError("Standard output is closed", "Send it to a file or to /dev/null")
    if error.errno in (errno.ENOSPC, errno.EDQUOT) and error.filename is None:
        return SnapboxError("There is no room for the output", "Make room, or send it elsewhere")
    return SnapboxError(str(error), "Check the file, disk or device, and try again")


def finish_output() -> None:
    """What cannot be written is dropped, or Python tries again as it exits, and complains."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)


def _plug(number: int) -> int:
    """Reading gives nothing, and writing fails as it would have."""
    nowhere = os.open(os.devnull, os.O_RDONLY)
    if nowhere != number:
        os.dup2(nowhere, number)
        os.close(nowhere)
    return number


class _Forgiving(io.FileIO):
    """A remark that cannot be made is no reason to stop, and there is nobody to tell."""

    def write(self, data: "ReadableBuffer", /) -> int:
        with suppress(OSError):
            super().write(data)
        return memoryview(data).nbytes


def _forgiving(number: int, encoding: str | None) -> io.TextIOWrapper:
    file = _Forgiving(number, "w", closefd=False)
    return io.TextIOWrapper(file, encoding, "backslashreplace", write_through=True)
