"""What the stages share: growing a room, finding a route, joining and locking."""
