"""Give loops a purpose: ways that lead only back, and ways that are secret.

A drop, a door barred on one side or a secret door takes the place of a passage only if there is a
long way round it that needs no key. So the top of each drop can be regained, and nobody gets stuck.
"""

from collections.abc import Callable, Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.joining import can_reach_out, dig
from thinwall.generation.digging.locking import can_shut, lever_name, lock, spare_a_door
from thinwall.generation.digging.room_walks import Walker
from thinwall.generation.digging.route import Goals
from thinwall.generation.digging.routes import find_route
from thinwall.generation.notes import Locks
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.room_graph import Way
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import lets_through, locked

_MOST_ROOMS = 24  # to look through for a way round
_LEAST_SAVING = 12  # steps
_TRIES = 4


def make_shortcuts(build: Build, rng: Random) -> Iterator[Step]:
    """Turn passages with a long way round into drops, doors barred on one side or secret doors."""
    recipe = build.recipe
    loops = _Loops(build, rng)
    kinds: list[tuple[float, Callable[[Way], str | None]]] = [
        (recipe.drops, loops.drop),
        (recipe.bars, loops.bar),
        (recipe.shortcuts, loops.hide),
    ]
    jobs = [make for rate, make in kinds for _ in range(build.how_many(rate, rng))]
    rng.shuffle(jobs)
    made = 0
    for make in jobs:
        if not (caption := loops.apply(make)) and (dug := loops.dig(far_afield=not made)):
            yield dug[0]
            caption = make(dug[1])
        if caption:
            made += 1
            yield build.step(caption)
    build.report_count(made, len(jobs), "drops, barred doors and secret shortcuts")


def _rooms_without_dead_ends(walker: Walker) -> set[int]:
    """Return the rooms that are left once dead ends are pruned, again and again."""
    ways = {room: len(walker.ways_from(room)) for room in walker.rooms}
    dead = [room for room in ways if ways[room] == 1]
    for room in dead:
        for way in walker.ways_from(room):
            ways[way.onward] -= 1
            if ways[way.onward] == 1:
                dead.append(way.onward)
    return ways.keys() - dead


