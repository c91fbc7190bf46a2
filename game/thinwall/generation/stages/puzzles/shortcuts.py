"""Give loops a purpose: ways that lead only back, and ways that are secret.

A drop, a door barred on one side or a secret door takes the place of a passage only if there is a
long way round it that needs no key. So the top of each drop can be regained, and nobody gets stuck.
"""

from collections.abc import Callable, Iterator
from random import Random

from thinwall.generation.digging.joining import can_reach_out, dig
from thinwall.generation.digging.locking import can_shut, lever_name, lock, spare_a_door
from thinwall.generation.digging.room_walks import Way, Web
from thinwall.generation.digging.routes import Goals, find_route
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.things import Thing

_MOST_ROOMS = 24  # to look through for a way round
_LEAST_SAVING = 12  # steps
_TRIES = 4


def make_shortcuts(draft: Draft, rng: Random) -> Iterator[Step]:
    recipe, loops = draft.recipe, _Loops(draft, rng)
    kinds: list[tuple[float, Callable[[Way], str | None]]] = [
        (recipe.drops, loops.drop),
        (recipe.bars, loops.bar),
        (recipe.shortcuts, loops.hide),
    ]
    jobs = [make for rate, make in kinds for _ in range(draft.how_many(rate, rng))]
    rng.shuffle(jobs)
    made = 0
    for make in jobs:
        if not (caption := loops.apply(make)) and (dug := loops.dig(far_afield=not made)):
            yield dug[0]
            caption = make(dug[1])
        if caption:
            made += 1
            yield draft.step(caption)
    draft.note(made, len(jobs), "drops, barred doors and secret shortcuts")


def _without_dead_ends(web: Web) -> set[int]:
    """The rooms that are left once all with only one way out have been struck off."""
    ways = {room: len(found) for room, found in web.ways.items()}
    dead = [room for room in ways if ways[room] == 1]
    for room in dead:
        for way in web.ways[room]:
            ways[way.onward] -= 1
            dead += [way.onward] * (ways[way.onward] == 1)
    return ways.keys() - dead


