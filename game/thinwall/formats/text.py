"""The level as a drawing in text. Cells and edges take turns along each line, and down the page."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase

from thinwall.art.scene import Scene
from thinwall.formats.contents import contents, title
from thinwall.formats.job import Files, Job
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN

_ROLE_MARKS = {"hallway": ".", "secret": "?"}
_PLAIN_LEGEND = "a-z room", ". hallway", "? secret room", "# rock", "| - wall"


def files(job: Job) -> Files:
    return {job.path: (line.encode() for line in text_map_lines(job.level, job.progress))}


def text_map_lines(level: Level, progress: Callable[[float], None]) -> Iterator[str]:
    """Yield the map in characters, walls between cells, and then its title, legend and contents."""
    scene = Scene(level)
    page = [["#"] * (2 * level.width + 1) for _ in range(2 * level.height + 1)]

    def put(a: Cell, b: Cell, symbol: str) -> None:
        page[a[1] + b[1] + 1][a[0] + b[0] + 1] = symbol

    def fill(ground: Region, between: str, symbol: str) -> None:
        for y, left, right in ground.runs():
            if between:
                for line in page[2 * y : 2 * y + 3]:
                    line[2 * left : 2 * right + 1] = between * (2 * (right - left) + 1)
            page[2 * y + 1][2 * left + 1 : 2 * right : 2] = symbol * (right - left)

    fill(Region(thing.at for thing in level.things), " ", " ")
    for room in level.rooms:
        fill(room.ground, " ", _ROLE_MARKS.get(room.role, ascii_lowercase[(room.id - 1) % 26]))
    for name, ground in level.terrain.items():
        kind = TERRAIN[name]
        fill(ground, kind.glyph if kind.open else "", kind.glyph)
    progress(0.3)
    for wall in scene.all_walls():
        put(*wall, "|" if wall.a[1] == wall.b[1] else "-")
        for x, y in wall.ends:
            page[2 * y][2 * x] = "+"
    progress(0.7)
    marks = [mark for mark in scene.marks() if mark.kind.glyph]
    for mark in marks:
        put(mark.cells[0], mark.cells[-1], mark.kind.glyph)
    yield from ("".join(line) + "\n" for line in page)

    kinds = dict.fromkeys(
        [*(mark.kind for mark in marks), *map(TERRAIN.__getitem__, level.terrain)]
    )
    legend = [*_PLAIN_LEGEND, *(f"{kind.glyph} {kind.title}" for kind in kinds)]
    yield f"\n{title(level)}\n"
    yield from ("   ".join(legend[at : at + 5]) + "\n" for at in range(0, len(legend), 5))
    yield from (f"\n{line}" for line in contents(level))
    yield "\n"
