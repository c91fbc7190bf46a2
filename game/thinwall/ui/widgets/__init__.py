"""What every screen draws with: the canvas, lettering, panels and the two bars."""
