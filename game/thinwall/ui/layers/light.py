"""Torchlight, glow and memory over the ground. shaders/light.vert has the method."""

from math import dist, sin

from arcade.gl import Framebuffer
from pyglet import gl

from thinwall.art.atlas import Colour
from thinwall.art.paint import View
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE, Swatch
from thinwall.geometry.grid import Cell
from thinwall.play.steering import REPEAT
from thinwall.play.walk import SIGHT, Walk
from thinwall.ui.layers.canvas import Canvas, program
from thinwall.ui.layers.knowledge import Knowledge

_BRIGHTNESS = {"painted": 1.38, "rooms": 1.2, "borders": 1.0}

# How far a wall reaches beyond a cell's left, top, right and bottom edge, in pixels.
_CAP, _PLAN_LINE = (3, 4, 3, 2), (1, 1, 2, 2)


class Light:
    def __init__(self, canvas: Canvas, scene: Scene, knowledge: Knowledge) -> None:
        self._canvas, self._scene, self._knowledge = canvas, scene, knowledge
        self._swatch = scene.atlas.swatch
        self._time = 0.0
        self._fade = 1.0

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._fade = min(1, self._fade + seconds / REPEAT)

    def view_changed(self) -> None:
        self._fade = 0.25  # some of the new view shows in the very next frame

    def draw(self, ground: Framebuffer, torch: tuple[float, float], view: View) -> None:
        ctx, camera = self._canvas.ctx, self._canvas.camera
        cells = camera.in_blocks(TILE).grown(1).within(self._scene.level.box.grown(1))
        flicker = 1 + 0.025 * sin(self._time * 7.3) + 0.02 * sin(self._time * 17.1)
        shader = program(ctx, "light.vert", "light.frag")
        shader["cells"], shader["ground"] = 1, 0
        shader["grid"] = cells.left, cells.top, cells.width
        shader["camera"] = camera.left, camera.top, camera.width, camera.height
        shader["torch"] = torch[0] + 0.5, torch[1] + 0.5, _BRIGHTNESS[view] * flicker
        shader["tile"], shader["sight"] = TILE, SIGHT
        shader["fade"] = self._fade
        shader["cap"] = _CAP if view == "painted" else _PLAN_LINE
        shader["swatch"] = [part / 255 for colour in self._swatch for part in colour]
        shader["memory"] = [part / 255 for part in self._swatch[Swatch.MEMORY]]
        self._knowledge.texture.use(1)
        ground.color_attachments[0].use(0)
        # Cells overlap on the caps of walls, which take the light of their brighter side.
        with ctx.enabled_only(ctx.BLEND):
            gl.glBlendEquation(gl.GL_MAX)
            self._canvas.rectangles(shader, cells.width * cells.height)
            gl.glBlendEquation(gl.GL_FUNC_ADD)

    def tint(self, walk: Walk, cells: tuple[Cell, ...]) -> Colour | None:
        """The colour of a sprite that is drawn over the light; None if it has not been seen.

        It is brighter than the ground around it, so that doors and stairs stand out.
        """
        if walk.seen.isdisjoint(cells):
            return None
        lit = (
            0 if walk.visible.isdisjoint(cells) else 1 - dist(cells[0], walk.position) / SIGHT / 1.6
        )
        red, green, blue = (
            round(min(255, 1.8 * dim) * (1 - lit) + min(255, warm * 1.15) * lit)
            for dim, warm in zip(
                self._swatch[Swatch.MEMORY], self._swatch[Swatch.TORCH], strict=True
            )
        )
        return red, green, blue
