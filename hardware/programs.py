"""Programs that pip cannot install."""

import shutil

from snapbox.errors import SnapboxError


def require(program: str, package: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise SnapboxError(
            f"The plans need {program}, which is not installed", f"Run: sudo apt install {package}"
        )
    return path
