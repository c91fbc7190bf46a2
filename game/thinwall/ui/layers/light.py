"""Torchlight, glow and memory over the ground. shaders/light.vert has the method."""

from math import dist, sin

from arcade.gl import Framebuffer
from pyglet import gl

from thinwall.art.theme.atlas import Colour, picture
from thinwall.art.theme.sheet import TILE, Swatch
from thinwall.geometry.grid import Cell
from thinwall.play.walking.steering import REPEAT
from thinwall.play.walking.walk import Walk
from thinwall.ui.layers.knowledge import Knowledge
from thinwall.ui.look import Look
from thinwall.ui.widgets.canvas import Canvas, program

_TORCH = 1.36
_GRAIN = 3  # pixels of the level to one of the light. Small triangles are dear without a GPU.
_PAPER_STONE = 0.7, 0.7, 0.7  # against which black walls still show
_SWAY = 5  # pixels


class Light:
    def __init__(self, canvas: Canvas, walk: Walk, knowledge: Knowledge) -> None:
        self._canvas, self._walk, self._knowledge = canvas, walk, knowledge
        self._swatch = walk.scene.atlas.swatch
        # Part grey, so that a room is remembered in something like its own colour.
        self._memory = [0.2 + 0.85 * part / 255 for part in self._swatch[Swatch.MEMORY]]
        self._time = 0.0
        self._fade = 1.0
        self.flood = 0
        """How many cells further than the torch the relic's light reaches."""

    def update(self, seconds: float) -> None:
        self._time += seconds
        self._fade = min(1, self._fade + seconds / REPEAT)

    def view_changed(self) -> None:
        self._fade = 0.25  # some of the new view shows in the very next frame

    def cast(self, torch: tuple[float, float], look: Look) -> Framebuffer:
        """Work out the light on all that the camera sees."""
        canvas = self._canvas
        ctx = canvas.ctx
        camera = canvas.camera.in_blocks(_GRAIN)
        left, top, _, _ = camera
        buffer = canvas.buffer(
            "light", (canvas.camera.width // _GRAIN + 2, canvas.camera.height // _GRAIN + 2)
        )
        cells = camera.in_blocks(TILE // _GRAIN).grown(1).within(self._walk.level.box.grown(1))
        time = 0 if look.still else self._time % 3600
        flicker = 1 + 0.025 * sin(time * 7.3) + 0.02 * sin(time * 17.1)
        shader = program(ctx, "light.vert", "light.frag")
        shader["grid"] = cells.left, cells.top, cells.width
        shader["camera"] = [_GRAIN * side for side in (left, top, *buffer.size)]
        shader["torch"] = torch[0] + 0.5, torch[1] + 0.5, _TORCH * flicker
        shader["tile"], shader["sight"] = TILE, self._walk.inventory.sight + self.flood
        shader["fade"], shader["time"] = 1 if look.still else self._fade, time
        schematic = look.view != "painted"
        shader["schematic"], shader["brightness"] = schematic, look.brightness
        shader["swatch"] = [part / 255 for colour in self._swatch for part in colour]
        shader["memory"] = self._memory
        self._knowledge.texture.use(0)
        buffer.use()
        buffer.clear(color=(0, 0, 0, 0))
        with canvas.blending(schematic):  # a flat view's cells overlap
            gl.glBlendEquation(gl.GL_MAX)
            canvas.fans(shader, cells.width * cells.height)
            gl.glBlendEquation(gl.GL_FUNC_ADD)
        return buffer

    def draw(self, ground: Framebuffer, light: Framebuffer, look: Look) -> None:
        canvas = self._canvas
        camera = self._canvas.camera
        mist = canvas.texture("unknown", None, lambda: picture("unknown"))
        shader = program(canvas.ctx, "lit.vert", "lit.frag")
        for unit, (name, texture, grain, wraps) in enumerate(
            (
                ("ground", ground.color_attachments[0], 1, True),
                ("light", light.color_attachments[0], _GRAIN, False),
                ("unknown", mist, 1, True),
            )
        ):
            width, height = texture.width * grain, texture.height * grain
            left = camera.left % (width if wraps else grain)
            top = camera.top % (height if wraps else grain)
            shader[f"{name}_part"] = (
                left / width,
                top / height,
                camera.width / width,
                camera.height / height,
            )
            shader[name] = unit
            texture.use(unit)
        colours = zip(self._swatch[Swatch.ROCK], self._swatch[Swatch.MEMORY], strict=True)
        haze = [(rock + dim / 2.5 + 12) / 255 * look.brightness for rock, dim in colours]
        shader["unknown_colour"] = _PAPER_STONE if look.view == "borders" else haze
        shader["sway"] = _SWAY / ground.width if look.view == "painted" else 0
        with canvas.ctx.enabled_only():
            canvas.fans(shader)

    def tint(self, cells: tuple[Cell, ...]) -> Colour:
        """The colour of a sprite that is drawn over the light.

        It is brighter than the ground around it, so that doors and stairs stand out.
        """
        walk = self._walk
        away = dist(cells[0], walk.position) / (walk.inventory.sight + self.flood) / 1.6
        lit = 0 if walk.visible.isdisjoint(cells) else max(0.4, 1 - away)
        red, green, blue = (
            round(min(255, 330 * dim) * (1 - lit) + min(255, warm * 1.15) * lit)
            for dim, warm in zip(self._memory, self._swatch[Swatch.TORCH], strict=True)
        )
        return red, green, blue
