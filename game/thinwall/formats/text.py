"""The level as a drawing in text. Cells and edges take turns along each line, and down the page."""

import json
from collections.abc import Iterator
from string import ascii_lowercase

from thinwall.art.scene import Scene
from thinwall.cavern.kinds import THINGS
from thinwall.cavern.level import Level
from thinwall.formats.job import Files, Job
from thinwall.geometry.grid import Cell

_ROLE_MARKS = {"hallway": ".", "secret": "?"}
_LEGEND = """\
a-z room   . hallway   ? secret room   # rock   < start   > exit   * gate
| - wall   ' arch   D door   S secret door
"""


def files(job: Job) -> Files:
    return {job.path: (line.encode() for line in drawing(job.level))}


def title(level: Level) -> str:
    """One line that names a level. Quoting keeps a seed on that line, whatever it holds."""
    seed, style = (json.dumps(text, ensure_ascii=False) for text in (level.seed, level.style))
    return f"Thinwall level: seed {seed}, style {style}, {level.width}x{level.height}"


def drawing(level: Level) -> Iterator[str]:
    page = [["#"] * (2 * level.width + 1) for _ in range(2 * level.height + 1)]

    def mark(a: Cell, b: Cell, symbol: str) -> None:
        page[a[1] + b[1] + 1][a[0] + b[0] + 1] = symbol

    for room in level.rooms:
        letter = _ROLE_MARKS.get(room.role, ascii_lowercase[(room.id - 1) % 26])
        for y, left, right in room.ground.runs():
            for line in page[2 * y : 2 * y + 3]:
                line[2 * left : 2 * right + 1] = " " * (2 * (right - left) + 1)
            page[2 * y + 1][2 * left + 1 : 2 * right : 2] = letter * (right - left)
    for wall in level.walls():
        mark(*wall, "|" if wall.a[1] == wall.b[1] else "-")
        for x, y in wall.ends:
            page[2 * y][2 * x] = "+"
    marks = Scene(level).marks()
    for shown in marks:
        if shown.kind.glyph:
            mark(shown.cells[0], shown.cells[-1], shown.kind.glyph)
    yield from ("".join(line) + "\n" for line in page)
    yield f"\n{title(level)}\n{_LEGEND}"
    kinds = {thing.traits for thing in level.things}
    yield from (
        f"{kind.glyph} {kind.title}\n" for kind in THINGS.values() if kind in kinds and kind.glyph
    )
    yield from (f"gate {way.a} to {way.b}\n" for way in level.passages if way.traits.leaps)
