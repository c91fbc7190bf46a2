"""The level as the player sees it: ground, light, then what stands out of the dark."""

from collections.abc import Iterator
from itertools import islice

from thinwall.art import placement
from thinwall.art.atlas import Colour
from thinwall.art.paint import View
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, Placement, Tile
from thinwall.geometry.grid import Box
from thinwall.play.guides import Guide, Tour
from thinwall.play.walk import Move, Walk
from thinwall.ui.layers.avatar import Avatar
from thinwall.ui.layers.canvas import Canvas
from thinwall.ui.layers.ground import SpriteGround
from thinwall.ui.layers.knowledge import Knowledge
from thinwall.ui.layers.light import Light
from thinwall.ui.layers.sprites import WHITE, SpriteLayer

_ROUTE_SHOWN = 200


class World:
    def __init__(self, canvas: Canvas, walk: Walk) -> None:
        self._canvas, self._walk = canvas, walk
        self.scene = Scene(walk.level, "walked", walk.opened, walk.taken)
        self.knowledge = Knowledge(canvas.ctx, self.scene, walk)
        self.ground = SpriteGround(canvas, self.scene, self.knowledge)
        self.light = Light(canvas, self.scene, self.knowledge)
        self.avatar = Avatar(walk.position)
        self.features, self.player = SpriteLayer(self.scene.atlas), SpriteLayer(self.scene.atlas)
        self._features_for: object = None
        self._moved = False

    def moved(self, move: Move) -> None:
        if not move.moved:
            return
        self._moved = True
        self.knowledge.glimpse()
        (self.avatar.jump_to if move.gate else self.avatar.glide_to)(self._walk.position)
        for thing in move.took:  # a plan has these drawn in
            locked = (
                way for way in self._walk.level.passages if thing.opens and way.lock == thing.opens
            )
            self.ground.changed([thing.at, *(cell for way in locked for cell in way.ends)])
        if door := move.opened:
            cells = list(door.ends)
            for room in filter(None, map(self._walk.level.room_at, door.ends)):
                cells += room.ground.box.cells() if room.id in self.scene.disguises else ()
            self.scene.reveal(door)
            self.ground.changed(cells)
            self.knowledge.changed(cells)

    def update(self, seconds: float) -> None:
        self.avatar.update(seconds)
        self.light.update(seconds)

    def settle(self) -> None:
        """Finish all gliding and fading now."""
        self._catch_up()
        self.update(60)

    def draw(self, zoom: int, view: View, guide: Guide | None) -> None:
        canvas, walk = self._canvas, self._walk
        self._catch_up()
        player = self.avatar.placement(walk.facing)
        canvas.look_at(player.x + TILE // 2, player.y + TILE // 2, zoom)
        ground = self.ground.update(TILE, view)
        self.player.show([player])
        in_view = canvas.camera.in_blocks(TILE).grown(1)
        if self._features_for != (state := (in_view, walk.steps, view, guide)):
            self._features_for = state
            marks = _guidance(guide, in_view) if guide else ()
            self.features.show_tinted([*self._features(in_view, view), *marks])
        with canvas.drawing():
            self.light.draw(ground, self.avatar.position, view)
            self.features.draw()
            self.player.draw()

    def _catch_up(self) -> None:
        if self._moved:
            self._moved = False
            self.knowledge.upload()
            self.light.view_changed()

    def _features(self, box: Box, view: View) -> Iterator[tuple[Placement, Colour]]:
        """A plan has its own signs for doors and stairs, so only the tells are added to one."""
        walk = self._walk
        for mark in self.scene.marks(box):
            shown = walk.sees_tell(mark.cells) if mark.hint else view == "painted"
            if shown and (tint := self.light.tint(walk, mark.cells)):
                yield placement.of_mark(self.scene, mark), tint


def _guidance(guide: Guide, box: Box) -> Iterator[tuple[Placement, Colour]]:
    """The route ahead and, on a tour, a tick in each room that has been entered."""
    marks = [(Tile.FOOTPRINT, cell) for cell in islice(guide.route, _ROUTE_SHOWN)]
    if isinstance(guide, Tour):
        level = guide.walk.level
        rooms = map(level.room, guide.walk.entered.intersection(map(level.owner, box.cells())))
        marks += [(Tile.TICK, room.centre) for room in rooms if room.ordinary]
    for tile, (x, y) in marks:
        if box.holds((x, y)):
            yield Placement(tile, x * TILE, y * TILE), WHITE
