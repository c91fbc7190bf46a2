"""The level as the player sees it: the ground, the light on it, then doors, things and player."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from thinwall.art.paint import View
from thinwall.art.painted import placement
from thinwall.art.theme.atlas import Colour
from thinwall.art.theme.sheet import TILE, Piece, Placement, Tile
from thinwall.geometry.grid import Box, Cell
from thinwall.play.walking.guides import Guide, Tour
from thinwall.play.walking.move import Move
from thinwall.play.walking.walk import Walk
from thinwall.ui.layers.avatar import Avatar
from thinwall.ui.layers.chambers import arrow, beams, squares
from thinwall.ui.layers.creatures import Creatures
from thinwall.ui.layers.focus import Focus
from thinwall.ui.layers.ground import SpriteGround
from thinwall.ui.layers.knowledge import Knowledge
from thinwall.ui.layers.light import Light
from thinwall.ui.layers.sprites import WHITE, SpriteLayer
from thinwall.ui.layers.wayside import chalk, glows
from thinwall.ui.look import Look
from thinwall.ui.widgets.canvas import Canvas

_ROUTE_SHOWN = 200
_LIFT = 3  # pixels, so that the player's feet are on the floor and not on a wall to the south
_PREVIEW = 150, 190, 255
_SUNBEAM = Box(-3, -5, 2, 2)  # the cells that its picture covers, from the start


class World:
    def __init__(self, canvas: Canvas, walk: Walk, daylight: bool) -> None:
        self._canvas, self._walk, self._daylight = canvas, walk, daylight
        self.scene = walk.scene
        self.knowledge = Knowledge(canvas.ctx, walk, daylight)
        self.ground = SpriteGround(canvas, self.scene, self.knowledge)
        self.light = Light(canvas, walk, self.knowledge)
        self.avatar = Avatar(walk.position)
        self._focus = Focus(walk)
        self.features, self.player = SpriteLayer(self.scene.atlas), SpriteLayer(self.scene.atlas)
        self.creatures, self._flying = Creatures(walk), SpriteLayer(self.scene.atlas)
        self._features_for: object = None
        self._moved = False
        self._sliding: Cell | None = None
        """Where a piece was pushed to by the last move."""
        self._reshaped: set[Cell] = set()
        """The cells round which the walls may look different now."""

    def moved(self, move: Move) -> None:
        if not (move.moved or move.found):
            return
        self._moved = True
        self.knowledge.glimpse(move.fresh)
        self._reshaped |= move.fresh
        self.creatures.come_out_of(move.fresh & self._walk.visible)
        if move.gate or move.jumped:
            self.avatar.jump_to(self._walk.position)
        else:
            self.avatar.glide_to(self._walk.position)
        self._sliding = None if move.sank else move.pushed
        if move.pushed or move.jumped or move.took:
            self.ground.in_flat_views_changed()
        if door := move.opened:
            cells = list(self._walk.level.doorway(door).cells)
            for room in filter(None, map(self._walk.level.room_at, door.ends)):
                if room.secret:
                    cells += room.ground.box.cells()
            self.ground.changed(cells)
            self.knowledge.changed(cells)

    def update(self, seconds: float) -> None:
        self.avatar.update(seconds)
        self._focus.update(seconds)
        self.light.update(seconds)
        self.creatures.update(seconds)

    def settle(self) -> None:
        """Finish all gliding and fading now."""
        self.catch_up("painted")
        self.update(60)
        self._focus.settle()

    def flood_with_light(self, radius: float) -> None:
        """Light all within so many cells of the player, through any wall. With 0, stop."""
        if int(radius) != self.light.flood:
            self.light.flood = int(radius)
            self.moved(self._walk.behold(int(radius)))

    def draw_ahead(self, look: Look, seconds: float) -> bool:
        """Draw some of the ground for the first frame, out of sight. Returns whether it is done."""
        with self._canvas.looking_away():
            self._aim_camera(look)
            self.ground.update(TILE, look.view, seconds)
        self._canvas.use_window()
        return not self.ground.behind

    def draw(
        self,
        field: Box,
        look: Look,
        guide: Guide | None = None,
        preview: Sequence[Cell] = (),
        advised: Sequence[Cell] = (),
        over: SpriteLayer | None = None,
    ) -> None:
        canvas = self._canvas
        walk = self._walk
        view = look.view
        self.catch_up(view)
        if look.still:
            self.avatar.jump_to(walk.position)
            self._focus.settle()
        self._aim_camera(look)
        ground = self.ground.update(TILE, view)
        self.knowledge.flush()
        figure = self.avatar.placement(walk.facing)
        self.player.show([figure._replace(y=figure.y - _LIFT)])
        in_view = canvas.camera.in_blocks(TILE).grown(1)
        state = in_view, walk.steps, walk.state, view, guide, preview, advised, self._lag
        if self._features_for != state:
            self._features_for = state
            trail = preview or advised[:-1]
            route = _guidance(guide) if guide else _marked(Tile.FOOTPRINT, trail, _PREVIEW)
            bright = ((it, WHITE) for it in (*beams(walk, in_view), *arrow(walk, advised)))
            ticks = _ticks(walk, in_view) if isinstance(guide, Tour) else ()
            self.features.show_tinted([*self._features(in_view, view), *route, *ticks, *bright])
        light = self.light.cast(self.avatar.position, look)
        with canvas.drawing(field):
            self.light.draw(ground, light, look)
            self.features.draw()
            self.player.draw()
            if view == "painted" and not look.still:
                flying = self.creatures.placements()
                self._flying.show_tinted((it, self.light.tint((cell,))) for it, cell in flying)
                self._flying.draw()
            if over:
                over.draw()

    @property
    def _lag(self) -> Cell:
        """Pixels by which a piece that is being pushed is still short of its cell."""
        if not self._sliding:
            return 0, 0
        x, y = self.avatar.position
        to_x, to_y = self._walk.position
        along = min(1.0, abs(x - to_x) + abs(y - to_y)) * TILE
        return round(along * (to_x - self._sliding[0])), round(along * (to_y - self._sliding[1]))

    def _aim_camera(self, look: Look) -> None:
        canvas = self._canvas
        player = self.avatar.placement(self._walk.facing)
        width, height = canvas.window.size
        zoom = look.zoom(height)
        at = player.x + TILE // 2, player.y + TILE // 2
        canvas.look_at(*self._focus.middle(at, (width / zoom, height / zoom)), zoom)

    def catch_up(self, view: View) -> None:
        if self._moved:
            self._moved = False
            self.knowledge.upload()
            self.light.view_changed()
            self.ground.learned(self._reshaped, view)
            self._reshaped.clear()

    def _features(self, box: Box, view: View) -> Iterator[tuple[Placement, Colour]]:
        """A flat view has its own signs for doors and stairs, so it gets only the cracks."""
        if view == "painted":
            on_the_floor = *squares(self._walk, box), *chalk(self._walk, box)
            yield from ((it, self.light.tint((cell,))) for it, cell in on_the_floor)
            yield from ((it, WHITE) for it in glows(self._walk, box))
        for mark in self._walk.marks(box):
            if mark.hint or view == "painted":
                tile, x, y = placement.of_mark(self.scene, mark)
                slides = mark.kind.pushed and not mark.used and mark.cells[0] == self._sliding
                across, down = self._lag if slides else (0, 0)
                yield Placement(tile, x + across, y + down), self.light.tint(mark.cells)
        left, top = start = self._walk.level.start
        if self._daylight and view == "painted" and box.grown(5).holds(start):
            for x, y in _SUNBEAM.cells():
                part = Piece("tiles/sunbeam", x - _SUNBEAM.left, y - _SUNBEAM.top)
                yield Placement(part, (left + x) * TILE, (top + y) * TILE), WHITE


def _guidance(guide: Guide) -> Iterator[tuple[Placement, Colour]]:
    return _marked(Tile.FOOTPRINT, guide.route, WHITE)


def _ticks(walk: Walk, box: Box) -> Iterator[tuple[Placement, Colour]]:
    """A tick in each room that has been entered."""
    rooms = map(walk.level.room, walk.entered.intersection(map(walk.level.owner, box.cells())))
    return _marked(Tile.TICK, (room.centre for room in rooms if room.ordinary), WHITE)


def _marked(tile: Tile, cells: Iterable[Cell], tint: Colour) -> Iterator[tuple[Placement, Colour]]:
    return ((Placement(tile, x * TILE, y * TILE), tint) for x, y in islice(cells, _ROUTE_SHOWN))
