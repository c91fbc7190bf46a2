"""The two flat views: rooms in colour, and black borders on white."""
