"""The tileset and the tile layers that Tiled maps and Godot scenes share."""
