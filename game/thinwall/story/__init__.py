"""What only the game master knows: why a place is there, who is in it, and what they guard."""
