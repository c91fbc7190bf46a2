"""What a level is made of: rooms, passages, terrain and things."""
