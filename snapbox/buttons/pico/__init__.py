"""The host's side of the Pico button board. `button_board.py` is the way in."""
