"""A texture with four bytes for each cell of a map, padded by one cell. Only changes are sent."""

from arcade import ArcadeContext

from thinwall.geometry.grid import Box, Cell


class CellTexture:
    def __init__(self, ctx: ArcadeContext, box: Box) -> None:
        self.box = box.grown(1)
        self.row = 4 * self.box.width
        self.data = bytearray(self.row * self.box.height)
        self.changed: set[Cell] = set()
        """The cells not yet uploaded. Code that writes to `data` must add them."""
        self.writes = 0
        """How often the texture has changed."""
        nearest = ctx.NEAREST, ctx.NEAREST
        self._texture = ctx.texture(self.box.size, data=self.data, dtype="u1", filter=nearest)

    def at(self, cell: Cell) -> int:
        """Return the index of a cell's first byte in `data`."""
        return (cell[1] + 1) * self.row + 4 * cell[0] + 4

    def use(self, unit: int) -> None:
        """Upload the changed cells, and bind the texture to a texture unit."""
        if self.changed:
            box = Box.around(self.changed)
            firsts = (self.at((box.left, y)) for y in range(box.top, box.bottom))
            data = b"".join(self.data[first : first + 4 * box.width] for first in firsts)
            self._texture.write(data, viewport=(box.left + 1, box.top + 1, *box.size))
            self.changed.clear()
            self.writes += 1
        self._texture.use(unit)
