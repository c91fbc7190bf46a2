"""What the screens draw, from the ground up."""
