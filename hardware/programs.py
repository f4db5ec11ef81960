"""Programs that pip cannot install."""

import shutil
import subprocess

from snapbox.errors import SnapboxError

SYSTEM_PYTHON = "/usr/bin/python3"


def require(program: str, package: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise _missing(program, package)
    return path


def require_kicad() -> None:
    """Its module is in the system's Python, never in a virtual environment."""
    look = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pcbnew'))"
    if not shutil.which(SYSTEM_PYTHON) or subprocess.call([SYSTEM_PYTHON, "-I", "-c", look]):
        raise _missing("KiCad 6", "kicad")


def _missing(program: str, package: str) -> SnapboxError:
    return SnapboxError(
        f"The plans need {program}, which is not installed", f"Run: sudo apt install {package}"
    )
