"""The level, and the questions that can be asked about it."""
