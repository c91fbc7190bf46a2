"""The ink map: one drawing, of which the SVG, the PDF and the ink view are all made."""
