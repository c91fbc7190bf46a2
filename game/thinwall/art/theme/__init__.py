"""A theme's sheet of tiles: its layout, and its pictures."""
