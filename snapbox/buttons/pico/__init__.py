"""The host's side of the Pico button board. `board.py` is the way in."""
