"""Where a square body of several cells can go (rule 15).

A body's place is the cell under its top left corner. It stands wholly in one room, except when it
passes straight through a doorway that is at least as wide.
"""

from collections import defaultdict
from collections.abc import Iterable

from thinwall.geometry.grid import DIRECTIONS, Box, Cell
from thinwall.geometry.region import Region
from thinwall.geometry.search import reach
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.passage import SECRET_DOORS, Passage
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import lets_through, locked


def block(place: Cell, side: int) -> Box:
    """Return the box of cells under a square body whose top left cell is `place`."""
    return Box(*place, place[0] + side, place[1] + side)


def landing(doorway: Doorway, cell: Cell) -> Box:
    """Return the square, as wide as a doorway, that lies against it on the side of `cell`.

    `cell` is an end of the doorway's first passage.
    """
    x, y = cell
    far_x, far_y = doorway.first.beyond(cell)
    back = doorway.width - 1
    return block((x - back * (far_x > x), y - back * (far_y > y)), doorway.width)


def is_an_end(hallway: Region, square: Box) -> bool:
    """Tell whether a square is an end of the hallway, which runs on from at most one side."""
    cells = list(square.cells())
    ahead = (((x + dx, y + dy) for x, y in cells) for dx, dy in DIRECTIONS)
    return sum(all(cell in hallway for cell in moved) for moved in ahead) <= 1


def rooms_out_of_reach(
    layout: BaseMap,
    doorways: Iterable[Doorway],
    things: Iterable[Thing],
    ends: tuple[Cell, Cell],
    side: int,
) -> list[int]:
    """Return the ids of the ordinary rooms that a body cannot enter, or whose exit it misses.

    The body, `side` cells wide, begins at `ends[0]`, takes each key it can, and finds no secret.
    """
    body = _Body(layout, side)
    links: dict[int, list[tuple[Passage, set[int]]]] = defaultdict(list)
    for doorway in doorways:
        for here, there in doorway.first.ends, doorway.first.ends[::-1]:
            if lets_through(doorway.first, here, SECRET_DOORS):
                sides = body.landings(doorway, here), body.landings(doorway, there)
                for near, far in zip(*sides, strict=True):
                    for piece in near:
                        links[piece].append((doorway.first, far))
    openers = [thing for thing in things if thing.opens]
    keys = {thing: body.over(thing.at) for thing in openers if thing.is_key}
    # The player may fetch a key from a secret room on foot.
    held = {key.opens for key in keys if layout.rooms_by_id[layout.owner(key.at)].secret}
    held |= {thing.opens for thing in openers if thing.is_goal}  # and may solve a chamber so
    shut = locked(held)
    reached = body.over(ends[0])

    def pieces_beyond(ring: set[int]) -> set[int]:
        return {far for near in ring for way, it in links[near] if way not in shut for far in it}

    while True:
        reached = reach(reached, pieces_beyond)
        if (found := {key.opens for key, pieces in keys.items() if pieces & reached}) <= held:
            break
        held |= found
    missed = {id for id, pieces in body.pieces_of.items() if reached.isdisjoint(pieces)}
    if reached.isdisjoint(body.over(ends[1])):
        missed.add(layout.owner(ends[1]))
    return sorted(id for id in missed if layout.rooms_by_id[id].ordinary)


class _Body:
    """The places where a body fits, in numbered connected pieces. It moves freely within one."""

    def __init__(self, layout: BaseMap, side: int) -> None:
        self._layout, self._side = layout, side
        self._pieces: list[Region] = []
        self.pieces_of: dict[int, range] = {}
        for id, room in layout.rooms_by_id.items():
            first = len(self._pieces)
            self._pieces += room.ground.fitting(side).pieces()
            self.pieces_of[id] = range(first, len(self._pieces))

    def over(self, cell: Cell) -> set[int]:
        """Return the numbers of the pieces in which the body can cover `cell`."""
        back = self._side - 1
        return self._within(cell, block((cell[0] - back, cell[1] - back), self._side))

    def landings(self, doorway: Doorway, end: Cell) -> list[set[int]]:
        """Return the body's piece at each place where it can pass a doorway, on `end`'s side."""
        if doorway.first.traits.leaps:
            return [self.over(end)]
        owner = self._layout.owner
        found = []
        for first in range(doorway.width - self._side + 1):
            part = Doorway(doorway.passages[first : first + self._side])
            cell = next(it for it in part.first.ends if owner(it) == owner(end))
            found.append(self._within(end, Box.at(landing(part, cell)[:2])))
        return found

    def _within(self, cell: Cell, places: Box) -> set[int]:
        """Return the numbers of the pieces of `cell`'s room that overlap `places`."""
        own = self.pieces_of[self._layout.owner(cell)]
        return {number for number in own if self._pieces[number].within(places)}
