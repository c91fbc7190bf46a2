"""The table: the game master's screen, and the players' window."""
