"""A game without its window: walking through levels, their history, and saved games."""
