"""A level as it appears: with secrets shown or disguised, and doors open or shut."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress, count
from operator import ne
from typing import Literal
from zlib import crc32

from thinwall.art.marks import Mark, marks_of
from thinwall.art.players_map import without_giveaways
from thinwall.art.theme.atlas import Atlas, atlas, own_atlas
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import lettered
from thinwall.geometry.grid import Box, Cell, Edge, touch
from thinwall.geometry.search import reach
from thinwall.level.level import Level
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.kinds import (
    BLOCK,
    DROP,
    EXIT,
    FITTINGS,
    MARKER,
    PORTCULLIS,
    RUNE,
    START,
    Kind,
)
from thinwall.level.model.passage import Passage, PassagesWhere
from thinwall.level.model.room import ROCK
from thinwall.level.model.things import Thing
from thinwall.level.rules.play import State
from thinwall.level.rules.slopes import NATURAL
from thinwall.level.rules.walls import wall_stands
from thinwall.system.resources import theme_for

Secrets = Literal["shown", "unmarked", "walked", "mapped"]


class Scene:
    """What the window, the pictures and the exports are all drawn from.

    Args:
        secrets: how a secret room looks while its door is shut.
            "shown": as it is, with a tell on the door.
            "unmarked": as it is, behind plain wall. For a tabletop, whose fog hides the room.
            "walked": as rock, with a tell. For someone standing in the level.
            "mapped": as rock, with no tell. For the players' map.
            The tabletop and the players' map also leave out gems, and what can be carried off.
        opened: the doors that stand open.
        taken: the things that have been picked up.
        seen: the only cells that show. With None, all do.
    """

    def __init__(
        self,
        level: Level,
        secrets: Secrets = "shown",
        opened: Container[Passage] = (),
        taken: Container[Thing] = (),
        seen: set[Cell] | None = None,
    ) -> None:
        self.level = level = without_giveaways(level) if secrets == "mapped" else level
        self.seen = seen
        self.layout: FurnishedMap = level
        """What is drawn: the level, a moment of its building, or a draft of it."""
        self.salt = crc32(level.seed.encode())
        self.secrets, self.opened, self.taken = secrets, opened, taken
        self.opaque = PassagesWhere(lambda way: way.traits.shuts and way not in self.opened)
        """The passages that stop sight."""
        self.play = State(level.start)
        """The state of play, which says where each chamber's pieces stand."""
        self.disguises: dict[int, int] = {}
        """For each secret room that is hidden, the owner that its cells seem to have."""
        if secrets in ("walked", "mapped"):
            self.disguises = dict.fromkeys(level.scenery.secret, ROCK)
            self._uncover(level.rooms_by_id.keys() - level.scenery.secret)
        self.openers = {thing.opens: thing for thing in level.things if thing.opens}

    @cached_property
    def atlas(self) -> Atlas:
        """Return the recipe's own tiles, or the theme's if it has none or they cannot be read."""
        if tiles := (self.level.recipe or {}).get("tiles"):
            with suppress(ThinwallError):  # a stored level is drawn even if its sheet is spoilt
                return own_atlas(str(tiles))
        return atlas(theme_for(self.level.theme, self.level.style))

    @cached_property
    def natural(self) -> bool:
        """Tell whether most rooms are caves, in which case the hallways are drawn as caves too."""
        shapes = [room.shape for room in self.level.rooms if room.ordinary and not room.vault]
        return 2 * sum(shape in NATURAL for shape in shapes) > len(shapes)

    def has_seen(self, *cells: Cell) -> bool:
        """Tell whether any of these cells has been seen."""
        return self.seen is None or not self.seen.isdisjoint(cells)

    def reveal(self, door: Passage) -> None:
        """Drop the disguise of the secret rooms that a door leads to."""
        self._uncover(set(map(self.level.owner, door.ends)))

    def _uncover(self, rooms: set[int]) -> None:
        """Drop the disguise of these rooms, and of those joined to them by no shut secret door."""
        graph = self.level.room_graph()

        def ahead(ring: set[int]) -> set[int]:
            ways = (
                way for id in ring for way in graph.ways_from(id) if way.onward in self.disguises
            )
            return {way.onward for way in ways if not self.looks_like_wall(graph.passages[way.id])}

        if self.disguises:
            for id in reach(rooms, ahead):
                self.disguises.pop(id, None)

    def owner(self, cell: Cell) -> int:
        """Return the id of the room that `cell` seems to be part of, or `OPEN`, or `ROCK`."""
        owner = self.layout.seat(cell)
        return self.disguises.get(owner, owner)

    def owners(self, box: Box) -> list[Sequence[int]]:
        """Return the `owner` of each cell of `box`, row by row. The box may reach off the map."""
        hidden = self.disguises
        return [
            row if hidden.keys().isdisjoint(row) else list(map(hidden.get, row, row))
            for row in self.layout.seats(box)
        ]

    def terrain(self, box: Box) -> list[Sequence[Kind | None]]:
        """Return the terrain of each cell of `box`, row by row. A disguised room shows none."""
        rows = self.layout.terrain_kinds(box)
        if hidden := self.disguises.keys() & self._secrets_with_terrain:
            for number, seats in enumerate(self.layout.seats(box)):
                if not hidden.isdisjoint(seats):
                    pairs = zip(rows[number], seats, strict=True)
                    rows[number] = [None if seat in hidden else kind for kind, seat in pairs]
        return rows

    @cached_property
    def _secrets_with_terrain(self) -> set[int]:
        level = self.level
        return {
            id
            for id in level.scenery.secret
            if any(map(level.terrain_kind, level.room(id).ground.box.cells()))
        }

    def wall_between(self, a: Cell, b: Cell) -> bool:
        """Tell whether a wall appears between two cells. A shut secret door counts as one."""
        one, other = self.owner(a), self.owner(b)
        passage = self.layout.passage_between(a, b) if one != other else None
        doorway = passage is not None and not self.looks_like_wall(passage)
        return wall_stands(self.layout.scenery, one, other, doorway)

    def shut_between(self, a: Cell, b: Cell) -> bool:
        """Tell whether a passage that blocks sight lies between two cells."""
        passage = self.layout.passage_between(a, b)
        return passage in self.opaque

    def looks_like_wall(self, passage: Passage) -> bool:
        return passage.traits.secret and passage not in self.opened

    def all_walls(self) -> Iterator[Edge]:
        """Yield the map's walls, without those along a sea that runs on beyond it."""
        width, height = self.layout.box.size
        walls = self.walls(Box(0, 0, width + 1, height + 1))
        return (wall for wall in walls if wall.a[0] < width and wall.a[1] < height)

    def walls(self, box: Box) -> Iterator[Edge]:
        """Yield the walls that appear on the top and left edges of the cells in `box`."""
        rows = self.owners(Box(box.left - 1, box.top - 1, box.right, box.bottom))
        doorways = self.doorways(box)
        scenery = self.layout.scenery
        for y, above, row in zip(range(box.top, box.bottom), rows, rows[1:], strict=False):
            for before, across, down in (row, 1, 0), (above[1:], 0, 1):
                for place in compress(count(), map(ne, before, row[1:])):
                    x = box.left + place
                    cells = (x - across, y - down), (x, y)
                    if wall_stands(scenery, before[place], row[place + 1], cells in doorways):
                        yield Edge(*cells)

    def doorways(self, box: Box) -> set[tuple[Cell, Cell]]:
        """Return the two cells of each edge in and round `box` with an undisguised passage."""
        ways = self.layout.passages_in(box.grown(1))
        return {
            (min(it.ends), max(it.ends))
            for it in ways
            if touch(*it.ends) and not self.looks_like_wall(it)
        }

    def marks(self, box: Box | None = None) -> list[Mark]:
        """Return the marks on the cells of `box` and their top and left edges, bottom first."""
        layout = self.layout
        box = box or layout.box
        passages = layout.passages_in(box)
        on_edges = (way for way in passages if not way.traits.leaps and box.holds(max(way.ends)))
        gates = ((way, cell) for way in passages if way.traits.leaps for cell in way.ends)
        marks = [
            *(mark for way in on_edges for mark in self._marks_on_edge(way)),
            *(Mark(kind, (cell,)) for kind, cell in self.stairs().items() if box.holds(cell)),
            *(
                mark
                for way, cell in gates
                if box.holds(cell)
                for mark in self._marks_of_passage(way, (cell,))
            ),
            *map(self.mark_of, filter(self._is_fixed, filter(self.shows, layout.things_in(box)))),
            *(mark for mark in self._marks_in_chambers() if box.holds(mark.cells[0])),
        ]
        return [
            mark
            for mark in marks
            if (mark.kind.used_tile or not (mark.used and mark.kind.taken))
            and self.has_seen(*mark.cells)
        ]

    def stairs(self) -> dict[Kind, Cell]:
        """Return the stairs' cells by kind. A relic's level, or a printout's last, has no exit."""
        layout = self.layout
        no_way_on = layout.ends_in_relic or self.level.deepest
        ends = (START, layout.start), (EXIT, None if no_way_on else layout.exit)
        return {kind: cell for kind, cell in ends if cell}

    @cached_property
    def gate_numbers(self) -> dict[Passage, int]:
        """Map each gate to its number, counted from 1."""
        gates = (passage for passage in self.level.passages if passage.traits.leaps)
        return {gate: number for number, gate in enumerate(gates, 1)}

    def label_of(self, passage: Passage) -> str:
        """Return what the game master's map writes on a passage, such as "S" or "G2"."""
        return f"{passage.traits.label}{self.gate_numbers.get(passage, '')}"

    @cached_property
    def signs(self) -> dict[str, str]:
        """Return a letter, from A, for the lock of each lever. Colours alone would run out."""
        levers = (lock for lock, it in self.openers.items() if it.is_key and not it.traits.carried)
        return {lock: lettered(number) for number, lock in enumerate(levers)}

    def _marks_on_edge(self, way: Passage) -> Iterator[Mark]:
        """Yield the marks on one edge of a doorway. Only its main edge has the label and lock."""
        marks = self._marks_of_passage(way, way.ends)
        is_rubble = way.traits.broken and not (way.lock or way.one_way)  # alike on each edge
        passages = (way,) if is_rubble else self.layout.doorway(way).passages
        for mark in marks:
            if len(passages) > 1:
                mark = mark._replace(width=len(passages), leaf=passages.index(way))
            if mark.is_main:
                yield mark
            elif not mark.lock:
                yield mark._replace(label="")

    def _marks_of_passage(self, way: Passage, cells: tuple[Cell, ...]) -> Iterator[Mark]:
        """Yield marks for a passage and any rune, drop and lock; none if it is out of sight."""
        kind = way.traits
        hidden = self.looks_like_wall(way) and self.secrets != "shown"
        if (hidden and self.secrets != "walked") or not any(map(self.owner, cells)):
            return
        if not way.is_bare_drop:
            label = self.label_of(way) if kind.leaps else kind.label
            yield Mark(kind, cells, label, kind.shuts and way in self.opened, hint=hidden)
        if hidden:
            return
        if kind.leaps and way in self.gate_numbers:
            yield Mark(RUNE, cells, twin=self.gate_numbers[way])
        if way.one_way and not kind.leaps:
            yield Mark(DROP, cells)
        if way.lock:
            opener = self.openers.get(way.lock)  # a game may have taken it off the map
            unlocked = opener in self.taken or way in self.opened
            if way.is_portcullis:
                yield Mark(PORTCULLIS, cells, used=unlocked)
            seal = FITTINGS[opener.traits.seal if opener else "padlock"]
            sign = self.signs.get(way.lock, "")
            yield Mark(seal, cells, way.lock, unlocked, lock=way.lock, sign=sign)

    def mark_of(self, thing: Thing) -> Mark:
        kind = self._kind_of(thing)
        label = thing.opens or (thing.label if kind.private else kind.label)
        used = thing in self.taken
        sign = self.signs.get(thing.opens or "", "")
        return Mark(kind, (thing.at,), label, used, lock=thing.opens, sign=sign)

    def _kind_of(self, thing: Thing) -> Kind:
        """Return the kind that a thing is drawn as: a block outside a chamber is a marker."""
        is_stray = thing.traits is BLOCK and not self.layout.chamber_at(thing.at)
        return MARKER if is_stray else thing.traits

    def _is_fixed(self, thing: Thing) -> bool:
        """Tell whether a thing is no piece or goal of a chamber's puzzle."""
        in_play = thing.traits.pushed or thing.is_goal
        return not in_play or self.layout.seat(thing.at) not in self.layout.chambers

    def _marks_in_chambers(self) -> Iterator[Mark]:
        for id, chamber in self.layout.chambers.items():
            if id not in self.disguises:
                yield from marks_of(chamber, self.play)

    def shows(self, thing: Thing) -> bool:
        """Tell whether a thing is drawn: it is neither in apparent rock nor kept from players."""
        for_players = self.secrets in ("mapped", "unmarked")
        is_prize = thing.traits.carried or thing.traits.freed_by
        withheld = for_players and (is_prize or self._kind_of(thing).private)
        return self.owner(thing.at) != ROCK and not withheld
