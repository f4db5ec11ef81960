"""The cards: three decks, their back, and the font that the whole screen shares."""
