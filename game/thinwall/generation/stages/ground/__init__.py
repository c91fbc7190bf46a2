"""The stages that make rooms and terrain."""
