"""A Thinwall level in any arcade game. docs/arcade.md is the guide."""
