"""Saved games. Each is a folder that holds game.json, and a level file for each level visited."""
