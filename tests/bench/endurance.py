"""Does memory creep? Its peak after 10 simulated hours of play at 1080p, beside 1 hour's."""

from tests.bench.footprint import peaks_mb
from tests.bench.row import Row
from tests.bench.screens import gles_screen

LEVEL_MB = 5


def measure():
    with gles_screen(is_free=False):
        first, tenth = peaks_mb(60, 600)
    name, is_level = "Memory after 10 simulated hours (MB)", tenth <= first + LEVEL_MB
    yield Row(name, tenth, first, f"{LEVEL_MB} more", is_level, "after 1 hour")
