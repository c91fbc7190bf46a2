"""Growing some rooms of a finished level anew. Their ways, their keys and all other rooms stay."""

from collections.abc import Iterable
from math import isqrt
from random import Random
from typing import Any

from thinwall.common.values import expect
from thinwall.common.wording import normalised
from thinwall.generation.digging.growing import cells_wanted_by, reach_of
from thinwall.generation.digging.lanes import squares_over
from thinwall.generation.origin import request_of
from thinwall.generation.recipes.inputs import Seed, clean_seed, fresh_seed
from thinwall.generation.recipes.plan import PlannedRoom
from thinwall.generation.recipes.plan_words import meaning_of
from thinwall.generation.recipes.vault import shipped_vaults
from thinwall.generation.shapes import SHAPES
from thinwall.generation.stages.dressing.furniture import arranged
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.level import Level
from thinwall.level.model.room import AnyRoom
from thinwall.level.model.things import Thing
from thinwall.level.rules.bodies import landing

_TRIES = 6
_WIDEST = 3  # cells, for the lanes between a room's doorways


def reroll(
    level: Level, rooms: AnyRoom | str | Iterable[AnyRoom | str], seed: Seed | None = None
) -> Level:
    """Return the level with these rooms grown and furnished anew.

    Args:
        rooms: rooms, their ids or their names.
        seed: the same one gives the same result; a fresh one if left out.
    """
    ids = ids_of(expect(level, Level), rooms)
    draft = Reshaper.of(level)
    draft.rng = Random(f"reroll:{fresh_seed() if seed is None else clean_seed(seed)}")
    reroll_in(draft, ids)
    return draft.level


def ids_of(level: Level, rooms: AnyRoom | str | Iterable[AnyRoom | str]) -> set[int]:
    """Return the ids of one room or of several, each given as a room, an id or a name."""
    several = isinstance(rooms, Iterable) and not isinstance(rooms, str)
    listed: Any = rooms if several else [rooms]
    return {level.room_named(it).id if isinstance(it, str) else level.room(it).id for it in listed}


def reroll_in(draft: Reshaper, ids: Iterable[int]) -> None:
    """Grow and furnish these rooms of a draft anew, as one change."""
    with draft.change():
        for id in sorted(ids):
            _Reroll(draft, id).run()


