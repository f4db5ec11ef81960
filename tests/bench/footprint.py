"""Start-up time, memory and idle CPU of the whole program, at 1080p on SDL's dummy drivers.

The baseline is a bare pygame window with one line of text. Start-up is the median of 15 runs of
each, in turn, from the spawn to the first flip: ours is the title, and the start to the first frame
of attract mode is given too. Memory is the peak resident size, over 10 simulated hours of 12 bots'
party games that are drawn, sounded and saved. Idle CPU is taken over 30 s.
"""

import compileall
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import snapbox
from tests.bench.row import Row

BARE_WINDOW = """
import os, socket, time, pygame
pygame.display.init()
pygame.font.init()
screen = pygame.display.set_mode((1920, 1080))
screen.fill("purple")
screen.blit(pygame.font.Font(None, 100).render("Snap!", True, "white"), (100, 100))
pygame.display.flip()
sender = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
sender.sendto(b"Starting READY=1", os.environ["NOTIFY_SOCKET"])
time.sleep(60)
"""
SETTINGS = "[screen]\nsize = [1920, 1080]\nidle_minutes = 0.1\n"
LEVEL_MB = 5


@contextmanager
def started(folder, *args):
    """The process, with the ms until its first frame and until it was ready to play."""
    address = Path(folder, "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(address))
        listener.settimeout(60)
        began = time.perf_counter()
        env, quiet = os.environ | {"NOTIFY_SOCKET": str(address)}, subprocess.DEVNULL
        with subprocess.Popen(
            [sys.executable, *args], env=env, stdout=quiet, stderr=quiet
        ) as child:
            try:
                message, times_ms = b"", []
                for word in (b"Starting", b"READY=1"):
                    while word not in message:
                        message = listener.recv(4096)
                    times_ms.append((time.perf_counter() - began) * 1000)
                yield child, times_ms
            finally:
                child.kill()
                address.unlink()


def peak_mb(pid="self"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def play_for_hours():
    """Prints the peak after 1 hour and after 10."""
    from snapbox.box.assembly import Parts, assemble
    from snapbox.box.clock import VirtualClock
    from snapbox.box.live_settings import LiveSettings
    from snapbox.box.modes.attract import Attract
    from snapbox.screen.sound.speaker import Speaker
    from snapbox.store.places import data_folder
    from snapbox.store.saving import Games
    from snapbox.store.settings import Settings
    from tests.screen.opening import open_display

    # A pass every 0.7 s sees every card and call, though not every step of each motion.
    clock = VirtualClock(shortest_us=700_000)
    parts = Parts(clock, LiveSettings(Settings(preset="party")), (), games=Games(data_folder()))
    parts.display, parts.speaker = open_display((1920, 1080)), Speaker(7, "")
    box = assemble(parts)
    for hours in (1, 10):
        while clock.now_us < hours * 3_600e6:
            if isinstance(box.mode, Attract):
                box.mode = box.flow.play(clock.now_us, frozenset(), frozenset(range(1, 13)))
            box.step()
        print(peak_mb())
    parts.games.close()


def measure():
    compileall.compile_dir(Path(snapbox.__file__).parent, quiet=1)  # as installing it does
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "box.toml").write_text(SETTINGS)
        game, bare = ("-m", "snapbox", "--config", f"{folder}/box.toml"), ("-c", BARE_WINDOW)
        starts = {game: [], bare: []}
        for args in [game, bare] * 15:
            with started(folder, *args) as (child, times_ms):
                starts[args].append(times_ms)
                bare_mb = peak_mb(child.pid)
        (title, ready), (theirs, _) = (
            map(median, zip(*runs, strict=True)) for runs in starts.values()
        )
        yield Row("start to first frame (ms)", title, theirs, "twice or less", title <= 2 * theirs)
        yield Row("start to attract mode (ms)", ready, theirs, "reported", met=True)

        with started(folder, *game) as (child, _):
            time.sleep(10)
            before = cpu_seconds(child.pid)
            time.sleep(30)
            percent = (cpu_seconds(child.pid) - before) / 30 * 100
        yield Row(
            "CPU while idle and dimmed (% of a core)", percent, 100, "2 or less", percent <= 2
        )

    played = subprocess.run([sys.executable, "-m", __name__], capture_output=True, check=True)
    first, tenth = map(float, played.stdout.split()[-2:])
    yield Row("memory (MB)", tenth, bare_mb, "100 more at most", tenth <= bare_mb + 100)
    name = "memory after 10 simulated hours, beside 1 (MB)"
    yield Row(name, tenth, first, f"level: {LEVEL_MB} more at most", tenth <= first + LEVEL_MB)


if __name__ == "__main__":
    play_for_hours()
