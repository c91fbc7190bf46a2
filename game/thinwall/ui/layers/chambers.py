"""What only the window shows of a chamber: its squares, its beams, and a hint's arrow."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from thinwall.art.theme.sheet import TILE, Piece, Placement
from thinwall.geometry.grid import DIRECTIONS, Box, Cell
from thinwall.level.rules.pushing import board_of
from thinwall.play.walking.walk import Walk

_WAYS = dict(zip(DIRECTIONS, "nesw", strict=True))


def beams(walk: Walk, box: Box) -> Iterator[Placement]:
    """Yield the sprites of the seen beams of light in `box`, half a cell each."""
    for chamber in walk.level.chambers.values():
        board = board_of(chamber)
        for beam in board.beams(walk.state.pieces_of(chamber), chamber.shutters(walk.opened)):
            cells = list(map(board.cell, beam))
            halves = [half for a, b in pairwise(cells) for half in ((a, b), (b, a))]
            # Unless an eye stops it, a beam ends at the edge of its last cell.
            for cell, onward in halves if beam[-1] & board.eyes else halves[:-1]:
                if box.holds(cell) and cell in walk.seen:
                    yield _directed_sprite("beam", cell, cell, onward)


def arrow(walk: Walk, route: Sequence[Cell]) -> Iterator[Placement]:
    """Yield an arrow on the piece that a route ends by pushing, if there is a route."""
    if route:
        yield _directed_sprite("arrow", route[-1], [walk.position, *route][-2], route[-1])


def _directed_sprite(name: str, at: Cell, start: Cell, end: Cell) -> Placement:
    way = _WAYS[end[0] - start[0], end[1] - start[1]]
    return Placement(Piece(f"tiles/{name}_{way}"), at[0] * TILE, at[1] * TILE)


def squares(walk: Walk, box: Box) -> Iterator[Placement]:
    """Yield the faint grid on the seen floor of chambers in `box`, by which to count cells."""
    for chamber in walk.level.chambers.values():
        for x, y in sorted(filter(box.holds, chamber.floor & walk.seen)):
            if {(x - 1, y), (x, y - 1), (x - 1, y - 1)} <= chamber.floor:
                yield Placement(Piece("tiles/square"), x * TILE - TILE // 2, y * TILE - TILE // 2)
