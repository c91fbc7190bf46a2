"""The versions of the program, the generator and the stored formats."""

VERSION = "4.0.0"

# Raised by any change to what a seed gives. tests/catalogue/ holds each version to its levels.
GENERATOR_VERSION = 4

LEVEL_FILE_VERSION = 1
SAVED_GAME_VERSION = 2
SETTINGS_VERSION = 1
NO_GENERATOR = 0  # for a map that was drawn by hand, or imported
