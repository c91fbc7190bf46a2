"""What the window keeps on disk: games, settings, exports and screenshots."""
