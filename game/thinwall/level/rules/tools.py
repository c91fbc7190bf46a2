"""Where a pick or a plank can be used."""

from typing import NamedTuple

from thinwall.geometry.grid import Cell, Direction, towards
from thinwall.level.model.layout import Layout
from thinwall.level.model.things import Thing

PICK, PLANK = "pick", "plank"
LONGEST_GAP = 3  # cells


class Use(NamedTuple):
    tool: str
    start: Cell
    """Where the player stands."""
    gap: tuple[Cell, ...]
    """The open terrain that a plank lies across."""
    end: Cell
    """The floor beyond, or the cell of a gem."""
    prize: Thing | None = None


def use_towards(layout: Layout, start: Cell, direction: Direction) -> Use | None:
    """Return how a pick or plank can be used that way, if at all, sparing secrets and puzzles."""
    if not (room := layout.room_at(start)):
        return None
    gap: list[Cell] = []
    end = towards(start, direction)
    while _is_bare_open_terrain(layout, end) and len(gap) < LONGEST_GAP and not room.secret:
        gap.append(end)
        end = towards(end, direction)
    tool = PLANK if gap else PICK
    if any(map(layout.chamber_at, gap)) or (gap and room.id in layout.chambers):
        return None
    if prize := next((it for it in layout.things_at(end) if it.traits.freed_by == tool), None):
        return Use(tool, start, tuple(gap), end, prize)
    beyond = layout.room_at(end)
    if not beyond or beyond.secret:
        return None
    is_wall = beyond.id != room.id and not layout.passage_between(start, end)
    return Use(tool, start, tuple(gap), end) if gap or is_wall else None


def _is_bare_open_terrain(layout: Layout, cell: Cell) -> bool:
    kind = layout.terrain_kind(cell)
    return kind is not None and kind.open and layout.box.holds(cell) and not layout.things_at(cell)
