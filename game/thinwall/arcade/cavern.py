"""A level in an arcade game: drawn, collided with, edited and saved."""

from collections.abc import Sequence, Set
from itertools import starmap
from math import inf
from typing import Any, Self

import arcade
from arcade import LBWH, Camera2D, Sprite, SpriteList
from arcade.types import Rect
from pyglet.math import Vec2

from thinwall.arcade.arguments import AnyPoint, as_length, as_point, as_sprite_lists
from thinwall.arcade.barriers import Barriers, Hit
from thinwall.arcade.doors import Doors, can_be_shut
from thinwall.arcade.headings import Headings
from thinwall.arcade.lamps import MOST_REACH, Light
from thinwall.arcade.painter import Painter
from thinwall.arcade.solids import Solids
from thinwall.arcade.sprite_lists import SpriteLists
from thinwall.arcade.tiles import Tiles
from thinwall.art.painted.reach import Change, changes_by, changes_of_doorway
from thinwall.art.scene import Scene, Secrets
from thinwall.common.errors import ThinwallError
from thinwall.common.values import expect
from thinwall.formats.saved_cavern import CavernState, load_cavern, save_cavern
from thinwall.geometry.grid import AnyCell, Cell, as_cell, middle_of_cell
from thinwall.geometry.region import Region
from thinwall.level.editing.blasting import blast
from thinwall.level.editing.draft import Draft, WatchedDraft
from thinwall.level.editing.edits import Edit, SetPassage, SetThing
from thinwall.level.level import Level
from thinwall.level.model.passage import Passage, PassagesWhere
from thinwall.level.rules.flows import Flow, LiveStepMap, Search
from thinwall.system.files import AnyPath

_TORCH_REACH = 10  # cells
_WARM_WHITE = 255, 220, 160
_MOST_FLOWS = 16


