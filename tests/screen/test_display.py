import os
import subprocess
import sys

import pygame
import pytest

from snapbox.errors import SnapboxError
from snapbox.screen.probe import display_fault
from snapbox.screen.views import Look
from tests.gallery.frames import frames
from tests.gallery.tables import NOW
from tests.screen.looking import SMALL
from tests.screen.opening import open_display
from tests.tools import need

KNOWN = frames(Look(5))


@pytest.fixture(autouse=True)
def closed():
    pygame.display.quit()
    yield
    pygame.display.quit()


@pytest.fixture
def no_screen(monkeypatch):
    """SDL takes the first driver that works, and this makes it one that was not asked for."""
    start = pygame.display.init

    def fall_back():
        with monkeypatch.context() as patch:
            patch.setenv("SDL_VIDEODRIVER", "dummy")
            start()

    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", fall_back)


@pytest.fixture
def display():
    return open_display(SMALL)


def python(*arguments, **environment):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SDL_", "PYGAME_"))}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=inherited | environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.usefixtures("no_screen")
def test_a_driver_that_shows_nothing_is_refused():
    with pytest.raises(SnapboxError, match=r"no display.*simulate --watch"):
        open_display(SMALL)
    assert "no display" in str(display_fault())
    assert not pygame.display.get_init()


def test_a_kiosk_waits_for_its_screen_and_says_why(monkeypatch):
    reasons = []

    def wait(reason):
        reasons.append(reason)
        if len(reasons) == 3:
            monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    monkeypatch.setenv("SDL_VIDEODRIVER", "late")
    display = open_display(SMALL, fullscreen=True, on_wait=wait)
    display.show(KNOWN["attract"], NOW)
    assert reasons == ["There is no display to play on (late not available)"] * 3
    assert display.flips == 1
    assert not pygame.mouse.get_visible()
    assert not pygame.display.get_allow_screensaver()


@pytest.mark.filterwarnings("ignore:no fast renderer")
def test_a_console_asks_for_the_renderer_that_a_lite_system_has(monkeypatch):
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": "dummy"})
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    open_display(SMALL)
    assert os.environ["SDL_RENDER_DRIVER"] == "opengles2"


@pytest.mark.parametrize(("driver", "status"), [("dummy", 0), ("none-such", 1)])
def test_the_probe_answers_by_its_status_alone(driver, status):
    done = python("-m", "snapbox.screen.probe", SDL_VIDEODRIVER=driver)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", "")


def test_a_still_picture_is_flipped_once(display):
    assert [display.show(KNOWN["table"], NOW + n) for n in range(5)] == [None] * 5
    assert display.flips == 1


def test_an_uncovered_window_is_drawn_again(display):
    display.show(KNOWN["table"], NOW)
    window = pygame.display.get_surface()
    before = window.get_buffer().raw
    window.fill("black")
    pygame.event.post(pygame.Event(pygame.VIDEOEXPOSE))
    display.show(KNOWN["table"], NOW)
    is_restored = window.get_buffer().raw == before
    assert is_restored


def test_keys_wait_in_their_order_and_other_events_do_not_pile_up(display):
    kinds = [pygame.KEYDOWN, pygame.KEYUP, pygame.KEYDOWN, pygame.JOYBUTTONDOWN, pygame.QUIT]
    for kind in kinds:
        pygame.event.post(pygame.Event(kind))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION))
    display.show(KNOWN["table"], NOW)
    assert [event.type for event in pygame.event.get()] == kinds


IN_A_REAL_WINDOW = """
import subprocess, sys, time
from tests.screen.opening import open_display
from snapbox.screen.views import Frame, LobbyScene, Look
import pygame

frame = Frame(Look(12), LobbyScene({}, frozenset(), "party", None))
display = open_display((800, 480))
display.show(frame, 0)
pygame.event.clear()
window = str(pygame.display.get_wm_info()["window"])
subprocess.run(f"xdotool windowsize {window} 1000 700 mousemove 9 9 click 1".split(), check=True)
while display.projector.canvas.size == (800, 480):
    time.sleep(0.01)
    display.show(frame, 0)
surface = pygame.display.get_surface()
print(surface.size, surface.get_at((999, 699))[:3], pygame.mixer.get_init())
for _ in range(20):
    time.sleep(0.01)
    display.show(frame, 0)
print(pygame.event.get(), display.flips < 10)
print(sorted({"numpy", "PIL", "polib"} & sys.modules.keys()))
"""


def test_a_real_window_follows_a_resize_and_loads_nothing_it_does_not_need():
    need("xdotool")
    server = subprocess.Popen([need("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    with server:
        try:
            done = python(
                "-c",
                IN_A_REAL_WINDOW,
                DISPLAY=f":{server.stdout.readline().strip()}",
                SDL_VIDEODRIVER="x11",
            )
        finally:
            server.terminate()
    assert done.stdout.splitlines() == ["(1000, 700) (33, 17, 58) None", "[] True", "[]"], (
        done.stderr
    )
