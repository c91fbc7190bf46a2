"""The ink map and the room key, in the formats that they come in."""
