"""A finished level, and the questions that the library's users ask of it.

The questions that a draft answers too are in questions.py. The examples here are run as tests.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from dataclasses import fields as dataclass_fields
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.frozen import FrozenMap
from thinwall.common.values import expect
from thinwall.common.wording import normalised
from thinwall.geometry.grid import Cell, Edge
from thinwall.level.model.extras import Extras, HasFields
from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.kinds import TREASURE
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import ROCK, AnyRoom, Room, id_of
from thinwall.level.model.story import KeptStory, Story
from thinwall.level.proof.solve import lock_order, solve
from thinwall.level.questions import AnyShut, Questions, as_shut
from thinwall.level.rules import links, walls
from thinwall.level.rules.flows import StepMap
from thinwall.level.rules.links import Link
from thinwall.level.rules.tile_grid import Tiles, tiles_of
from thinwall.level.rules.true_story import as_read, true_story


@dataclass(frozen=True, kw_only=True)
class Level(FinishedLayout, Questions, HasFields):
    """A finished map, with the seed and recipe that made it. It never changes."""

    seed: str
    style: str
    theme: str
    """The name of the tile atlas that it is painted with, unless its recipe has its own."""
    generator: int
    title: str = ""
    shortfalls: tuple[str, ...] = field(default=(), compare=False)
    """What the recipe asked for and did not get, as sentences."""
    recipe: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)
    """Every setting that the level was made with, or None if its file does not say."""
    extras: Extras = field(default=(), repr=False, compare=False)
    deepest: bool = field(default=False, repr=False, compare=False)
    """Whether it is the last of several depths in a printout, where no stairs may lead on."""

    kept_story: KeptStory | None = field(default=None, repr=False, compare=False)
    """The story as it was first told, whatever has been edited since."""

    _repr_png_: ClassVar[Callable[["Level"], bytes]]
    """For Jupyter. A level knows nothing of pictures, so the library supplies this."""

    def origin(self) -> dict[str, Any]:
        """Return the level's fields other than its map, by name."""
        of_the_map = {part.name for part in dataclass_fields(FinishedLayout)}
        own = (part.name for part in dataclass_fields(self) if part.name not in of_the_map)
        return {name: getattr(self, name) for name in own}

    def with_words(self, words: Mapping[int, Room]) -> "Level":
        """Return a copy whose rooms take the generated words of those in `words`, by id."""
        if not words:
            return self
        rooms = (it.worded(words[it.id].wording) if it.id in words else it for it in self.rooms)
        return replace(self, rooms=tuple(rooms))

    @property
    def is_generated(self) -> bool:
        """Tell whether a seed made the map, which was neither drawn by hand nor imported."""
        return self.generator == 1 or bool(self.generator and self.recipe)

    @cached_property
    def story(self) -> Story | None:
        """Return the game master's story, without the lines that edits have made false."""
        if not self.kept_story:
            return None
        story = self.kept_story.story.on_depth(first=True, last=True)
        return as_read(true_story(story, self), self)

    def with_story(self, story: KeptStory | Story | None) -> "Level":
        kept = KeptStory(story) if isinstance(story, Story) else story
        return replace(self, kept_story=kept)

    def room_named(self, name: str) -> Room:
        """Return the first room of that name, ignoring case and spacing, or raise an error."""
        wanted = normalised(expect(name, str))
        for room in self.rooms:
            if normalised(room.name) == wanted and wanted:
                return room
        close = get_close_matches(name[:80], [room.name for room in self.rooms], n=1)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise ThinwallError(f"The level has no room named {quoted(name)}.{hint}")

    @cached_property
    def treasures(self) -> "ByRoom":
        """Return the cell of each secret room's treasure, by room id."""
        found = (thing.at for thing in self.things if thing.traits is TREASURE)
        return ByRoom(
            {self.owner(cell): cell for cell in found if self.owner(cell) in self.scenery.secret}
        )

    def walls(self) -> list[Edge]:
        """Return the room edges that no step crosses: walls, brinks and the sides of solid things.

        `a` is left of or above `b`. One of the two may be off the map.
        """
        return list(self._barriers)

    def links(self, room: AnyRoom, shut: AnyShut = ()) -> list[Link]:
        """Return the ways out of a room, each as the `room` that it leads to and its `passage`.

        >>> level = thinwall.generate("moss")
        >>> room, passage = level.links(level.room_at(level.start))[0]
        >>> room in (level.room_at(passage.a), level.room_at(passage.b))
        True
        """
        return list(links.links_from(self, self.room(room), as_shut(shut)))

    def chokepoints(self, shut: AnyShut = ()) -> list[Passage]:
        """Return the passages that are each the only way from the start to some room.

        >>> level = thinwall.generate("moss")
        >>> guarded = level.chokepoints()[0]
        >>> len(level.distances(level.start, shut=[guarded])) < len(level.distances(level.start))
        True
        """
        return links.chokepoints(self, self.room(self.owner(self.start)), as_shut(shut))

    def tiles(self, shut: AnyShut = ()) -> Tiles:
        """Return the level as a grid with walls as whole tiles, for numpy, tcod and the like.

        >>> level = thinwall.generate("moss")
        >>> tiles = level.tiles()
        >>> x, y = tiles.to_tile(level.start)
        >>> tiles.walkable[y][x], tiles.to_cell((x, y)) == level.start, tiles.width
        (True, True, 129)
        """
        closed = as_shut(shut)
        return self._tiles_with(
            frozenset(way for way in self.passages if way in closed) if shut else frozenset()
        )

    def solution(self) -> list[Cell] | None:
        """Return the cells of a short walk from start to exit that fetches the keys it needs.

        The walk uses no secret, and its steps are the level's par. A broken level gives None.
        """
        return self._solution and list(self._solution)

    def lock_order(self) -> list[str]:
        """Return the locks' names, in an order in which their keys and levers can be reached.

        The locks that bar the way to the exit come first.

        >>> level = thinwall.generate("moss")
        >>> first = next(it for it in level.things if it.opens == level.lock_order()[0])
        >>> level.connected(level.start, first.at, shut=[it for it in level.passages if it.lock])
        True
        """
        return lock_order(self)

    @property
    def _map(self) -> FurnishedMap:
        return self

    @property
    def _recipe(self) -> Mapping[str, Any] | None:
        return self.recipe

    @cached_property
    def _barriers(self) -> list[Edge]:
        return walls.barriers(self)

    @cached_property
    def _tiles_with(self) -> Callable[[frozenset[Passage]], Tiles]:
        return lru_cache(maxsize=2)(partial(tiles_of, self))

    @cached_property
    def _solution(self) -> list[Cell] | None:
        return solve(self, self.start, self.exit)

    @cached_property
    def _step_map(self) -> StepMap:
        return StepMap.of(self)


class ByRoom(FrozenMap[int, Cell]):
    """Cells by room id, which can be looked up by the room too."""

    __slots__ = ()

    def __getitem__(self, room: AnyRoom) -> Cell:
        return super().__getitem__(id_of(room) or ROCK)
