"""The game's window. It is loaded only to play or to edit."""
