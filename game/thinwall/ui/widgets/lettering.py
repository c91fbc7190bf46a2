"""Text and panels, drawn with Pillow in pixels as coarse as the tiles'."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from thinwall.art.fonts import as_shown, font, runs
from thinwall.geometry.grid import Box

INK, DIM, GOLD = (236, 228, 210, 255), (160, 160, 178, 255), (255, 208, 116, 255)
PANEL, EDGE, SHADOW = (13, 11, 20, 255), (86, 78, 104, 255), (6, 4, 10, 255)

Ink = tuple[int, int, int, int]

# Each is drawn for one size.
_FONTS = {10: ("Galmuri9.ttf", "FusionPixel10.woff"), 12: ("Galmuri11.ttf", "FusionPixel12.woff")}


class Lettering(NamedTuple):
    size: int
    scale: int
    """Pixels of the window to one of a panel."""

    @classmethod
    @cache
    def nearest(cls, height: float) -> "Lettering":
        """The one whose letters are nearest to so many of the window's pixels."""
        return min(_CHOICES, key=lambda it: abs(it.size * it.scale / height - 1))

    @property
    def smaller(self) -> "Lettering | None":
        return _CHOICES[place - 1] if (place := _CHOICES.index(self)) else None

    @property
    def line(self) -> int:
        return self.size + 4

    def width(self, words: str) -> int:
        return _width(self.size, words)

    def clipped(self, words: str, width: int) -> str:
        if self.width(words) <= width:
            return words
        return self._broken(words, width - self.width("..."))[0].rstrip() + "..."

    def wrapped(self, words: str, width: int) -> list[str]:
        lines = []
        for rest in map(as_shown, words.splitlines()):
            while rest:
                line, rest = self._broken(rest, width)
                if rest and rest[0] != " " and " " in line:
                    line, _, tail = line.rpartition(" ")
                    rest = tail + rest
                lines.append(line)
                rest = rest.lstrip()
        return lines

    def _broken(self, words: str, width: int) -> tuple[str, str]:
        used = 0
        for count, letter in enumerate(words):
            if (used := used + self.width(letter)) > width and count:
                return words[:count], words[count:]
        return words, ""


_CHOICES = sorted(
    (Lettering(size, scale) for size in _FONTS for scale in range(1, 13)),
    key=lambda it: it.size * it.scale,
)


class Panel:
    """A picture to lay over the window."""

    def __init__(
        self, lettering: Lettering, width: int, height: int, fill: Ink = (0, 0, 0, 0)
    ) -> None:
        self.lettering = lettering
        self.image = Image.new("RGBA", (max(1, width), max(1, height)), fill)
        self.draw = ImageDraw.Draw(self.image)

    @classmethod
    def framed(cls, lettering: Lettering, width: int, height: int) -> "Panel":
        panel = cls(lettering, width, height, PANEL)
        right, bottom = panel.image.width - 1, panel.image.height - 1
        panel.draw.rectangle((0, 0, right, bottom), outline=EDGE)
        for x, across in ((0, 3), (right, -3)):
            for y, down in ((0, 3), (bottom, -3)):
                panel.draw.line([(x + across, y), (x, y), (x, y + down)], GOLD)
        return panel

    def text(
        self,
        x: float,
        y: float,
        words: str,
        ink: Ink = INK,
        side: float = 0,
        outlined: bool = False,
    ) -> int:
        """One line, whose top is at y. `side` is 0 for its left at x, and 1 for its right."""
        width = self.lettering.width(words)
        size = self.lettering.size
        left = round(x - side * width)
        shadows = Box.at((0, 0)).grown(1).cells() if outlined else [(1, 1)]
        for colour, shifts in ((SHADOW, list(shadows)), (ink, [(0, 0)])):
            at = left
            for word in re.findall(r"\s*\S+", words):
                for across, down in shifts:
                    self.image.paste(colour, (at + across, round(y) + down), _stencil(size, word))
                at += _width(size, word)
        return width

    def heading(self, x: float, y: float, words: str, side: float = 0.5) -> None:
        """Two lines high."""
        small = Panel(self.lettering, self.lettering.width(words) + 1, self.lettering.line)
        small.text(0, 0, words, GOLD)
        size = 2 * small.image.width, 2 * small.image.height
        self.picture(x - side * size[0], y, small.image.resize(size, Image.Resampling.NEAREST))

    def picture(self, x: float, y: float, image: Image.Image) -> None:
        self.image.alpha_composite(image, (round(x), round(y)))


@lru_cache(maxsize=2048)
def _width(size: int, words: str) -> int:
    return sum(round(font(name, size).getlength(run)) for name, run in runs(words, _FONTS[size]))


@lru_cache(maxsize=2048)
def _stencil(size: int, word: str) -> Image.Image:
    """Setting type takes long, and the bars change at every step."""
    stencil = Image.new("1", (_width(size, word) + 1, size + 5))
    draw = ImageDraw.Draw(stencil)
    x = 0
    for name, run in runs(word, _FONTS[size]):
        draw.text((x, size + 1), run, 1, font(name, size), "ls")
        x += round(font(name, size).getlength(run))
    return stencil
