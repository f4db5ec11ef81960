"""Layout, card art, scenes, sound and words. Draws what it is given and decides nothing."""

import os

# pygame greets on standard output when it is imported, and that stream is for results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
