"""The mends that a verdict can offer. Each raises `ThinwallError` if it cannot be made."""

from collections.abc import Iterable
from dataclasses import replace

from thinwall.common.errors import ThinwallError
from thinwall.editor.tools.hallway import course_between, dig_course
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing

_NEAREST = 6  # pairs of rooms to try


def join(draft: Reshaper, lost: set[int], reached: set[int]) -> None:
    """Dig a hallway, or open a way if they touch, from a `lost` room to a `reached` one."""
    editable = draft.map
    taken = Region(cell for it in editable.passages.values() for cell in it.ends)
    sides = [[editable.rooms[id] for id in sorted(ids)] for ids in (lost, reached)]
    near, far = ([room for room in rooms if not room.secret] or rooms for rooms in sides)

    def gap(one: Region, other: Region) -> int:
        a, b = one.box, other.box
        return max(0, a.left - b.right, b.left - a.right) + max(
            0, a.top - b.bottom, b.top - a.bottom
        )

    pairs = sorted(
        ((a, b) for a in near for b in far), key=lambda it: gap(it[0].ground, it[1].ground)
    )
    courses = []
    for here, there in pairs[:_NEAREST]:
        starts, goals = (room.ground - taken or room.ground for room in (here, there))
        course = course_between(draft, starts, goals, 1)
        if course and not any(
            draft.passage_between(*edge) for it in course.ends for edge in it.edges
        ):
            courses.append((len(course.cells) + 3 * (here.hallway + there.hallway), course))
    if not courses:
        raise ThinwallError("There is no space for a hallway.")
    dig_course(draft, min(courses, key=lambda it: it[0])[1], "arch")


def make_two_way(draft: Reshaper, drop: Passage) -> None:
    for passage in draft.map.doorway(drop).passages:
        draft.set_passage(replace(passage, one_way=False))


def move_key(draft: Reshaper, key: Thing, rooms: set[int]) -> None:
    """Move a key to the furthest of `rooms` from the start, avoiding hallways."""
    draft.move(key, _hiding_place(draft, rooms))


def add_key(draft: Reshaper, lock: str, rooms: set[int]) -> None:
    """Put a key for `lock`, or a lever for a portcullis, in the furthest of `rooms`."""
    portcullis = any(it.lock == lock and it.is_portcullis for it in draft.map.passages.values())
    draft.place("lever" if portcullis else "key", _hiding_place(draft, rooms), lock)


def stairs_to_floor(draft: Reshaper, up: bool) -> None:
    """Move the stairs up or down to the nearest free middle of a room that is not secret."""
    cell = _nearest_floor(draft, draft.ends[0 if up else 1])
    if up:
        draft.move_stairs(start=cell)
    else:
        draft.move_stairs(exit=cell)


def thing_to_floor(draft: Reshaper, thing: Thing) -> None:
    """Move a thing to the nearest free middle of a room that is not secret."""
    draft.move(thing, _nearest_floor(draft, thing.at))


def _hiding_place(draft: Reshaper, rooms: set[int]) -> Cell:
    """Return a free cell in whichever of the rooms is furthest from the start, hallways last."""
    steps = draft.distances(draft.ends[0])
    cells = _free_middles_of_rooms(draft, rooms)
    return max(
        cells,
        key=lambda cell: (not draft.map.rooms[draft.map.owner(cell)].hallway, steps.get(cell, 0)),
    )


def _nearest_floor(draft: Reshaper, cell: Cell) -> Cell:
    """Return the nearest free middle of a room that is not secret, or raise if none is free."""
    cells = _free_middles_of_rooms(draft, draft.map.rooms.keys() - draft.map.scenery.secret)
    return min(cells, key=lambda it: abs(it[0] - cell[0]) + abs(it[1] - cell[1]))


def _free_middles_of_rooms(draft: Reshaper, rooms: Iterable[int]) -> list[Cell]:
    """Return the middle of each room's free floor. Raise if no room has any."""
    grounds = (draft.map.rooms[id].ground for id in sorted(rooms))
    if not (cells := [free.centre for it in grounds if (free := it - draft.occupied(it))]):
        raise ThinwallError("There is no free floor.")
    return cells
