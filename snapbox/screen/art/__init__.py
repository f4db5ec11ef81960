"""The cards: every deck's faces and its back, and people's own pictures."""
