"""Chalk signs at forks, which say what lies each way."""

from collections import deque

from thinwall.geometry.grid import Cell
from thinwall.level.level import Level

MEANINGS = {
    "stairs": "steps. The way down lies this way.",
    "block": "a block. A chamber lies this way.",
    "key": "a key. One lies this way, or a lever does.",
    "coin": "a gem. Something of worth lies this way.",
    "cross": "a cross. There is nothing this way, unless it is hidden.",
}
_MOST_ROOMS = 24  # that are looked through from one fork


class Signposts:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._signs: dict[int, dict[Cell, str]] = {}

    def at(self, cell: Cell) -> str:
        """Return the name of the chalk sign at a cell, or "" if it has none."""
        return self.in_room(self._level.owner(cell)).get(cell, "")

    def in_room(self, id: int) -> dict[Cell, str]:
        """Return a room's signs by doorway cell. Each names the nearest thing that way."""
        if id not in self._signs:
            self._signs[id] = self._signs_in(id) if id and id not in self._level.chambers else {}
        return self._signs[id]

    def _signs_in(self, fork: int) -> dict[Cell, str]:
        """Return a fork's signs by doorway cell, with a cross for a dead end. Others get none."""
        level = self._level
        doorways = self._neighbours(fork)
        if len(doorways) < (2 if fork == level.owner(level.start) else 3):
            return {}
        queue = deque(doorways.items())
        signs: dict[Cell, str] = {}
        met = {fork} | doorways.keys()
        loops: set[Cell] = set()
        first_by = dict(doorways)
        while queue and len(met) < _MOST_ROOMS:
            room, cell = queue.popleft()
            if sign := self._sign_for_contents(room):
                signs.setdefault(cell, sign)
            for other in self._neighbours(room):
                if other not in met:
                    met.add(other)
                    first_by[other] = cell
                    queue.append((other, cell))
                elif first_by.get(other, cell) != cell:
                    loops.add(cell)
            if room == level.owner(level.start):
                loops.add(cell)
        dead_ends = set(doorways.values()) - loops - {cell for _, cell in queue}
        cells = list(doorways.values())
        chalked = dict.fromkeys(dead_ends, "cross") | signs
        return {cell: sign for cell, sign in chalked.items() if cells.count(cell) == 1}

    def _neighbours(self, room: int) -> dict[int, Cell]:
        """Map each room that `room` opens onto, secrets apart, to the cell that leads there."""
        links = self._level.links(room)
        return {
            link.room.id: next(it for it in link.passage.ends if self._level.owner(it) == room)
            for link in links
            if not link.passage.traits.secret
        }

    def _sign_for_contents(self, id: int) -> str:
        level = self._level
        things = [
            it for it in level.things_in(level.room(id).ground.box) if level.seat(it.at) == id
        ]
        signs = {
            "stairs": level.owner(level.exit) == id,
            "block": id in level.chambers,
            "key": any(thing.is_key for thing in things),
            "coin": any(it.traits.worth or it.traits.gives or it.traits.freed_by for it in things),
        }
        return next((sign for sign, applies in signs.items() if applies), "")
