"""Rooms' names and descriptions: writing them, and keeping them true as the map changes."""
