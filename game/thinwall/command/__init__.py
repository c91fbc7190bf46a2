"""The `thinwall` command."""
