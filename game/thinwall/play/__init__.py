"""A walk through a level: where the player is and what they have seen. No window."""
