"""Changing a map: the edits, the map that they change, and the public `Draft`."""
