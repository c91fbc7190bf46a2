"""Chambers: rooms whose pieces, rightly placed, open a lock."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.passage import Passage
from thinwall.level.model.things import Thing

STRONGROOM = "strongroom"
"""The `vault` of the room behind a generated chamber's portcullis."""


class OuterLamp(NamedTuple):
    """A lamp in the next room, whose beam comes in by a doorway while that is open."""

    cells: tuple[Cell, ...]
    """The lamp's cell, and those that its beam crosses on the way to the doorway."""
    doorway: Passage


@dataclass(frozen=True, eq=False)
class Chamber:
    room: int
    floor: frozenset[Cell]
    holes: frozenset[Cell]
    """The water and chasm within reach, which a piece can fill."""
    things: tuple[Thing, ...]
    needed: tuple[Cell, ...]
    """The cells of the doorways, stairs and keys, which no solution may cut off."""
    outer_lamps: tuple[OuterLamp, ...] = ()

    @cached_property
    def pieces(self) -> tuple[Thing, ...]:
        """Return the blocks and mirrors, at their starting cells."""
        return tuple(thing for thing in self.things if thing.traits.pushed)

    @cached_property
    def goals(self) -> tuple[Thing, ...]:
        """Return the chamber's plates and sun eyes."""
        return tuple(thing for thing in self.things if thing.is_goal)

    @property
    def lock(self) -> str:
        """Return the name of the lock that the chamber's first goal opens, or ""."""
        return self.goals[0].opens or ""

    @cached_property
    def box(self) -> Box:
        """Return the box round the chamber's floor, holes, things and outer lamps."""
        beyond = (cell for lamp in self.outer_lamps for cell in lamp.cells)
        return Box.around([*self.floor, *self.holes, *(it.at for it in self.things), *beyond])

    def shutters(self, opened: Container[Passage]) -> list[Passage]:
        """Return the doors that keep an outer lamp's beam out, as they are not among `opened`."""
        doorways = (lamp.doorway for lamp in self.outer_lamps)
        return [way for way in doorways if way.traits.shuts and way not in opened]

    def holds(self, cell: Cell) -> bool:
        """Tell whether a cell is the chamber's floor or one of its holes."""
        return cell in self.floor or cell in self.holes


def chambers_of(layout: BaseMap, things: Iterable[Thing], stairs: Iterable[Cell]) -> list[Chamber]:
    """Return a chamber for each room with a plate or an eye. Elsewhere a block is only a marker."""
    things = tuple(things)
    ids = {layout.seat(thing.at) for thing in things if thing.is_goal} & layout.rooms_by_id.keys()
    within: dict[int, list[Thing]] = defaultdict(list)
    if ids:
        for thing in things:
            within[layout.seat(thing.at)].append(thing)
    lamps = {it.at for it in things if it.traits.shines and layout.seat(it.at) not in ids}
    return [_build_chamber(layout, id, within[id], set(stairs), lamps) for id in sorted(ids)]


def _build_chamber(
    layout: BaseMap, id: int, things: list[Thing], stairs: set[Cell], lamps: set[Cell]
) -> Chamber:
    """Return a room's chamber, with the holes its pieces could fill and the cells to keep free."""
    room = layout.room(id)
    reach = sum(thing.traits.pushed for thing in things)
    holes: set[Cell] = set()
    edge = set() if room.secret else set(room.ground)
    for _ in range(reach):
        beside = {towards(cell, way) for cell in edge for way in DIRECTIONS} - holes
        edge = {cell for cell in beside if layout.box.holds(cell) and _can_be_filled(layout, cell)}
        holes |= edge
    taken = {thing.at for thing in things if thing.traits.taken}
    doorways = [cell for cell in room.ground if layout.passages_at(cell)]
    others = [cell for cell in room.ground if cell in stairs or cell in taken]
    outer = tuple(lamp for cell in doorways for lamp in outer_lamps_at(layout, cell, lamps))
    needed = *doorways, *others
    return Chamber(id, frozenset(room.ground), frozenset(holes), tuple(things), needed, outer)


def outer_lamps_at(layout: BaseMap, cell: Cell, lamps: Container[Cell]) -> Iterator[OuterLamp]:
    """Yield each of `lamps` that shines straight across the next room and in at `cell`."""
    for way in layout.passages_at(cell):
        if way.is_free and way.edge:
            x, y = way.beyond(cell)
            outwards = x - cell[0], y - cell[1]
            cells = [(x, y)]
            while layout.owner(cells[-1]) == layout.owner((x, y)):
                cells.append(towards(cells[-1], outwards))
            if cells[-1] in lamps and layout.seat(cells[-1]) == layout.owner((x, y)):
                yield OuterLamp(tuple(reversed(cells)), way)


def _can_be_filled(layout: BaseMap, cell: Cell) -> bool:
    return (kind := layout.terrain_kind(cell)) is not None and kind.sinks
