"""The machine: users' files, the game's own files, signals and other processes."""
