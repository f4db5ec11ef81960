"""Writes a folder of plans, and says when one is out of date.

Other people's renderers give other bytes from one version to the next. So a folder's ledger holds
two digests for each file: of what it was made from, and of the file as it was written. A file is
current while both hold, and only the others are rendered again.
"""

import inspect
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from snapbox.errors import SnapboxError

LEDGER = "made-from.txt"
_HEADING = "snapbox plans 1: a digest of what each file was made from, one of the file, its name"


class File(NamedTuple):
    name: str
    source: str
    render: Callable[[], bytes]


def written(name: str, text: str) -> File:
    """A file whose every byte is decided here."""
    return File(name, text, text.encode)


def rendered(name: str, render: Callable[[], bytes], subject: object, *code: ModuleType) -> File:
    """A file that depends only on `subject`, which is plain data, and on those modules."""
    texts = (Path(inspect.getfile(module)).read_text(encoding="utf-8") for module in code)
    return File(name, repr(subject) + "".join(texts), render)


def stale(folder: Path, files: list[File]) -> list[str]:
    """The names of the files that are missing, changed, out of date or no longer wanted."""
    ledger = _read_ledger(folder)
    wanted = {file.name: _entry(folder, file) for file in files}
    return sorted(name for name in ledger | wanted if ledger.get(name) != wanted.get(name))


def write(folder: Path, files: list[File], lender: Path) -> list[str]:
    """Bring the folder up to date and name what changed. If a renderer fails, nothing does.

    A file that is current in the lender's folder is copied from there. So a box of another size
    needs neither KiCad nor ngspice.
    """
    _refuse_to_overwrite(folder, files)
    changed = stale(folder, files)
    lent = _read_ledger(lender)

    def content_of(file: File) -> bytes:
        current = lent.get(file.name) == _entry(lender, file)
        return (lender / file.name).read_bytes() if current else file.render()

    contents = {file.name: content_of(file) for file in files if file.name in changed}
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in changed:
            path.unlink()
            if path.parent != folder and not any(path.parent.iterdir()):
                path.parent.rmdir()
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    lines = [_HEADING, *(f"{_entry(folder, file)}  {file.name}" for file in files)]
    (folder / LEDGER).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return changed


def _refuse_to_overwrite(folder: Path, files: list[File]) -> None:
    theirs = [file.name for file in files if (folder / file.name).exists()]
    if theirs and not (folder / LEDGER).exists():
        raise SnapboxError(
            f"{folder} is not a folder of plans, and its {theirs[0]} would be overwritten",
            "Give --out a new or empty folder",
        )


def _entry(folder: Path, file: File) -> str:
    path = folder / file.name
    content = _digest(path.read_bytes()) if path.is_file() else "missing"
    return f"{_digest(file.source.encode())} {content}"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _read_ledger(folder: Path) -> dict[str, str]:
    path = folder / LEDGER
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.exists() else []
    entries = (line.partition("  ") for line in lines)
    return {name: entry for entry, _, name in entries if name}
