"""The parts of every tabletop format: a picture, lines of several sorts, lights and a key."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import isqrt
from pathlib import Path

from thinwall.art.ink.rooms import Outlines
from thinwall.art.paint import LEAST_FOR_LITTER, paints_slopes
from thinwall.art.painted.decor import lights
from thinwall.art.scene import Scene
from thinwall.common.errors import Argument, ThinwallError
from thinwall.common.wording import as_text
from thinwall.formats.contents import contents, story_in_lines, title
from thinwall.formats.job import Job
from thinwall.formats.png import MAX_PICTURE_SIDE, encoded, picture_of
from thinwall.geometry.contours import chained, straight_runs, traced, without_straights
from thinwall.geometry.grid import Cell, Edge, Point
from thinwall.level.model.doorway import Doorway
from thinwall.level.rules.outlines import Tracing

# In pixels.
FOUNDRY_GRID = 100  # Foundry's importer gives a scene this grid, whatever the file says.
LEAST_GRID = 20  # Foundry takes nothing smaller.
_LARGEST_IMPORT = 16_383  # The importer turns the picture into WebP, which holds no more.
_MOST_PIXELS = 67 * 1024 * 1024  # Owlbear's importer shrinks a larger picture, but not its walls.


class Tabletop:
    def __init__(self, job: Job, for_foundry: bool = False) -> None:
        """Choose a cell size that every importer takes, raised if need be `for_foundry`."""
        self.job = job
        self.level = level = job.level
        side = max(level.width, level.height)
        most = isqrt(_MOST_PIXELS // (level.width * level.height))
        if for_foundry:
            most = max(most, LEAST_GRID)
        most = min(most, _LARGEST_IMPORT // side)
        least = min(LEAST_GRID, most)
        sizes = FOUNDRY_GRID, 50, 25, least
        self.cell_size = job.fit_cell_size(sizes, most * side, MAX_PICTURE_SIDE)
        if self.cell_size < least:
            raise ThinwallError(
                "Use a ", Argument("cell_size"), f" of {least} or more: tabletops need that much."
            )
        self.scene = Scene(level, "unmarked")

    def beside(self, path: Path, sort: str) -> tuple[Path, Path]:
        """Return the paths of the key and the picture that go beside the file at `path`."""
        stem = as_text(re.sub(r"(?i)\.foundry$", "", path.stem))
        size = f"{self.level.width}x{self.level.height}"
        return path.with_name(f"{stem}-{sort}-key.txt"), path.with_name(f"{stem}-{sort}-{size}.png")

    @cached_property
    def picture(self) -> list[bytes]:
        """Return the map as a PNG file, in pieces."""
        return list(encoded(picture_of(self.job, self.scene), self.cell_size, self.job.progress))

    def picture_file(self) -> Iterator[bytes]:
        yield from self.picture

    @cached_property
    def doorways(self) -> list[Doorway]:
        """Return the level's doorways, without its gates."""
        return [it for it in self.level.doorways() if not it.first.traits.leaps]

    def walls(self) -> list[Edge]:
        """Return the edges that have a wall, not counting secret doors."""
        doors = (way for way in self.level.passages if way.traits.secret)
        secret = {way.ends[::step] for way in doors for step in (1, -1)}
        return [edge for edge in self.scene.all_walls() if edge[:] not in secret]

    def lines(self, edges: Iterable[Edge]) -> list[list[Point]]:
        """Join edges end to end into lines that follow the walls as they are drawn."""
        if self._tracing:
            return traced((edge.ends for edge in edges), self.place)
        if self.job.view != "ink":
            return [list(line) for line in chained(straight_runs(edges))]
        lines = chained(sorted(list(edge.ends) for edge in edges))
        return [without_straights(list(map(self.place, line))) for line in lines]

    def place(self, corner: Cell) -> Point:
        """Return the point at which a wall is drawn for a grid corner."""
        if self.job.view == "ink":
            return self._outlines.place(corner)
        return self._tracing.place(corner) if self._tracing else corner

    def lights(self) -> Iterator[tuple[Point, str]]:
        """Yield each light's position, and its colour as six hexadecimal digits."""
        littered = self.job.view == "painted" and self.cell_size >= LEAST_FOR_LITTER
        for (x, y), glow in lights(self.scene, self.level.box, littered):
            yield (x + 0.5, y + 0.5), bytes(self.scene.atlas.swatch[glow]).hex()

    def key(self, advice: Iterable[str]) -> Iterator[bytes]:
        """Yield the lines of the game master's text key, with `advice` on importing."""
        head = (
            title(self.level),
            "For the game master. Squares are (column, row), from (0, 0) at the top left.",
            "Room numbers and gate names are those on the maps made with --gm.",
            "Keys and treasure are not in the picture. Secret rooms are, for the fog to hide.\n",
        )
        for lines in head, advice, [""], contents(self.level), story_in_lines(self.level):
            yield from (f"{line}\n".encode() for line in lines)

    @cached_property
    def _tracing(self) -> Tracing | None:
        """Return the painted view's outlines, or None if the picture shows no slopes."""
        if self.job.view != "painted" or not paints_slopes(self.scene, self.cell_size):
            return None
        return Tracing(self.level, sloped=self.scene.atlas.has_slopes)

    @cached_property
    def _outlines(self) -> Outlines:
        return Outlines(self.scene, self.level.box)
