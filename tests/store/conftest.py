from contextlib import ExitStack, closing

import pytest

from snapbox.store.saving import Games
from tests.store.disks import shared_folder


@pytest.fixture
def folder():
    with shared_folder() as path:
        yield path


@pytest.fixture
def start(folder):
    """Opens the saved games, as a box does when it starts."""
    with ExitStack() as boxes:
        yield lambda: boxes.enter_context(closing(Games(folder)))
