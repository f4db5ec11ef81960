"""What `snapbox flash` runs on the Pico, with the firmware's files. It is not stored there."""

# MicroPython has no pathlib.
# ruff: noqa: PTH102, PTH104, PTH123, PTH208

import os


def install(files: dict[str, bytes]) -> str:
    """Says what came of it: a word, and for some words a detail."""
    chip = os.uname().machine
    if "RP2040" not in chip and "RP2350" not in chip:
        return "chip " + chip
    import rp2

    if not hasattr(rp2, "DMA"):
        return "old " + os.uname().release
    try:
        return ("done " if "RP2040" in chip else "untried ") + _store(files)
    except OSError as error:
        return "unwritable " + str(error)


def _store(files: dict[str, bytes]) -> str:
    """main.py changes last and by renaming, so a pulled plug or a full disk loses nobody's work."""
    if "snapboard" not in os.listdir():
        os.mkdir("snapboard")
    for name, content in files.items():
        with open("snapboard/main.new" if name == "main.py" else name, "wb") as file:
            file.write(content)
    kept = _set_aside(files["main.py"])
    os.rename("snapboard/main.new", "main.py")
    return kept


def _set_aside(ours: bytes) -> str:
    """The new name of a main.py that is not ours, if there is one."""
    names = os.listdir()
    if "main.py" not in names:
        return ""
    with open("main.py", "rb") as file:
        if file.read(len(ours) + 1) == ours:
            return ""
    number = 1
    while f"main-before-snapbox-{number}.py" in names:
        number += 1
    kept = f"main-before-snapbox-{number}.py"
    os.rename("main.py", kept)
    return kept
