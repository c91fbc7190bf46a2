"""An evening at the table: what a game master has shown of a level. It needs no window."""
