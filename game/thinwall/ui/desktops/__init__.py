"""One file per window system, whose `Desktop` is arcade's window with its faults mended."""
