"""The painted view: which tile goes where."""
