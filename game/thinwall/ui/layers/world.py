"""The game's walk on screen: the level by torchlight, with the player, trails and creatures."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from arcade import LRBT, Camera2D
from arcade.gl import Texture2D

from thinwall.arcade.lighting import FADE_SECONDS, Torch
from thinwall.arcade.minimap import Minimap
from thinwall.arcade.renderer import Renderer
from thinwall.arcade.sprites import WHITE, SpriteLayer
from thinwall.art.painted import placement
from thinwall.art.theme.atlas import Colour
from thinwall.art.theme.sheet import TILE, Piece, Placement, Tile
from thinwall.geometry.grid import Box, Cell
from thinwall.level.model.kinds import FLASK, SNUFFER, WEAK_WALL
from thinwall.play.walking.guides import Guide, Tour
from thinwall.play.walking.move import Move
from thinwall.play.walking.walk import Walk
from thinwall.ui.layers.avatar import Avatar
from thinwall.ui.layers.chambers import arrow, beams, squares
from thinwall.ui.layers.creatures import Creatures
from thinwall.ui.layers.focus import Focus
from thinwall.ui.layers.snuffers import Snuffers, lamps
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
        self.renderer = Renderer(self.scene, daylight=daylight)
        self.renderer.see(walk.visible, walk.seen)
        self.camera = Camera2D()
        self._minimap = Minimap(canvas.ctx, self.renderer.fog)
        self.avatar = Avatar(walk.position)
        self.creatures = Creatures(walk)
        self._snuffers = Snuffers(walk)
        self._focus = Focus(walk)
        atlas = self.scene.atlas
        self._glows, self.trails, self._player = (SpriteLayer(atlas) for _ in range(3))
        self.features, self._flying = SpriteLayer(atlas, lit=True), SpriteLayer(atlas, lit=True)
        self._features_for: object = None
        self._glimpsed: set[Cell] = set()
        """The cells in view since the last frame. A fast tour takes several steps in one."""
        self._sliding: Cell | None = None
        """Where a piece was pushed to by the last move."""
        self._time = self._since_view = FADE_SECONDS
        self._flood = 0
        """How many cells further than the torch the relic's light reaches."""

    def moved(self, move: Move) -> None:
        """Update the avatar, creatures, doors and things after a move."""
        if not (move.moved or move.found):
            return
        self._glimpsed |= self._walk.visible | move.fresh
        self.creatures.spawn_in(move.fresh & self._walk.visible)
        if move.gate or move.jumped:
            self.avatar.jump_to(self._walk.position)
        else:
            self.avatar.glide_to(self._walk.position)
        self._snuffers.moved()
        self._sliding = None if move.sank else move.pushed
        if move.pushed or move.jumped or move.took:
            self.renderer.things_changed()
        if door := move.opened:
            cells = list(self._walk.level.doorway(door).cells)
            for room in filter(None, map(self._walk.level.room_at, door.ends)):
                if room.secret:
                    cells += room.ground.box.cells()
            self.renderer.doors_changed(cells)

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._since_view += seconds
        self.avatar.update(seconds)
        self._focus.update(seconds)
        self.creatures.update(seconds)
        self._snuffers.update(seconds)

    def settle(self) -> None:
        """Finish all gliding and fading now."""
        self._show_glimpsed_cells()
        self.update(60)
        self._focus.settle()

    def flood_with_light(self, radius: float) -> None:
        """Light every cell within `radius` of the player, through any wall. With 0, stop."""
        if int(radius) != self._flood:
            self._flood = int(radius)
            self.moved(self._walk.reveal_within(int(radius)))

    def minimap(self, size: tuple[int, int], cell_size: int) -> Texture2D:
        """Bring the fog up to date, and return the minimap's texture round the player."""
        self._show_glimpsed_cells()
        player = self._walk.position
        cells = self._minimap.cells_shown(size, cell_size, player)
        return self._minimap.picture(cells, cell_size, player)

    def draw_ahead(self, field: Box, look: Look, seconds: float) -> bool:
        """Draw some ground for the first frame, off screen. Return whether all of it is drawn."""
        self._aim_camera(field, look)
        return self.renderer.draw_ahead(self.camera, look.view, seconds)

    def draw(
        self,
        field: Box,
        look: Look,
        guide: Guide | None = None,
        preview: Sequence[Cell] = (),
        advised: Sequence[Cell] = (),
        over: SpriteLayer | None = None,
    ) -> None:
        """Aim the camera, and draw the level by torchlight in `field`, with any route on it."""
        walk = self._walk
        self._show_glimpsed_cells()
        if look.still:
            self.avatar.jump_to(walk.position)
            self._focus.settle()
        self._canvas.zoom, self._canvas.camera = self._aim_camera(field, look)
        figure = self.avatar.placement(walk.facing)
        self._player.show([figure._replace(y=figure.y - _LIFT)])
        harmless = () if look.view != "painted" or look.still else self.creatures.placements()
        self._flying.show([*harmless, *self._snuffers.placements(look.still)])

        def layers(box: Box) -> list[SpriteLayer]:
            self._update_feature_sprites(box, look, guide, preview, advised)
            ours = [self._glows, self.features, self.trails, self._player, self._flying]
            return [*ours, over] if over else ours

        x, y = self.avatar.position
        torch = Torch((x + 0.5, y + 0.5), walk.sight + self._flood, brightness=look.brightness)
        if not look.still:
            torch = torch._replace(time=self._time, since_view=self._since_view)
        self._canvas.use_window()
        if field.width > 0 and field.height > 0:
            self.renderer.draw(self.camera, layers, (), torch, look.view)

    def _show_glimpsed_cells(self) -> None:
        """Update the fog and the lamps, if any cells have been glimpsed since the last call."""
        if self._glimpsed:
            self.renderer.see(self._walk.visible, self._glimpsed)
            self.renderer.glow.set_lamps(lamps(self._walk), self._walk.visible)
            self._glimpsed, self._since_view = set(), 0

    def _aim_camera(self, field: Box, look: Look) -> tuple[int, Box]:
        """Aim the camera to draw in `field`. Return the zoom, and the level's pixels in view."""
        player = self.avatar.placement(self._walk.facing)
        width, height = self._canvas.window.size
        zoom = look.zoom(height)
        at = player.x + TILE // 2, player.y + TILE // 2
        seen = self._canvas.box_round(*self._focus.middle(at, (width / zoom, height / zoom)), zoom)
        left, top = field.left, field.top
        right, bottom = max(field.right, left + 1), max(field.bottom, top + 1)
        self.camera.viewport = LRBT(left, right, height - bottom, height - top)
        self.camera.position = seen.left, self._walk.level.height * TILE - seen.top
        self.camera.projection = LRBT(left / zoom, right / zoom, -bottom / zoom, -top / zoom)
        return zoom, seen

    def _update_feature_sprites(
        self,
        box: Box,
        look: Look,
        guide: Guide | None,
        preview: Sequence[Cell],
        advised: Sequence[Cell],
    ) -> None:
        """Rebuild the sprites of marks, glows and trails in `box`, if what they show changed."""
        walk = self._walk
        state = (
            box,
            walk.steps,
            walk.state,
            walk.stakes is None,
            look.view,
            guide,
            preview,
            advised,
            self._piece_lag,
        )
        if self._features_for == state:
            return
        self._features_for = state
        painted = look.view == "painted"
        self._glows.show(glows(walk, box) if painted else ())
        on_the_floor = (*squares(walk, box), *chalk(walk, box)) if painted else ()
        self.features.show([*on_the_floor, *self._mark_sprites(box, painted)])
        trail, tint = (guide.route, WHITE) if guide else (preview or advised[:-1], _PREVIEW)
        route = _tile_on_cells(Tile.FOOTPRINT, trail, tint)
        ticks = _ticks(walk, box) if isinstance(guide, Tour) else ()
        sunbeam = ((it, WHITE) for it in self._sunbeam_sprites(box) if painted)
        bright = ((it, WHITE) for it in (*beams(walk, box), *arrow(walk, advised)))
        self.trails.show_tinted([*sunbeam, *route, *ticks, *bright])

    @property
    def _piece_lag(self) -> Cell:
        """Return the pixels, across and down, by which a pushed piece lags behind its cell."""
        if not self._sliding:
            return 0, 0
        x, y = self.avatar.position
        to_x, to_y = self._walk.position
        along = min(1.0, abs(x - to_x) + abs(y - to_y)) * TILE
        return round(along * (to_x - self._sliding[0])), round(along * (to_y - self._sliding[1]))

    def _mark_sprites(self, box: Box, painted: bool) -> Iterator[Placement]:
        """Yield the sprites of marks. A flat view has doors and things of its own."""
        for mark in self._walk.marks(box):
            if mark.kind is not SNUFFER and (
                painted or mark.hint or mark.kind in (FLASK, WEAK_WALL)
            ):
                tile, x, y = placement.place_mark(self.scene, mark)
                slides = mark.kind.pushed and not mark.used and mark.cells[0] == self._sliding
                across, down = self._piece_lag if slides else (0, 0)
                yield Placement(tile, x + across, y + down)

    def _sunbeam_sprites(self, box: Box) -> Iterator[Placement]:
        left, top = start = self._walk.level.start
        if self._daylight and box.grown(5).holds(start):
            for x, y in _SUNBEAM.cells():
                part = Piece("tiles/sunbeam", x - _SUNBEAM.left, y - _SUNBEAM.top)
                yield Placement(part, (left + x) * TILE, (top + y) * TILE)


def _ticks(walk: Walk, box: Box) -> Iterator[tuple[Placement, Colour]]:
    """Yield a tick, with its tint, for each ordinary room in `box` that has been entered."""
    rooms = map(walk.level.room, walk.entered.intersection(map(walk.level.owner, box.cells())))
    return _tile_on_cells(Tile.TICK, (room.centre for room in rooms if room.ordinary), WHITE)


def _tile_on_cells(
    tile: Tile, cells: Iterable[Cell], tint: Colour
) -> Iterator[tuple[Placement, Colour]]:
    """Yield the tinted tile on each of the first `_ROUTE_SHOWN` cells, dropping the rest."""
    return ((Placement(tile, x * TILE, y * TILE), tint) for x, y in islice(cells, _ROUTE_SHOWN))
