"""Moving, copying and turning whole rooms, with their things and their words."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec.structs import replace as replace_fields

from thinwall.common.errors import ThinwallError
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.reshaping import Reshaper
from thinwall.level.level import Level
from thinwall.level.model.kinds import TERRAIN, THINGS
from thinwall.level.model.locks import CHAMBER_COLOURS, LEVER_COLOURS, LOCK_COLOURS, unused_lock
from thinwall.level.model.passage import Passage
from thinwall.level.model.story import Line, Story
from thinwall.level.model.things import Thing


@dataclass(frozen=True)
class Placing:
    """Where some rooms are to go, and which way round."""

    middle: Cell
    """The cell that the middle of their box comes to."""
    turns: int = 0
    """Quarter turns clockwise, made after any mirroring."""
    mirrored: bool = False

    def turned(self) -> "Placing":
        """Return this placing with one more quarter turn."""
        return replace(self, turns=(self.turns + 1) % 4)

    def flipped(self) -> "Placing":
        """Return the placing mirrored from left to right, as it now lies."""
        return replace(self, turns=-self.turns % 4, mirrored=not self.mirrored)

    def place(self, cell: Cell, box: Box) -> Cell:
        """Return where a cell of `box` comes to."""
        (width, height), x, y = box.size, cell[0] - box.left, cell[1] - box.top
        x = width - 1 - x if self.mirrored else x
        for _ in range(self.turns):
            x, y, width, height = height - 1 - y, x, height, width
        return self.middle[0] - width // 2 + x, self.middle[1] - height // 2 + y


class Selection:
    """Some rooms of a level, with their nests, their furniture and the pools that are theirs."""

    def __init__(self, level: Level, ids: Iterable[int]) -> None:
        self.level = level
        self.ids = {own for id in ids for own in (id, *level.room(id).nests)}
        self.rooms = [room for room in level.rooms if room.id in self.ids]
        self.floor = Region.union(room.ground for room in self.rooms)
        solids = (it.at for it in level.things if level.seat(it.at) in self.ids)
        self.cells = self.floor | Region(solids) | self._pools()
        self.box = self.cells.box
        self.things = [thing for thing in level.things if thing.at in self.cells]

    @property
    def in_place(self) -> Placing:
        """Return the placing that leaves the selection where it is."""
        return Placing((self.box.left + self.box.width // 2, self.box.top + self.box.height // 2))

    @cached_property
    def cut_passages(self) -> list[Passage]:
        """Return the doorways to other rooms, which cannot go along."""
        ways = self.level.passages
        return [it for it in ways if it.edge and (it.a in self.floor) != (it.b in self.floor)]

    def cells_at(self, placing: Placing) -> list[Cell]:
        return [placing.place(cell, self.box) for cell in self.cells]

    def _pools(self) -> Region:
        """Return the open terrain that lies within the rooms' box, and beside no other room."""
        level = self.level
        waters = Region.union(it for name, it in level.terrain.items() if TERRAIN[name].open)
        others = Region.union(room.ground for room in level.rooms) - self.floor
        pools = (
            waters.piece(self.floor.fringe(waters)).pieces() if self.floor.fringe(waters) else ()
        )
        near = self.floor.box.grown(1)
        return Region.union(it for it in pools if it.within(near) == it and not it.fringe(others))


def fits(level: Level, cells: Collection[Cell], leaving: Region) -> bool:
    """Tell whether cells are on the map, and clear of all floor and things but those `leaving`."""
    in_the_way = (it for it in cells if level.owner(it) or level.things_at(it))
    return all(map(level.box.holds, cells)) and all(cell in leaving for cell in in_the_way)


def moved(selection: Selection, placing: Placing) -> Level:
    """Return the level with the rooms moved. Stairs and gates go along; other ways are lost."""
    level = selection.level

    def place(cell: Cell) -> Cell:
        return placing.place(cell, selection.box) if cell in selection.cells else cell

    _refuse_unless_it_fits(level, selection.cells_at(placing), selection.cells)
    draft = Reshaper.of(level)
    draft.lift(selection.cells)
    ways = (it for it in level.passages if it.a in selection.floor or it.b in selection.floor)
    kept = [way for way in ways if way not in selection.cut_passages]
    _put_down(draft, selection, placing, {id: id for id in selection.ids}, {})
    for way in kept:
        draft.set_passage(replace(way, a=place(way.a), b=place(way.b)))
    after = replace(draft.level, start=place(level.start), exit=place(level.exit))
    story = level.kept_story and level.kept_story.story.mapped(lambda it, _: it.with_cells(place))
    return after.with_story(story)


