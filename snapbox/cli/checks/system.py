"""What the operating system says. Whatever it lacks, off a Pi or off Linux, comes back empty."""

import subprocess
from pathlib import Path

ROOT = Path("/")


def files(pattern: str) -> list[Path]:
    return sorted(ROOT.glob(pattern))


def text(pattern: str) -> str:
    return "".join(file.read_text(errors="replace") for file in files(pattern))


def output(*command: str) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return result.stdout.strip() if result.returncode == 0 else ""


def unit_property(name: str) -> str:
    return output("systemctl", "show", "--value", f"--property={name}", "snapbox.service")
