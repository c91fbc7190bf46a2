"""The player's sprite. The walk moves at once; the sprite glides after it along the same cells."""

from collections import deque
from math import dist

from thinwall.art.theme.sheet import TILE, Placement, player_tile
from thinwall.geometry.grid import Cell, Direction
from thinwall.play.walking.steering import REPEAT


class Avatar:
    def __init__(self, cell: Cell) -> None:
        self.position: tuple[float, float] = cell
        self._ahead: deque[Cell] = deque()
        self._walked = 0.0
        self._rested = 1.0

    def glide_to(self, cell: Cell) -> None:
        """Queue a cell for the sprite to glide to, after those already queued."""
        self._ahead.append(cell)

    def jump_to(self, cell: Cell) -> None:
        self._ahead.clear()
        self.position = cell

    def update(self, seconds: float) -> None:
        """Glide along the queued cells, the faster the further the sprite lags behind the walk."""
        self._rested = 0 if self._ahead else self._rested + seconds
        if not self._ahead:
            return
        lag = dist(self.position, self._ahead[0]) + len(self._ahead) - 1
        stride = max(1, lag) * seconds / REPEAT
        self._walked += min(stride, 0.3)
        while self._ahead and (gap := dist(self.position, self._ahead[0])) <= stride:
            self.position = self._ahead.popleft()
            stride -= gap
        if self._ahead:
            x, y = self.position
            to_x, to_y = self._ahead[0]
            share = stride / gap
            self.position = x + (to_x - x) * share, y + (to_y - y) * share

    def placement(self, facing: Direction) -> Placement:
        frame = (1, 0, 2, 0)[int(self._walked * 1.5) % 4] if self._rested < 0.05 else 0
        x, y = self.position
        return Placement(player_tile(facing, frame), round(x * TILE), round(y * TILE))
