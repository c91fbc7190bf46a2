"""Maps for virtual tabletops. Each comes with its picture and a key for the game master."""
