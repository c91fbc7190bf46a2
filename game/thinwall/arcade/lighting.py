"""Torchlight, glow and memory over the ground and on sprites. shaders/light.vert has the method."""

from collections.abc import Sequence
from functools import cache
from math import sin
from typing import NamedTuple

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Program, Texture2D
from pyglet import gl

from thinwall.arcade.fog import Fog
from thinwall.arcade.glow import Glow
from thinwall.arcade.gpu import draw_fans, program, scratch_buffer
from thinwall.art.theme.atlas import Atlas, picture
from thinwall.art.theme.sheet import TILE, Swatch
from thinwall.art.views import View
from thinwall.geometry.grid import Box, Point

FADE_SECONDS = 0.11
_STRENGTH = 1.36
_PAPER_STONE = 0.7, 0.7, 0.7  # against which black walls still show
_SWAY = 5  # pixels
_SPRITES = ":system:shaders/sprites/sprite_list_geometry"


class Torch(NamedTuple):
    at: Point
    """In cells, from the map's top left corner."""
    reach: float  # cells
    time: float = 0
    """Seconds, by which flames flicker and water flows."""
    since_view: float = FADE_SECONDS
    """Seconds since what is in view changed. The view before fades out."""
    brightness: float = 1


class Lighting:
    def __init__(self, ctx: ArcadeContext, atlas: Atlas, fog: Fog, glow: Glow) -> None:
        self._ctx, self._fog, self._glow = ctx, fog, glow
        self._swatch = atlas.swatch
        is_pixel_art = atlas.size == TILE  # and painted dark, to be lit
        self._filter = (ctx.NEAREST if is_pixel_art else ctx.LINEAR,) * 2
        self._strength = _STRENGTH if is_pixel_art else 1
        self._flame = [part / 255 for part in self._swatch[Swatch.TORCH]]
        # Part grey, so that a room is remembered in something like its own colour.
        self._memory = [0.2 + 0.85 * part / 255 for part in self._swatch[Swatch.MEMORY]]

    def cast(self, area: Box, grain: int, torch: Torch, view: View) -> Framebuffer:
        """Render the light on `area` of the level's pixels to a buffer, `grain` times smaller."""
        ctx = self._ctx
        buffer = scratch_buffer(ctx, "light", (area.width // grain, area.height // grain))
        cells = area.grown(TILE // 4).in_blocks(TILE).within(self._fog.box)
        time = torch.time % 3600
        flicker = 1 + 0.025 * sin(time * 7.3) + 0.02 * sin(time * 17.1)
        shader = self._set_torch_uniforms(program(ctx, "light.vert", "light.frag"), torch)
        shader["grid"] = cells.left, cells.top, cells.width
        shader["area"] = area.left, area.top, area.width, area.height
        shader["strength"], shader["time"] = self._strength * flicker, time
        # Some of a new view shows in the very next frame.
        shader["fade"] = min(1, 0.25 + torch.since_view / FADE_SECONDS)
        shader["schematic"], shader["brightness"] = view != "painted", torch.brightness
        buffer.use()
        buffer.clear(color=(0, 0, 0, 0))
        if view == "painted":
            draw_fans(shader, cells.width * cells.height)
        else:
            with ctx.enabled(ctx.BLEND):  # a flat view's cells overlap
                gl.glBlendEquation(gl.GL_MAX)
                draw_fans(shader, cells.width * cells.height)
                gl.glBlendEquation(gl.GL_FUNC_ADD)
        return buffer

    def draw(
        self,
        area: Box,
        ground: Texture2D,
        part: Sequence[float],
        light: Framebuffer,
        torch: Torch,
        view: View,
    ) -> None:
        """Draw `part` of the `ground` texture over `area`, lit by `light` and under the mist."""
        mist = _mist_texture(self._ctx)
        if mist.filter != self._filter or light.color_attachments[0].filter != self._filter:
            mist.filter = light.color_attachments[0].filter = self._filter
        shader = program(self._ctx, "lit.vert", "lit.frag")
        for unit, (name, texture) in enumerate(
            (("ground", ground), ("light", light.color_attachments[0]), ("mist", mist))
        ):
            shader[name] = unit
            texture.use(unit)
        shader["area"] = area.left, area.top, area.width, area.height
        shader["ground_part"], shader["mist_part"] = part, part_of(mist.size, area)
        colours = zip(self._swatch[Swatch.ROCK], self._swatch[Swatch.MEMORY], strict=True)
        haze = [(rock + dim / 2.5 + 12) / 255 * torch.brightness for rock, dim in colours]
        shader["mist_colour"] = _PAPER_STONE if view == "borders" else haze
        shader["sway"] = _SWAY * part[2] / area.width if view == "painted" else 0
        draw_fans(shader)

    def shader_for_sprites(self, torch: Torch, to_cells: Sequence[float], hides: bool) -> Program:
        """Return a shader that lights sprites. If it `hides`, it draws only those in view.

        `to_cells` is a scale across and down, and then a shift, from a sprite's place to cells.
        """
        geometry = f"{_SPRITES}_{'cull' if hides else 'no_cull'}_geo.glsl"
        shader = program(self._ctx, "sprites.vert", f"{_SPRITES}_fs.glsl", geometry)
        shader["sprite_texture"], shader["uv_texture"] = 0, 1
        shader["to_cells"], shader["hides"] = to_cells, hides
        return self._set_torch_uniforms(shader, torch)

    def _set_torch_uniforms(self, shader: Program, torch: Torch) -> Program:
        """Set a shader's torch uniforms, bind the fog and glow textures, and return it."""
        shader["torch"], shader["sight"] = torch.at, max(0.1, torch.reach)
        shader["flame"], shader["memory"] = self._flame, self._memory
        shader["cells"], shader["glows"] = 3, 4
        self._fog.cells.use(3)
        self._glow.cells.use(4)
        return shader


def part_of(size: tuple[int, int], area: Sequence[float]) -> tuple[float, float, float, float]:
    """Convert a box of pixels to (x, y, w, h) in the coordinates of a repeating texture."""
    (width, height), (left, top, right, bottom) = size, area
    return (
        left % width / width,
        top % height / height,
        (right - left) / width,
        (bottom - top) / height,
    )


@cache
def _mist_texture(ctx: ArcadeContext) -> Texture2D:
    image = picture("unknown")
    return ctx.texture(image.size, data=image.tobytes(), filter=(ctx.NEAREST, ctx.NEAREST))
