"""Scenery: each cell's terrain, and the room that it appears to be part of.

Open terrain and the cell under anything solid belong to no room, yet neither is rock. So each cell
has a *seat*: the room that it appears to be part of, or `OPEN`, or `ROCK`.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from thinwall.geometry.region import Region
from thinwall.level.model.flat import Flat
from thinwall.level.model.kinds import TERRAIN, Kind
from thinwall.level.model.room import ROCK, Room
from thinwall.level.model.things import Thing

OPEN = -1


class Scenery(NamedTuple):
    """Flat lists by `grid.number`, for use inside `level` only."""

    seats: Sequence[int]
    terrain: Sequence[Kind | None]
    hiding: Set[int]
    """The cells that can be seen, but not seen past."""
    secret: Set[int]
    """The ids of the secret rooms."""

    @classmethod
    def of(
        cls,
        flat: Flat,
        rooms: Iterable[Room],
        terrain: Mapping[str, Region],
        things: Iterable[Thing],
    ) -> "Scenery":
        grid = flat.grid
        seats = list(flat.owners)
        kinds: list[Kind | None] = [None] * grid.length
        hiding: set[int] = set()
        for name, ground in terrain.items():
            kind = TERRAIN[name]
            ground.stamp(grid, kinds, kind)
            if kind.open:
                ground.stamp(grid, seats, OPEN)
            if kind.hides:
                hiding.update(map(grid.number, ground))
        solid = [thing for thing in things if thing.traits.solid and grid.box.holds(thing.at)]
        hiding.update(grid.number(thing.at) for thing in solid if thing.traits.hides)
        secret = frozenset(room.id for room in rooms if room.secret)
        seat_solids([grid.number(thing.at) for thing in solid], seats, grid.stride, secret)
        return cls(tuple(seats), tuple(kinds), frozenset(hiding), secret)

    def brink(self, one: int, other: int) -> bool:
        """Tell whether two seats meet with no wall: one is `OPEN`, the other a non-secret room."""
        if one != OPEN != other:
            return False
        room = other if one == OPEN else one
        return room > ROCK and room not in self.secret


def seat_solids(cells: list[int], seats: list[int], stride: int, secret: Set[int]) -> None:
    """Set each solid thing's entry in `seats` to the room most around it, outer things first."""
    while True:
        found = {}
        for i in cells:
            beside = seats[i - 1], seats[i + 1], seats[i - stride], seats[i + stride]
            rooms = [seat for seat in beside if seat > ROCK]
            if seats[i] == ROCK and rooms:
                found[i] = min(rooms, key=lambda id: (id in secret, -rooms.count(id), id))
        if not found:
            return
        for i, room in found.items():
            seats[i] = room
