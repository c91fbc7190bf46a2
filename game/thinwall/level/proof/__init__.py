"""Whether a level can be finished, and how."""
