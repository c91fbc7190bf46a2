"""One player on one level: where they are, what they know, and what steers them."""