class _Loops:
    def __init__(self, build: Build, rng: Random) -> None:
        self._build = build
        self._rng = rng
        self._walker = Walker(build)
        walker = self._walker
        self._from_start = walker.walks([build.owner(build.targets.start)]).steps
        homeward = [
            way for room in walker.rooms for way in walker.ways_from(room) if self._leads_back(way)
        ]
        rng.shuffle(homeward)
        for errand in build.note(Locks).errands:  # the way back from a key comes first
            door = errand.entrance.room
            homeward += walker.walks([errand.room], None, door, 8 * _MOST_ROOMS).to(door)
        looped = _rooms_without_dead_ends(walker)
        self._candidates = [way for way in homeward if way.room in looped and way.onward in looped]
        rooms = [room.id for room in build.grown_rooms()]
        self._diggers = [
            *rng.sample(rooms, len(rooms)),
            *(errand.room for errand in build.note(Locks).errands),
        ]

    def apply(self, make: Callable[[Way], str | None]) -> str | None:
        """Apply `make` to the first of the next few passages that will take it."""
        tries = _TRIES
        while self._candidates and tries:
            if self._plain(way := self._candidates.pop()):
                if caption := make(way):
                    return caption
                tries -= 1
        return None

    def dig(self, far_afield: bool) -> tuple[Step, Way] | None:
        """Dig a hallway that makes a loop. Return its step and the way into it, or None."""
        build, walker = self._build, self._walker
        if build.recipe.join == "gates":
            return None
        for _ in range(min(len(self._diggers), 4 if far_afield else 2)):
            room = build.rooms[self._diggers.pop()]
            around = walker.walks(
                [room.id],
                lambda way: self._free(way) and not build.passages[way.id].lock,
                most_rooms=_MOST_ROOMS,
            ).steps
            far = [
                id
                for id, steps in around.items()
                if steps > 3 * build.targets.span and id in build.ordinary
            ]
            near = build.graph.neighbours([room.id])
            near |= build.graph.neighbours(id for id in near if build.rooms[id].hallway)
            goals = Region.union(build.rooms[id].ground for id in far if id not in near)
            limit = (build.targets.span + build.targets.spacing) * (3 if far_afield else 2) // 2
            route = (
                find_route(build, room.ground, Goals(goals), limit, self._rng) if goals else None
            )
            if route and (build.recipe.join != "rooms" or can_reach_out(build, route)):
                step, _ = dig(build, route, self._rng, " as a way back")
                walker.measure_new_passages()
                return step, build.graph.way(room.id, build.next_passage_id - 1)
        return None

    def drop(self, way: Way) -> str | None:
        """Turn `way` into a drop and return a caption, or return None if it will not do."""
        if self._build.passages[way.id].lock or not self._way_round(way.onward, way.room, way):
            return None
        top, foot = self._ends(way)
        self._build.alter(way.id, a=top, b=foot, kind="arch", one_way=True)
        return "Made a drop"

    def bar(self, way: Way) -> str | None:
        """Turn `way` into a door with a lever on one side and return a caption, or else None."""
        build = self._build
        cell, _ = self._ends(way)
        if cell in build.claims.stairs or build.things_at(cell) or not self._takes_a_door(way):
            return None
        # One way into a locked zone may become its way out, if the walk round goes by another.
        old = self._build.passages[way.id].lock
        if not self._way_round(way.onward, way.room, way, old):
            return None
        name = lever_name(build)
        lock(build, [way.id], name, "door")
        build.place([Thing("lever", cell, name)], build.rooms[way.room])
        return "Barred a door on one side"

    def hide(self, way: Way) -> str | None:
        """Turn `way` into a secret door and return a caption, or return None if it will not do."""
        ends = (way.room, way.onward), (way.onward, way.room)
        if (
            self._build.passages[way.id].lock
            or not self._takes_a_door(way)
            or not all(self._way_round(*pair, way) for pair in ends)
        ):
            return None
        self._build.alter(way.id, kind="secret")
        spare_a_door(self._build, way.id)
        return "Made a secret shortcut"

    def _leads_back(self, way: Way) -> bool:
        """Tell whether a way is a locked zone's, or leads nearer to the start."""
        if way.id in self._build.note(Locks).outsides:
            return True
        return (self._from_start[way.room], way.room) > (self._from_start[way.onward], way.onward)

    def _ends(self, way: Way) -> tuple[Cell, Cell]:
        return way.cell, self._build.graph.turned(way).cell

    def _plain(self, way: Way) -> bool:
        """Tell whether a way could still become a shortcut. A zone's lock counts only outwards."""
        passage = self._build.passages[way.id]
        if self._build.note(Locks).outsides.get(way.id, way.onward) != way.onward:
            return False
        there = (thing for cell in passage.ends for thing in self._build.things_at(cell))
        barred = passage.lock and any(map(Doorway((passage,)).is_barred_by, there))
        return not (passage.one_way or barred or passage.traits.leaps or passage.traits.secret)

    def _free(self, way: Way, key: str | None = None) -> bool:
        """Tell whether a body can take a way with no secret, and only `key` or a lever at it."""
        build = self._build
        passage, least = build.passages[way.id], build.widths.least
        if (
            least > 1
            and build.widths.of_doorway.get(way.id, 1) < least
            and not passage.traits.leaps
        ):
            return False
        if passage.lock:
            held = {key, *(thing.opens for thing in build.things_at(way.cell))}
            return lets_through(passage, way.cell, locked(held))
        return not passage.traits.secret and lets_through(passage, way.cell, ())

    def _way_round(self, start: int, goal: int, way: Way, key: str | None = None) -> bool:
        """Tell whether a walk that avoids `way` exists, and is long enough for `way` to matter."""
        walks = self._walker.walks(
            [start],
            lambda other: other.id != way.id and self._free(other, key),
            goal,
            _MOST_ROOMS,
        )
        return walks.steps.get(goal, 0) >= self._walker.lengths[way.id] + _LEAST_SAVING

    def _takes_a_door(self, way: Way) -> bool:
        """Tell whether a passage can have a door: it lies in a wall, not at the end of a bridge."""
        (left, top), (right, bottom) = sorted(self._ends(way))
        width = self._build.widths.of_doorway.get(way.id, 1)
        around = Box(left - 1, top - 1, right + 1 + width, bottom + 1 + width)
        return not self._build.open_terrain.within(around) and can_shut(self._build, way.id)
