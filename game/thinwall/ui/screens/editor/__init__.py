"""The editor's screens. What they edit with is in thinwall/editor."""
