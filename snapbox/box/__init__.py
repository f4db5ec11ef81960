"""The loop and its modes: attract, lobby, play, results, menu and service."""
