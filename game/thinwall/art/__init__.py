"""Which tile goes where, as plain data, and painting a level with Pillow."""