def pasted(level: Level, selection: Selection, placing: Placing) -> tuple[Level, set[int]]:
    """Return a level with a copy of some rooms of any level, and the ids of the copies."""

    def place(cell: Cell) -> Cell:
        return placing.place(cell, selection.box)

    _refuse_unless_it_fits(level, selection.cells_at(placing), Region())
    draft = Reshaper.of(level)
    ids = {id: new for new, id in enumerate(sorted(selection.ids), draft.map.next_room_id)}
    locks = _new_lock_names(level, selection.things)
    _put_down(draft, selection, placing, ids, locks)
    for way in selection.level.passages:
        if way.a in selection.floor and way.b in selection.floor:
            lock = way.lock and locks.get(way.lock, way.lock)
            draft.set_passage(replace(way, a=place(way.a), b=place(way.b), lock=lock))
    if not level.rooms:
        ground = draft.map.floor
        draft.move_stairs(ground.first, ground.centre)
    lines = {ids[id]: own for id in ids if (own := _users_lines(selection.level, id, place))}
    if not lines:
        return draft.level, set(ids.values())
    story = level.kept_story.story if level.kept_story else Story(level.seed)
    return draft.level.with_story(replace_fields(story, rooms={**story.rooms, **lines})), set(
        ids.values()
    )


def _refuse_unless_it_fits(level: Level, cells: Collection[Cell], leaving: Region) -> None:
    if not fits(level, cells, leaving):
        raise ThinwallError("There is no space there. Rooms go on rock or water, within the map.")


def _put_down(
    draft: Reshaper,
    selection: Selection,
    placing: Placing,
    ids: Mapping[int, int],
    locks: Mapping[str, str],
) -> None:
    """Add the rooms, terrain and things of a selection, with these ids and names of locks."""

    def placed(cells: Region) -> Region:
        return Region(placing.place(cell, selection.box) for cell in cells)

    draft.clear_terrain(placed(selection.cells))
    for room in selection.rooms:
        host = ids.get(room.host or 0)
        draft.put_room(room.but(id=ids[room.id], host=host, nests=()), placed(room.ground))
    for name, ground in selection.level.terrain.items():
        if laid := ground & selection.cells:
            draft.lay(name, placed(laid))
    is_reflected = (placing.turns + placing.mirrored) % 2
    for thing in selection.things:
        kind = _other_slant(thing) if is_reflected else thing.kind
        opens = thing.opens and locks.get(thing.opens, thing.opens)
        draft.put(replace(thing, kind=kind, at=placing.place(thing.at, selection.box), opens=opens))


def _other_slant(thing: Thing) -> str:
    """Return the kind that a mirror becomes when it is turned, or any other thing's own."""
    slant, rolls = thing.traits.slant, thing.traits.rolls
    twins = (it.name for it in THINGS.values() if (it.slant, it.rolls) == (-slant, rolls))
    return next(twins) if slant else thing.kind


def _new_lock_names(level: Level, things: Iterable[Thing]) -> dict[str, str]:
    """Return another name for each lock of `things` that the level already has an opener for."""
    openers = {thing.opens: thing for thing in things if thing.opens}
    theirs = {thing.opens for thing in level.things}
    in_use = {*theirs, *openers, *(way.lock for way in level.passages)}
    names = {}
    for lock in sorted(openers.keys() & theirs):
        thing = openers[lock]
        sort = (
            CHAMBER_COLOURS
            if thing.is_goal
            else LOCK_COLOURS
            if thing.traits.carried
            else LEVER_COLOURS
        )
        names[lock] = unused_lock(sort, in_use)
        in_use.add(names[lock])
    return names


def _users_lines(level: Level, room: int, place: Callable[[Cell], Cell]) -> tuple[Line, ...]:
    """Return the lines that a user wrote about a room. Ours belong to the level's own story."""
    lines = level.story.rooms.get(room, ()) if level.story else ()
    return tuple(
        Line(it.label, it.text, it.at and place(it.at), it.sign, it.caption, users=True)
        for it in lines
        if it.users
    )