class _Reroll:
    def __init__(self, draft: Reshaper, id: int) -> None:
        self._draft = draft
        self._level = draft.level
        self._rng = draft.rng
        self._room = room = self._level.room(id)
        self._recipe = request_of(self._level).recipe_here
        plan = self._recipe.planned()
        planned = (
            it
            for it in (plan.rooms if plan else ())
            if normalised(it.name) == normalised(room.name)
        )
        self._planned = next(planned, PlannedRoom(room.name))
        """What a plan asked of the room."""
        box = room.ground.box.grown(3 if room.hallway else reach_of(room.size) // 2)
        self._area = Region.filling(box.within(self._level.box))
        self._doorways = {
            self._level.doorway(draft.map.passages[it.id]) for it in draft.map.graph.ways_from(id)
        }

    def run(self) -> None:
        """Give the room a new shape, furniture and words, unless it is a sort that must stay."""
        draft, room = self._draft, self._room
        # A nest is a hole in its host. A chamber's floor is its puzzle. A plan drew its vault.
        if room.host or room.id in self._level.chambers or self._planned.vault:
            return
        generated = room.generated_parts | ({"name"} if self._is_a_shipped_vault else set())
        self._clear_furniture_and_terrain()
        own = self._area & draft.map.rooms[room.id].ground
        shape, ground, lanes = self._hallway(own) if room.hallway else self._grown(own)
        draft.dig(ground - own, room.id)
        draft.fill(own - ground)
        draft.alter_room(room.id, shape=shape, vault=None)
        is_furnished = any(thing.traits.solid for thing in self._planned.holds)
        chance = 0 if is_furnished else max(self._recipe.furniture, bool(room.vault))
        if room.ordinary and self._rng.random() < chance:
            needed = ground.near(
                draft.occupied(ground) | ground & Region.union(self._level.terrain.values())
            )
            free = ground.inner() - needed - lanes
            for thing in arranged(
                self._level.theme, draft.map.rooms[room.id], free, self._rng, room.name
            ):
                if self._is_as_open_to_a_body(draft.map.rooms[room.id].ground - Region([thing.at])):
                    draft.put(thing)
        draft.give_words([room.id], generated)

    @property
    def _is_a_shipped_vault(self) -> bool:
        vault = shipped_vaults().get(self._room.vault or "")
        return vault is not None and vault.title == self._room.name

    def _clear_furniture_and_terrain(self) -> None:
        """Take away the furniture and what lies underfoot, unless a user asked for them."""
        draft = self._draft
        level = self._level
        id = self._room.id
        things = (it for it in level.things_in(self._area.box) if level.seat(it.at) == id)
        asked = {thing.kind for thing in self._planned.holds}
        furniture = [it for it in things if it.traits.solid and not (it.extras or it.kind in asked)]

        def is_beside_floor(thing: Thing) -> bool:
            return bool(Region([thing.at]).fringe(draft.map.rooms[id].ground))

        while outermost := list(filter(is_beside_floor, furniture)):
            for thing in outermost:
                draft.remove(thing)
                furniture.remove(thing)
        bare = draft.map.rooms[id].ground - self._lasting_terrain
        draft.clear_terrain(bare - bare.beside(self._area & draft.map.open_terrain))

    @property
    def _lasting_terrain(self) -> Region:
        """Return the cells of bridges, and of the terrain that a plan asked for in the room."""
        names = "bridge", self._planned.terrain
        return Region.union(self._level.terrain.get(name, Region()) for name in names)

    def _is_as_open_to_a_body(self, ground: Region) -> bool:
        """Tell whether, on `ground`, a wide body can still go between all the places it could."""
        if self._recipe.hallway_width[0] == 1:
            return True
        now = self._joined_for_a_body(ground)
        before = self._joined_for_a_body(self._room.ground)
        return all(any(old <= new for new in now) for old in before)

    def _joined_for_a_body(self, ground: Region) -> list[set[Box]]:
        """Group the room's doorways, stairs and keys by which a wide body can go between."""
        side = self._recipe.hallway_width[0]
        level, own = self._level, self._room.ground
        cells = [level.start, level.exit, *(it.at for it in level.things_in(own.box) if it.opens)]
        places = []
        for doorway in self._doorways:
            cell = next(it for it in doorway.first.ends if it in own)
            if doorway.first.traits.leaps:
                cells.append(cell)
            elif doorway.width >= side:
                left, top, right, bottom = landing(doorway, cell)
                places.append(Box(left, top, right - side + 1, bottom - side + 1))
        places += [squares_over(cell, side) for cell in cells if cell in own]
        return [set(filter(piece.within, places)) for piece in ground.fitting(side).pieces()]

    def _free(self, own: Region) -> Region:
        """Return the room's `own` cells, and the rock clear of other floor and open terrain."""
        area = self._area
        editable = self._draft.map
        solids = area.among(it.at for it in self._level.things_in(area.box)) - own
        others = (area & editable.floor) - own | solids - area.beside(own)
        rock = (
            area.inner() - area.near(others) - area.near(area & editable.open_terrain, 2) - solids
        )
        return own | rock.within(editable.box.grown(-1))

    def _grown(self, own: Region) -> tuple[str, Region, Region]:
        """Grow the room anew. Return its shape, its cells, and those that must stay clear."""
        area = self._area
        rng = self._rng
        room = self._room
        free = self._free(own)
        kept = self._kept(own)
        asked = meaning_of("shape", self._planned.shape)
        weights = {asked: 1.0} if asked else self._recipe.shapes
        best: tuple[int, str, Region, Region] = -len(own) * 9, room.shape, own, own
        for _ in range(_TRIES):
            (shape,) = rng.choices(sorted(weights), [weights[name] for name in sorted(weights)])
            size = max(6, int(len(own) * rng.uniform(0.8, 1.2)))
            origin = free.deepest(own, 0, isqrt(size) // 2).pick(rng)
            wanted = cells_wanted_by(SHAPES[shape], self._recipe, area, free, origin, size, rng)
            body = (wanted & free | area.among([origin])).piece(origin)
            lanes = self._lanes(free, body.centre, kept)
            ground = (body | lanes | kept).piece(origin)
            worth = len(body) - 3 * len(wanted - free) - len(ground - body)
            is_better = not kept - ground and ground != own and worth > best[0]
            if is_better and self._is_as_open_to_a_body(ground):
                best = worth, shape, ground, lanes
        return best[1:]

    def _kept(self, own: Region) -> Region:
        """Return the cells that must stay floor: round the room's doorways, nests and things."""
        area, level = self._area, self._level
        kept = area & self._draft.occupied(own) | own & self._lasting_terrain
        for doorway in self._doorways:
            for cell in doorway.first.ends:
                if cell in own and not doorway.first.traits.leaps:
                    kept |= own.within(landing(doorway, cell))
        if pool := area & level.terrain.get(self._planned.terrain, Region()):
            kept |= own.beside(pool)
        for nest in self._room.nests:
            kept |= own.near(area & level.room(nest).ground)
        solid = self._draft.solids(area.beside(own))
        return kept | own.near(area & solid)

    def _lanes(self, free: Region, middle: Cell, kept: Region) -> Region:
        """Return lanes from `middle` to all that is `kept`, at best as wide as the doorways."""
        lanes = free.among([middle])
        widths = self._recipe.hallway_width[0], *(it.width for it in self._doorways)
        widest = min(_WIDEST, max(widths))
        for piece in kept.pieces():
            for width in range(widest, 0, -1):
                roomy = free.fitting(width)
                firsts = roomy.within(squares_over(middle, width))
                lasts = roomy & piece.fitting(width) or roomy.near(piece, width - 1)
                path = roomy.path(firsts, lasts, len(roomy), self._rng)
                if (lane := free & Region(path).swept(width)) & piece:
                    lanes |= lane
                    break
        return lanes

    def _hallway(self, own: Region) -> tuple[str, Region, Region]:
        """Reroute a hallway unless it forks, is wide or holds anything. Return as `_grown` does."""
        ends = self._area & self._draft.occupied(own)
        shape = self._room.shape
        if len(ends) == len(self._doorways) == 2 and not own & self._kept(own) - ends:
            first, last = (ends.among([cell]) for cell in ends)
            free = self._free(own)
            for _ in range(4 * _TRIES):
                ground = free - free.thinned(self._rng, 2) | ends
                path = ground.among(ground.path(first, last, 2 * len(own) + 4, self._rng))
                if path and path != own:
                    return shape, path, path
        return shape, own, own
