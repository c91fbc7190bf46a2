"""Chambers: rooms whose pieces, rightly placed, open a lock."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.model.base_map import BaseMap
from thinwall.level.model.things import Thing

STRONGROOM = "strongroom"
"""The `vault` of the room behind a generated chamber's portcullis."""


@dataclass(frozen=True, eq=False)
class Chamber:
    room: int
    floor: frozenset[Cell]
    holes: frozenset[Cell]
    """The water and chasm within reach, which a piece can fill."""
    things: tuple[Thing, ...]
    needed: tuple[Cell, ...]
    """The cells of the doorways, stairs and keys, which no solution may cut off."""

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
        return self.goals[0].opens or ""

    @cached_property
    def box(self) -> Box:
        return Box.around([*self.floor, *self.holes, *(thing.at for thing in self.things)])

    def holds(self, cell: Cell) -> bool:
        return cell in self.floor or cell in self.holes


def chambers_of(layout: BaseMap, things: Iterable[Thing], stairs: Iterable[Cell]) -> list[Chamber]:
    """Return a chamber for each room with a plate or an eye. Elsewhere a block is only a marker."""
    things = tuple(things)
    ids = {layout.seat(thing.at) for thing in things if thing.is_goal} & layout.rooms_by_id.keys()
    within: dict[int, list[Thing]] = defaultdict(list)
    if ids:
        for thing in things:
            within[layout.seat(thing.at)].append(thing)
    return [_build_chamber(layout, id, within[id], set(stairs)) for id in sorted(ids)]


def _build_chamber(layout: BaseMap, id: int, things: list[Thing], stairs: set[Cell]) -> Chamber:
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
    return Chamber(
        id, frozenset(room.ground), frozenset(holes), tuple(things), (*doorways, *others)
    )


def _can_be_filled(layout: BaseMap, cell: Cell) -> bool:
    return (kind := layout.terrain_kind(cell)) is not None and kind.sinks