class Cavern:
    """A level as part of an arcade game. A window must be open. Its doors start shut.

    Args:
        cell_size: pixels to a cell.
        tiles: your own floor, wall and door, in place of the level's theme.
    """

    def __init__(self, level: Level, cell_size: float = 24, tiles: Tiles | None = None) -> None:
        self._first_level = expect(level, Level)
        self._tiles = None if tiles is None else expect(tiles, Tiles)
        self._cell_size = as_length("cell_size", cell_size, least=1, most=4096)
        try:
            arcade.get_window()
        except RuntimeError:
            raise ThinwallError("A Cavern needs a window. Make an arcade.Window first.") from None
        self.torch_radius = _TORCH_REACH * self._cell_size
        """How far the torch reaches, in pixels."""
        self.fields: dict[str, Any] = {}
        """Your own data, which is saved and loaded with the cavern."""
        self._draft = WatchedDraft(level, self._follow_edits)
        self._map = self._draft.map
        self._doors = Doors(self._map)
        self._seen: set[Cell] = set()
        self._scenes: list[Scene] = []
        self._lights: list[Light] = []
        self._painters: dict[bool, Painter] = {}
        """The painters, keyed by whether they draw with a torch."""
        self._sprite_lists: SpriteLists | None = None
        self._solids: Solids | None = None
        self._shown = self._add_scene("shown")
        self.barriers = Barriers(
            self._map, self._cell_size, self.shut, self._shown.atlas.has_slopes
        )
        # A body cannot take a gate by itself, so no flow leads through one.
        self._steps = LiveStepMap(
            self._map, PassagesWhere(lambda way: way in self.shut or not way.edge)
        )
        self._flows: dict[tuple[Cell, float], Flow] = {}

    @property
    def cell_size(self) -> float:
        return self._cell_size

    @property
    def rect(self) -> Rect:
        """Return the rectangle of the whole map, in pixels."""
        return LBWH(0, 0, self._map.width * self._cell_size, self._map.height * self._cell_size)

    def to_world(self, cell: AnyCell) -> Vec2:
        """Return the point in the middle of a cell."""
        return Vec2(*self.barriers.to_world(middle_of_cell(as_cell(cell))))

    def to_cell(self, point: AnyPoint) -> Cell:
        """Return the cell at a point. Where a wall slopes, it is the one on the point's side."""
        return self.barriers.cell_under(as_point(point))

    def draw(
        self,
        camera: Camera2D,
        sprites: SpriteList[Any] | Sequence[SpriteList[Any]] = (),
        torch: AnyPoint | None = None,
    ) -> None:
        """Draw the cavern and then your sprites, through a camera.

        With no `torch`, all is shown and evenly lit. With one, only what has been seen is shown,
        and sprites are lit by it, and hidden where it does not see.
        """
        camera, lists = expect(camera, Camera2D), as_sprite_lists(sprites)
        point = None if torch is None else as_point(torch)
        radius = as_length("torch_radius", self.torch_radius, most=MOST_REACH * self._cell_size)
        self._lights = [light for light in self._lights if not light.is_out]
        if camera.viewport.width >= 1 and camera.viewport.height >= 1:
            self._painter(point is not None).draw(camera, lists, point, radius, self._lights)

    def draw_minimap(self, rect: Rect) -> None:
        """Draw a small map in a rectangle, under the camera that is in use.

        Once a torch has been used, the map shows only what has been seen.
        """
        rect = expect(rect, Rect)
        for side in rect.size:
            as_length("A minimap's side", side, most=4096)
        self._painter(True in self._painters or bool(self._seen)).draw_minimap(rect)

    def add_light(
        self, where: AnyPoint, radius: float, colour: Sequence[int] = _WARM_WHITE
    ) -> Light:
        """Add a light at a point, or on a sprite that it then follows. It shows by torchlight."""
        light = Light(where, radius, colour)
        light.checked(self._cell_size)
        if not light.is_out:
            self._lights.append(light)
        return light

    @property
    def sprite_lists(self) -> dict[str, SpriteList[Sprite]]:
        """Return the map as named SpriteLists, bottom first, like a TileMap. They follow edits."""
        self._sprite_lists = self._sprite_lists or SpriteLists(self._shown, self._cell_size)
        return self._sprite_lists.by_name

    @property
    def solids(self) -> SpriteList[Sprite]:
        """Return invisible sprites with convex hit boxes, along the outlines and shut doors."""
        self._solids = self._solids or Solids(self.barriers, self._map.box)
        return self._solids.sprites

    def raycast(self, a: AnyPoint, b: AnyPoint) -> Hit | None:
        """Return where the line from `a` to `b` first meets a wall or a shut passage, or None."""
        return self.barriers.raycast(as_point(a), as_point(b))

    def can_see(self, a: AnyPoint, b: AnyPoint) -> bool:
        """Tell whether no wall, shut door, column or tall grass is between two points."""
        return self.barriers.raycast(as_point(a), as_point(b), for_sight=True) is None

    def flow(self, point: AnyPoint, limit: float | None = None) -> Headings:
        """Return the headings towards a point, from anywhere within a walk of `limit` pixels."""
        goal = as_point(point)
        cell = self.barriers.cell_under(goal)
        steps = inf if limit is None else as_length("limit", limit) / self._cell_size
        if (cell, steps) not in self._flows:
            if len(self._flows) >= _MOST_FLOWS:
                del self._flows[next(iter(self._flows))]
            floor = [cell] if self._map.owner(cell) else []
            self._flows[cell, steps] = Flow(
                Search(self._steps.current(), floor, diagonal=True), steps
            )
        return Headings(self.barriers, self._flows[cell, steps], goal)

    @property
    def shut(self) -> Set[Passage]:
        """Return the doors, and the passages with a lock, that are not open."""
        return self._doors.shut.keys()

    def open(self, passage: Passage) -> None:
        """Open a passage, and the rest of its doorway, whether or not it has a lock."""
        self._set_open(passage, True)

    def close(self, passage: Passage) -> None:
        """Shut a door, or a passage that has a lock, and the rest of its doorway."""
        if not can_be_shut(self._current_passage(passage)):
            raise ThinwallError(f"The {passage.title} at {passage.a} has nothing to shut.")
        self._set_open(passage, False)

    @property
    def draft(self) -> Draft:
        """Return the editable map. Its edits show, collide and cast shadows at once."""
        return self._draft

    def blast(self, point: AnyPoint, radius: float) -> None:
        """Turn rock into floor, and thin walls into gaps, within `radius` pixels of a point."""
        (x, y), size = as_point(point), self._cell_size
        middle = x / size, self._map.height - y / size
        blast(self._draft, self._map, middle, as_length("radius", radius) / size)

    def save(self, path: AnyPath, /, **fields: Any) -> None:
        """Write the map, its doors, what has been seen and your fields, over any file there."""
        state = CavernState(
            cell_size=self._cell_size,
            open=sorted(self._doors.opened),
            seen=list(Region(self._seen).runs()),
            fields=self.fields | fields,
        )
        save_cavern(path, self._draft.level, state)
        self.fields.update(fields)

    @classmethod
    def load(
        cls, path: AnyPath, cell_size: float | None = None, tiles: Tiles | None = None
    ) -> Self:
        """Read a saved cavern, or any level file. Lights and `tiles` are not saved."""
        level, state = load_cavern(path)
        cavern = cls(level, state.cell_size if cell_size is None else cell_size, tiles)
        cavern.fields = state.fields
        cavern._doors.set_open(filter(None, starmap(level.passage_between, state.open)), True)
        cavern._seen.update(Region.of_runs(state.seen).within(level.box))
        return cavern

    def _add_scene(self, secrets: Secrets) -> Scene:
        """Make and return a scene of the live map, which later edits keep up to date."""
        opened = PassagesWhere(lambda way: way not in self.shut)
        seen = self._seen if secrets == "walked" else None
        scene = Scene(self._first_level, secrets, opened, seen=seen)
        scene.layout = self._map
        scene.openers.update((it.opens, it) for it in self._map.things.values() if it.opens)
        if self._tiles:
            scene.atlas = self._tiles.over(scene.atlas)
        self._scenes.append(scene)
        return scene

    def _painter(self, by_torch: bool) -> Painter:
        if by_torch not in self._painters:
            scene = self._add_scene("walked") if by_torch else self._shown
            self._painters[by_torch] = Painter(scene, self.barriers)
        return self._painters[by_torch]

    def _current_passage(self, passage: Passage) -> Passage:
        """Return the passage that the map now has between the same two cells, or raise."""
        if not (there := self._map.passage_between(*expect(passage, Passage).ends)):
            raise ThinwallError(f"There is no passage between {passage.a} and {passage.b}.")
        return there

    def _set_open(self, passage: Passage, is_open: bool) -> None:
        """Open or shut a passage's whole doorway, and refresh all that depends on it."""
        doorway = self._map.doorway(self._current_passage(passage))
        if any((way in self.shut) == is_open for way in doorway.passages):
            self._doors.set_open(doorway.passages, is_open)
            for change in changes_of_doorway(doorway):
                self._invalidate_caches(change)

    def _follow_edits(self, edits: list[Edit]) -> None:
        for edit in edits:
            if isinstance(edit, SetPassage):
                self._doors.follow(filter(None, (edit.before, edit.after)))
            elif isinstance(edit, SetThing) and edit.after and edit.after.opens:
                for scene in self._scenes:
                    scene.openers[edit.after.opens] = edit.after
        for change in changes_by(edits, self._map):
            self._invalidate_caches(change)

    def _invalidate_caches(self, change: Change) -> None:
        if change.alters_ways:
            self._steps.changed(change.cells.cells())
            self._flows.clear()
            blocks = self.barriers.changed(change.cells)
            if self._solids:
                self._solids.changed(blocks)
        for painter in self._painters.values():
            painter.changed(change.cells, change.looks)
        if self._sprite_lists:
            self._sprite_lists.changed(change.looks)
