"""The window. The only importer of arcade, and loaded only to play."""
