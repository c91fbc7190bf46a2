"""Letters as outlines. Many SVG viewers ignore a font that a file carries, but all draw paths."""

from functools import cache, lru_cache
from io import BytesIO
from threading import Lock
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from thinwall.art.fonts import font_file
from thinwall.art.ink.drawing import EM

_ONE_AT_A_TIME = Lock()  # fontTools reads a font's tables as they are first wanted


@lru_cache(maxsize=4096)
def outline(letter: str, font: str) -> str:
    """An SVG path at the size `EM`, standing on (0, 0), with y down."""
    with _ONE_AT_A_TIME:
        glyphs, names, scale = _read(font)
        pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
        glyphs[names[ord(letter)]].draw(TransformPen(pen, (scale, 0, 0, -scale, 0, 0)))
    return str(pen.getCommands())


@cache
def _read(name: str) -> tuple[Any, dict[int, str], float]:
    font = TTFont(BytesIO(font_file(name).read_bytes()), fontNumber=0)
    return font.getGlyphSet(), font.getBestCmap(), EM / font["head"].unitsPerEm
