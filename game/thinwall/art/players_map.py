"""The level as the players' map has it: with nothing that points to a secret or a prize (rule 20).

A hallway that ends at a secret door would show where to search. So the map leaves it out, as far
back as its last fork, and has plain wall where it begins.
"""

from random import Random

from thinwall.geometry.grid import DIRECTIONS, Cell, towards
from thinwall.geometry.region import Region
from thinwall.level.editing.draft import Draft
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.level import Level
from thinwall.level.model.room import Room

_WIDEST = 5  # cells across a hallway


def without_giveaways(level: Level) -> Level:
    """Return the level without its gems, and without the hallways that end at a secret door."""
    gems = [thing for thing in level.things if thing.traits.freed_by]
    doors = (way for way in level.passages if way.traits.secret)
    ends = [cell for door in doors for cell in door.ends if _is_in_a_hallway(level, cell)]
    if not gems and not ends:
        return level
    editable = EditableMap.copy_of(level)
    draft = Draft(editable, level.origin(), Random(0))
    for gem in gems:
        draft.remove(gem)
    for end in ends:  # the list grows, as one blind hallway may lead out of another
        if (hallway := editable.room_at(end)) and hallway.hallway:
            blind = _blind_part(editable, hallway, end)
            ends += [way.beyond(cell) for cell in blind for way in editable.passages_at(cell)]
            _fill(draft, editable, blind)
    return editable.level(**level.origin())


def _is_in_a_hallway(level: Level, cell: Cell) -> bool:
    room = level.room_at(cell)
    return room is not None and room.hallway


def _blind_part(editable: EditableMap, hallway: Room, end: Cell) -> Region:
    """Return the branch of a hallway that has `end`, if it leads to no stairs or plain doorway."""
    ways = [editable.passages[way.id] for way in editable.graph.ways_from(hallway.id)]
    doorways = dict.fromkeys(editable.doorway(way) for way in ways if not way.traits.secret)
    places = [Region(doorway.cells) & hallway.ground for doorway in doorways]
    stairs = [Region([cell]) for cell in editable.ends or () if cell in hallway.ground]
    if len(places) < 2 and not stairs:
        return hallway.ground
    first, *others = *places, *stairs
    in_use = Region.union([first, *others, *(_lane(hallway.ground, first, it) for it in others)])
    return (hallway.ground - in_use).piece(end)


def _lane(ground: Region, here: Region, there: Region) -> Region:
    """Return the widest lane through a hallway from one place to another."""
    for width in range(_WIDEST, 0, -1):
        squares = ground.fitting(width)
        firsts, lasts = (squares.near(it, width - 1) for it in (here, there))
        if path := squares.path(firsts, lasts, len(squares), Random(0)):
            return Region(path).swept(width) | ground.near(here | there, width - 1)
    return Region()


def _fill(draft: Draft, editable: EditableMap, cells: Region) -> None:
    """Turn cells into rock. A bridge among them becomes the terrain that it crossed."""
    bridges = list((cells & editable.terrain.get("bridge", Region())).pieces())
    draft.fill(cells)
    for bridge in bridges:
        kinds = (editable.terrain_kind(towards(it, way)) for it in bridge for way in DIRECTIONS)
        if crossed := next((kind for kind in kinds if kind and kind.open), None):
            draft.lay(crossed.name, bridge)
