"""Room shapes. Each is a function from a `Site` to the cells that it would like."""

from collections.abc import Callable

from thinwall.generation.shapes.cave import cave
from thinwall.generation.shapes.diamond import diamond
from thinwall.generation.shapes.polyomino import polyomino
from thinwall.generation.shapes.rectangle import rectangle
from thinwall.generation.shapes.round import round_room
from thinwall.generation.shapes.site import Site
from thinwall.generation.shapes.squiggle import squiggle

__all__ = ["SHAPES", "Shape", "Site"]

Shape = Callable[[Site], int]

SHAPES: dict[str, Shape] = {
    "cave": cave,
    "squiggle": squiggle,
    "diamond": diamond,
    "round": round_room,
    "rectangle": rectangle,
    "polyomino": polyomino,
}
