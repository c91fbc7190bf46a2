"""What helps the player choose a way: chalk signs, and a glow at each doorway not yet taken."""

from collections.abc import Iterator

from thinwall.art.theme.sheet import TILE, Piece, Placement
from thinwall.geometry.grid import Box
from thinwall.level.rules.moves import lets_through
from thinwall.play.walking.walk import Walk


def chalk(walk: Walk, box: Box) -> Iterator[Placement]:
    """Yield the chalk signs beside the passages in `box`, in rooms that have been entered."""
    cells = {cell for way in walk.level.passages_in(box) for cell in way.ends} & walk.seen
    for x, y in sorted(cells):
        if walk.level.owner((x, y)) in walk.entered and (sign := walk.signposts.at((x, y))):
            yield Placement(Piece(f"tiles/chalk_{sign}"), x * TILE, y * TILE)


def glows(walk: Walk, box: Box) -> Iterator[Placement]:
    """Yield a glow at each seen, passable doorway in `box` into a room not yet entered."""
    level, locked = walk.level, walk.locked
    for way in level.passages_in(box):
        if way.edge and not way.traits.secret:
            for near, (x, y) in (way.ends, way.ends[::-1]):
                is_new = (
                    level.owner(near) in walk.entered and level.owner((x, y)) not in walk.entered
                )
                if is_new and near in walk.seen and lets_through(way, near, locked):
                    yield Placement(
                        Piece("tiles/way_glow"),
                        (near[0] + 3 * x) * TILE // 4,
                        (near[1] + 3 * y) * TILE // 4,
                    )
