"""Shaders, buffers, and drawing without disturbing arcade's state."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntFlag, auto
from functools import cache, lru_cache

import arcade
from arcade import ArcadeContext, Camera2D
from arcade.gl import Context, Framebuffer, Geometry, Program, Texture2D
from pyglet.math import Mat4

from thinwall.geometry.grid import Box
from thinwall.system.resources import SHADERS

_IDENTITY = Mat4()


class GroundFlags(IntFlag):
    """What the shaders are told of a cell's ground."""

    FLOWS = auto()
    CLEAR_EAST = auto()
    CLEAR_SOUTH = auto()
    DOOR_EAST = auto()
    DOOR_SOUTH = auto()
    STAIRS = auto()
    GATE = auto()


class Sight(IntFlag):
    """What the shaders are told of how a cell has been seen."""

    SEEN = auto()
    VISIBLE = auto()
    WAS_SEEN = auto()
    WAS_VISIBLE = auto()
    NEAR = auto()
    """The cell has been seen, or touches a cell that has."""
    FRONTIER = auto()
    """The cell lies open to one that has not been seen."""


@cache
def program(ctx: ArcadeContext, vertex: str, fragment: str, geometry: str | None = None) -> Program:
    """Compile shaders from our folder, or from arcade's if a name begins with a colon."""
    arcade.resources.add_resource_handle("thinwall", SHADERS)
    return ctx.load_program(
        vertex_shader=SHADERS / vertex,
        fragment_shader=fragment if fragment.startswith(":") else SHADERS / fragment,
        geometry_shader=geometry,
        defines={
            str(flag.name): f"{flag.value}u" for flags in (GroundFlags, Sight) for flag in flags
        },
    )


def new_buffer(ctx: ArcadeContext, size: tuple[int, int], wraps: bool = False) -> Framebuffer:
    texture = ctx.texture(size, filter=(ctx.NEAREST, ctx.NEAREST))
    if not wraps:
        texture.wrap_x = texture.wrap_y = ctx.CLAMP_TO_EDGE
    return ctx.framebuffer(color_attachments=[texture])


@lru_cache(maxsize=8)
def scratch_buffer(ctx: ArcadeContext, name: str, size: tuple[int, int]) -> Framebuffer:
    """Return a cached framebuffer, whose contents last only for one frame."""
    return new_buffer(ctx, size)


def draw_rectangle(shader: Program) -> None:
    """Draw one rectangle, with a shader that computes its own four corners."""
    _empty_geometry(shader.ctx).render(shader, mode=shader.ctx.TRIANGLE_STRIP, vertices=4)


def draw_fans(shader: Program, count: int = 1) -> None:
    """Draw `count` fans of eight triangles, with a shader that computes their vertices."""
    mode = shader.ctx.TRIANGLE_FAN
    _empty_geometry(shader.ctx).render(shader, mode=mode, vertices=10, instances=count)


def draw_texture(texture: Texture2D, place: Sequence[float], part: Sequence[float]) -> None:
    """Draw `part` of a texture at `place`, under the current matrices. Each is (x, y, w, h)."""
    shader = program(arcade.get_window().ctx, "placed.vert", "copy.frag")
    shader["area"], shader["part"] = place, part
    texture.use(0)
    draw_rectangle(shader)


@cache
def _empty_geometry(ctx: Context) -> Geometry:
    return ctx.geometry()


def fill_viewport_with(ctx: ArcadeContext, box: Box) -> None:
    """Set the matrices so that `box` fills the viewport, with its top in the first row."""
    ctx.projection_matrix = Mat4.orthogonal_projection(
        box.left, box.right, box.top, box.bottom, -1, 1
    )
    if ctx.view_matrix != _IDENTITY:
        ctx.view_matrix = _IDENTITY


@contextmanager
def state_kept(ctx: ArcadeContext) -> Iterator[None]:
    """Turn blending off, and afterwards put back the buffer, the matrices and the blending."""
    buffer, projection, view = ctx.active_framebuffer, ctx.projection_matrix, ctx.view_matrix
    blend = ctx.blend_func
    try:
        with ctx.enabled_only():
            yield
    finally:
        buffer.use()
        ctx.projection_matrix, ctx.blend_func = projection, blend
        if ctx.view_matrix != view:
            ctx.view_matrix = view


@contextmanager
def looking_through(ctx: ArcadeContext, camera: Camera2D) -> Iterator[None]:
    """Use a camera, and then put back the one before with its viewport and its scissor."""
    before, buffer = ctx.current_camera, camera.render_target or ctx.active_framebuffer
    viewport, scissor = buffer.viewport, buffer.scissor
    try:
        camera.use()
        yield
    finally:
        ctx.current_camera, buffer.viewport, buffer.scissor = before, viewport, scissor
