"""What is at stake below an expedition's first depth: a torch that burns, and snuffers.

None of it is part of the level, and none of it bars a way, so the level's proof stands.
assets/expedition.toml has the figures.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from math import ceil, dist
from random import Random
from typing import NamedTuple

from thinwall.art.marks import Mark
from thinwall.geometry.grid import DIRECTIONS, Box, Cell, towards
from thinwall.level.level import Level
from thinwall.level.model.kinds import ASHES, FLASK, SNUFFER, THINGS, Kind
from thinwall.level.model.passage import PassagesWhere, Shut
from thinwall.level.model.room import Room
from thinwall.system.resources import table

LEAST_SIGHT = 3  # cells
_DIMS_BELOW = 0.6  # of a full torch
_FLASKS = 2
_WAKES_WITHIN = 0.45  # of the torch's reach
_GIVES_UP = 12  # steps from the player
_WET = "shallows", "bridge"


@dataclass(eq=False)
class Snuffer:
    at: Cell
    turns_awake: int = 0
    """How many of the player's steps it has been awake for. It rests on every third."""


class LightChange(NamedTuple):
    cause: Kind
    steps: int


@dataclass
class Stakes:
    full: int
    """The steps of light in a fresh torch."""
    light: int
    flasks: set[Cell]
    snuffers: list[Snuffer]
    spent_braziers: set[Cell] = field(default_factory=set)

    @property
    def chasing(self) -> set[Cell]:
        """Return the cells of the snuffers that are awake."""
        return {it.at for it in self.snuffers if it.turns_awake}

    def sight(self, most: int) -> int:
        """Return how many cells the torch reaches, if a fresh one reaches `most`."""
        share = min(1, self.light / (_DIMS_BELOW * self.full))
        return LEAST_SIGHT + ceil((most - LEAST_SIGHT) * share)

    def burn(self, level: Level, player: Cell) -> LightChange | None:
        """Burn the torch for a step to `player`, and feed it from a flask or a brazier there."""
        self.light = max(0, self.light - (not level.chamber_at(player)))
        if player in self.flasks:
            self.flasks.remove(player)
            return self._change_light(FLASK, table("expedition")["stakes"]["flask"])
        for cell in {towards(player, way) for way in DIRECTIONS} - self.spent_braziers:
            is_brazier = any(it.traits is THINGS["brazier"] for it in level.things_at(cell))
            if is_brazier and level.seat(cell) == level.owner(player):
                self.spent_braziers.add(cell)
                return self._change_light(ASHES, table("expedition")["stakes"]["brazier"])
        return None

    def move_snuffers(self, level: Level, player: Cell, shut: Shut) -> LightChange | None:
        """Let the snuffers that are awake follow the player. One that catches up is gone."""
        for snuffer in [it for it in self.snuffers if it.turns_awake or it.at == player]:
            snuffer.turns_awake += 1
            if snuffer.at != player and snuffer.turns_awake % 3:
                if cell := _next_cell(level, snuffer.at, player, shut):
                    snuffer.at = cell
                else:
                    snuffer.turns_awake = 0
            if snuffer.at == player:
                self.snuffers.remove(snuffer)
                taken = min(self.light, table("expedition")["stakes"]["snuffer"])
                return self._change_light(SNUFFER, -taken)
        return None

    def wake_snuffers(
        self, level: Level, player: Cell, shut: Shut, lit: Set[Cell], sight: int
    ) -> bool:
        """Wake each snuffer near the torch that can follow it. Return whether any woke."""
        near = (it for it in self.snuffers if dist(it.at, player) <= _WAKES_WITHIN * sight)
        asleep = (it for it in near if it.at in lit and not it.turns_awake)
        woken = [it for it in asleep if _next_cell(level, it.at, player, shut)]
        for snuffer in woken:
            snuffer.turns_awake = 1
        return bool(woken)

    def marks(self, seen: Set[Cell], visible: Set[Cell]) -> Iterator[Mark]:
        """Yield a mark for each flask and snuffer that the player knows the place of."""
        yield from (Mark(FLASK, (cell,)) for cell in sorted(self.flasks & seen))
        yield from (Mark(SNUFFER, (it.at,)) for it in self.known_snuffers(seen, visible))

    def known_snuffers(self, seen: Set[Cell], visible: Set[Cell]) -> list[Snuffer]:
        """Return the snuffers in sight, and those asleep on a cell that has been seen."""
        return [it for it in self.snuffers if it.at in (visible if it.turns_awake else seen)]

    def _change_light(self, cause: Kind, steps: int) -> LightChange:
        self.light += steps
        return LightChange(cause, steps)


def _next_cell(level: Level, snuffer: Cell, player: Cell, shut: Shut) -> Cell | None:
    """Return where a snuffer steps to follow the player, or None if it has lost them."""
    near = Box.at(player).grown(_GIVES_UP)
    barred = {
        cell for name in _WET if name in level.terrain for cell in level.terrain[name].within(near)
    }
    barred.update(*(chamber.floor for chamber in level.chambers.values()))
    if player in barred or not level.owner(player):
        return None
    closed = PassagesWhere(lambda way: way in shut or way.traits.leaps)
    return level.flow(player, shut=closed, blocked=barred, limit=_GIVES_UP).next(snuffer)


def stakes_for(level: Level, depth: int, solution: list[Cell]) -> Stakes:
    """Return a fresh torch, flasks off the way of `solution`, and snuffers by the best prizes."""
    figures = table("expedition")["stakes"]
    rng = Random(f"stakes:{level.seed}")
    burning = sum(not level.chamber_at(cell) for cell in solution)
    full = round(figures["torch"] + figures["for_par"] * burning)
    on_the_way = set(map(level.owner, solution))
    rooms = [
        it for it in level.rooms if it.ordinary and not it.vault and level.start not in it.ground
    ]
    rng.shuffle(rooms)
    rooms.sort(key=lambda room: room.id in on_the_way)
    flasks = [
        cells[0] for room in rooms[:_FLASKS] if (cells := _bare_cells(level, room, room.centre))
    ]
    worth = {it.at: it.traits.worth for it in level.things if it.traits.worth or it.traits.freed_by}
    keys = [it.at for it in level.things if it.is_key and it.traits.carried]
    prizes = [*flasks[:1], *keys, *sorted(worth, key=worth.__getitem__), *flasks[1:]]
    guarded: dict[int, Snuffer] = {}
    for prize in prizes:
        room = level.rooms_by_id.get(level.seat(prize))
        if room in rooms and (
            cells := [it for it in _bare_cells(level, room, prize) if it not in flasks]
        ):
            guarded.setdefault(room.id, Snuffer(cells[0]))
    return Stakes(full, full, set(flasks), list(guarded.values())[: 1 + depth // 2])


def _bare_cells(level: Level, room: Room, near: Cell) -> list[Cell]:
    """Return the cells of a room with nothing on them, nearest to `near` first."""
    cells = (it for it in room.ground if not level.things_at(it) and not level.passages_at(it))
    bare = (it for it in cells if not level.terrain_kind(it) and it != level.exit)
    return sorted(bare, key=lambda cell: dist(cell, near))
