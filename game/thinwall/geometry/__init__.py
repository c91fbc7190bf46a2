"""Cells, regions of them, and searching. It knows nothing of rooms."""
