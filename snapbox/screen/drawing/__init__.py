"""The means of drawing, which know nothing of Snap: boxes, sprites, text and the canvas."""