class _Loops:
    def __init__(self, draft: Draft, rng: Random) -> None:
        self._draft, self._rng, self._web = draft, rng, Web(draft)
        web = self._web
        self._from_start = web.walks([draft.owner(draft.targets.start)], lambda way: True).steps
        self._only: dict[int, int] = {}
        """For each drop and barred door, the room that it can be taken from."""
        homeward = [way for ways in web.ways.values() for way in ways if self._leads_back(way)]
        rng.shuffle(homeward)
        for key, door in draft.errands:  # the way back from a key comes first
            homeward += web.walks([key], lambda way: True, door, 8 * _MOST_ROOMS).to(door)
        looped = _without_dead_ends(web)
        self._candidates = [way for way in homeward if way.room in looped and way.onward in looped]
        rooms = [room.id for room in draft.grown_rooms()]
        self._diggers = [*rng.sample(rooms, len(rooms)), *(key for key, _ in draft.errands)]

    def apply(self, make: Callable[[Way], str | None]) -> str | None:
        """To the first of the next few passages that will take it."""
        tries = _TRIES
        while self._candidates and tries:
            if self._plain(way := self._candidates.pop()):
                if caption := make(way):
                    return caption
                tries -= 1
        return None

    def dig(self, far_afield: bool) -> tuple[Step, Way] | None:
        """A new hallway back towards the start, and its last passage."""
        draft, web = self._draft, self._web
        for _ in range(
            min(len(self._diggers), 4 if far_afield else 2) if draft.recipe.join != "gates" else 0
        ):
            room = draft.rooms[self._diggers.pop()]
            around = web.walks(
                [room.id],
                lambda way: self._free(way) and not web.passage(way).lock,
                most_rooms=_MOST_ROOMS,
            ).steps
            far = [
                id
                for id, steps in around.items()
                if steps > 3 * draft.targets.span and id in draft.touching
            ]
            near = draft.neighbours([room.id])
            near |= draft.neighbours(id for id in near if draft.rooms[id].hallway)
            goals = Region.union(draft.rooms[id].ground for id in far if id not in near)
            limit = (draft.targets.span + draft.targets.spacing) * (3 if far_afield else 2) // 2
            route = (
                find_route(draft, room.ground, Goals(goals), limit, self._rng) if goals else None
            )
            if route and (draft.recipe.join != "rooms" or can_reach_out(draft, route)):
                step, _ = dig(draft, route, self._rng, " as a way back")
                web.catch_up()
                way = next(
                    way for way in web.ways[room.id] if way.number == len(draft.passages) - 1
                )
                return step, way
        return None

    # What a passage can become. Each gives a caption, or None if this passage will not do.

    def drop(self, way: Way) -> str | None:
        if self._web.passage(way).lock or not self._way_round(way.onward, way.room, way):
            return None
        top, foot = self._ends(way)
        self._draft.alter(way.number, a=top, b=foot, kind="arch", one_way=True)
        self._only[way.number] = way.room
        return "Made a drop"

    def bar(self, way: Way) -> str | None:
        draft, (cell, _) = self._draft, self._ends(way)
        on_it = (thing for thing in draft.contents.get(way.room, ()) if thing.at == cell)
        if cell in draft.stairs or any(on_it) or not self._takes_a_door(way):
            return None
        # One way into a locked zone may become its way out, if the walk round goes by another.
        old = self._web.passage(way).lock
        if not self._way_round(way.onward, way.room, way, old):
            return None
        lock(draft, [way.number], name := lever_name(draft), "door")
        draft.place([Thing("lever", cell, name)], draft.rooms[way.room])
        self._only[way.number] = way.room
        return "Barred a door on one side"

    def hide(self, way: Way) -> str | None:
        ends = (way.room, way.onward), (way.onward, way.room)
        if (
            self._web.passage(way).lock
            or not self._takes_a_door(way)
            or not all(self._way_round(*pair, way) for pair in ends)
        ):
            return None
        self._draft.alter(way.number, kind="secret")
        spare_a_door(self._draft, way.number)
        return "Made a secret shortcut"

    # Questions

    def _leads_back(self, way: Way) -> bool:
        if way.number in self._draft.outsides:
            return True
        return (self._from_start[way.room], way.room) > (self._from_start[way.onward], way.onward)

    def _ends(self, way: Way) -> tuple[Cell, Cell]:
        a, b = self._web.passage(way).ends
        return (a, b) if self._draft.owner(a) == way.room else (b, a)

    def _plain(self, way: Way) -> bool:
        """Whether it is yet to be made anything. One that is locked counts only on the way out."""
        traits = self._web.passage(way).traits
        if self._draft.outsides.get(way.number, way.onward) != way.onward:
            return False
        return way.number not in self._only and not traits.leaps and not traits.secret

    def _free(self, way: Way, key: str | None = None) -> bool:
        passage = self._web.passage(way)
        if way.number in self._only:
            return self._only[way.number] == way.room
        return passage.lock in (None, key) and not passage.traits.secret

    def _way_round(self, start: int, goal: int, way: Way, key: str | None = None) -> bool:
        """Whether there is another walk, and one long enough for the shortcut to matter."""
        walks = self._web.walks(
            [start],
            lambda other: other.number != way.number and self._free(other, key),
            goal,
            _MOST_ROOMS,
        )
        return walks.steps.get(goal, 0) >= way.length + _LEAST_SAVING

    def _takes_a_door(self, way: Way) -> bool:
        """It must lie in a wall, and not at the end of a bridge."""
        (left, top), (right, bottom) = sorted(self._ends(way))
        around = Box(left - 1, top - 1, right + 2, bottom + 2)
        return not self._draft.wide_open.within(around) and can_shut(self._draft, way.number)
