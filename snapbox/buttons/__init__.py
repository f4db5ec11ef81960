"""Each kind of button, as stamped edges in and lamps out."""
