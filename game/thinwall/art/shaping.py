"""Setting runs of text as glyphs, with HarfBuzz: their places, their outlines and their pixels."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

import uharfbuzz
from PIL import Image, ImageChops, ImageDraw

from thinwall.art.fonts import FontRun, font, shaping_font
from thinwall.geometry.grid import Point

EM = 1000
"""The size of type at which all is measured here. y grows down from the baseline."""

PathCommand = tuple[str, Sequence[Point]]
"""A step along an outline, as in an SVG path: M, L, C or Z, and its points."""


class Glyph(NamedTuple):
    font: str
    number: int
    x: float
    y: float


class SetRun(NamedTuple):
    glyphs: tuple[Glyph, ...]
    width: float


@lru_cache(maxsize=4096)
def set_run(run: FontRun) -> SetRun:
    """Place a run's glyphs from x = 0. Only a shaped run has ligatures and kerning."""
    face = shaping_font(run.font)
    scale = EM / face.face.upem
    glyphs = []
    x = 0.0
    if run.is_shaped:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.is_right_to_left else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(face, buffer)
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            across, up = place.x_offset * scale, place.y_offset * scale
            glyphs.append(Glyph(run.font, glyph.codepoint, x + across, -up))
            x += place.x_advance * scale
    else:
        for letter in run.text:
            number = face.get_nominal_glyph(ord(letter)) or 0
            glyphs.append(Glyph(run.font, number, x, 0))
            x += face.get_glyph_h_advance(number) * scale
    return SetRun(tuple(glyphs), x)


def run_width(run: FontRun) -> float:
    """Return a run's width. One that needs no shaping is measured without placing its glyphs."""
    if run.is_shaped:
        return set_run(run).width
    return sum(_letter_width(run.font, letter) for letter in run.text)


@cache
def _letter_width(font_name: str, letter: str) -> float:
    return set_run(FontRun(font_name, letter)).width


class _Pen(list[PathCommand]):
    """Collects a glyph's outline. HarfBuzz chooses its methods' names."""

    def moveTo(self, point: Point) -> None:
        self.append(("M", [point]))

    def lineTo(self, point: Point) -> None:
        self.append(("L", [point]))

    def curveTo(self, *points: Point) -> None:
        self.append(("C", points))

    def qCurveTo(self, pull: Point, end: Point) -> None:
        """Add a quadratic curve as the same curve in cubic form, since a PDF has only those."""
        ends = self[-1][1][-1], end
        self.curveTo(*(((x + 2 * pull[0]) / 3, (y + 2 * pull[1]) / 3) for x, y in ends), end)

    def closePath(self) -> None:
        self.append(("Z", []))


@lru_cache(maxsize=4096)
def outline(name: str, number: int) -> list[PathCommand]:
    """Return the outline of a font's glyph, with its origin at (0, 0)."""
    face = shaping_font(name)
    scale = EM / face.face.upem
    face.draw_glyph_with_pen(number, pen := _Pen())
    return [(kind, [(x * scale, -y * scale) for x, y in points]) for kind, points in pen]


def pixel_width(run: FontRun, size: int) -> int:
    if run.is_shaped:
        return ceil(set_run(run).width * size / EM)
    return round(font(run.font, size).getlength(run.text))


def stencil(line: Sequence[FontRun], size: int, height: int, base: int, crisp: bool) -> Image.Image:
    """Return a line of text as a mask, with its baseline `base` pixels below the top.

    With `crisp` each pixel is on or off, but not in shaped runs, which could then not be read.
    """
    mask = Image.new("L", (sum(pixel_width(run, size) for run in line) + 1, height))
    x = 0
    for run in line:
        if run.is_shaped:
            mask = ImageChops.lighter(mask, _rasterise_run(run, size, (x, base), mask.size))
        else:
            draw = ImageDraw.Draw(mask)
            draw.fontmode = "1" if crisp else "L"
            draw.text((x, base), run.text, 255, font(run.font, size), "ls")
        x += pixel_width(run, size)
    return mask


def _rasterise_run(run: FontRun, size: int, at: Point, extent: tuple[int, int]) -> Image.Image:
    face = shaping_font(run.font)
    scale = size / face.face.upem
    raster = uharfbuzz.RasterDraw()
    raster.extents = uharfbuzz.RasterExtents(0, 0, *extent, extent[0])
    for glyph in set_run(run).glyphs:
        x, y = at[0] + glyph.x * size / EM, at[1] + glyph.y * size / EM
        raster.transform = scale, 0, 0, -scale, x, y
        raster.draw_glyph(face, glyph.number)
    pixels = raster.render()
    return Image.frombytes("L", extent, pixels.buffer, "raw", "L", pixels.extents.stride)
