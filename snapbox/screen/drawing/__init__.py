"""The means of drawing, which know nothing of Snap: areas, sprites, text and the canvas."""
