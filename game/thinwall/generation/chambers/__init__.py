"""Chambers: where they go, and the puzzles in them."""
