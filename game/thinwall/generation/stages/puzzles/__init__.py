"""The stages that give the player something to work out."""
