"""Text and panels, drawn with Pillow in pixels as coarse as the tiles'."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from thinwall.art import fonts
from thinwall.art.shaping import pixel_width, stencil
from thinwall.common.wrapping import letters_of, line_spans
from thinwall.geometry.grid import Box

INK, DIM, GOLD = (236, 228, 210, 255), (160, 160, 178, 255), (255, 208, 116, 255)
PANEL, EDGE, SHADOW = (13, 11, 20, 255), (86, 78, 104, 255), (6, 4, 10, 255)

Ink = tuple[int, int, int, int]

# Pixel fonts, by the one size for which each was designed.
_FONTS = {10: ("Galmuri9.ttf", "FusionPixel10.ttf"), 12: ("Galmuri11.ttf", "FusionPixel12.ttf")}


class Lettering(NamedTuple):
    size: int
    scale: int
    """Pixels of the window to one of a panel."""

    @classmethod
    @cache
    def nearest(cls, height: float) -> "Lettering":
        """Return the lettering whose letters are nearest to `height` pixels of the window."""
        return min(_CHOICES, key=lambda it: abs(it.size * it.scale / height - 1))

    def larger(self, steps: int) -> "Lettering":
        """Return the lettering so many sizes up from this one, or down, as far as there are any."""
        return _CHOICES[min(max(_CHOICES.index(self) + steps, 0), len(_CHOICES) - 1)]

    @property
    def smaller(self) -> "Lettering | None":
        return _CHOICES[place - 1] if (place := _CHOICES.index(self)) else None

    @property
    def line(self) -> int:
        """Return the height of a line of text, in a panel's pixels."""
        return self.size + 4

    def width(self, words: str) -> int:
        return _text_width(self.size, words)

    def clipped(self, words: str, width: int) -> str:
        """Return the words, cut short with "..." if they are wider than `width` pixels."""
        if not words or self.width(words) <= width:
            return words
        kept, *rest = letters_of(words)
        for letter in rest:
            if self.width(f"{kept}{letter}".rstrip() + "...") > width:
                break
            kept += letter
        return kept.rstrip() + "..."

    def wrapped(self, words: str, width: int) -> list[str]:
        """Split the words into lines of at most `width` pixels, dropping empty lines."""
        lines = []
        for paragraph in filter(None, map(fonts.as_shown, words.splitlines())):
            mark = fonts.direction_mark(paragraph)
            spans = line_spans(paragraph, width, self.width)
            lines += [mark + paragraph[span.start : span.stop].rstrip() for span in spans]
        return lines

    def caret(self, line: str, place: int) -> int:
        """Return how far from a line's left end the caret stands, after `place` letters."""
        against = fonts.stretch_against(line, place)
        along = self.width(line[: against.start]) + self.width(line[place : against.stop])
        return self.width(line) - along if fonts.runs_from_the_right(line) else along


_BY_HEIGHT = {size * scale: Lettering(size, scale) for size in _FONTS for scale in range(1, 13)}
_CHOICES = [_BY_HEIGHT[height] for height in sorted(_BY_HEIGHT)]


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
        """Draw one line with its top at y, and return its width. `side` is the share left of x."""
        width = self.lettering.width(words)
        size = self.lettering.size
        left = round(x - side * width)
        shadows = Box.at((0, 0)).grown(1).cells() if outlined else [(1, 1)]
        # Each word is set once and kept, unless the words change places.
        parts = [words] if fonts.has_right_to_left(words) else re.findall(r"\s*\S+", words)
        for colour, shifts in ((SHADOW, list(shadows)), (ink, [(0, 0)])):
            at = left
            for word in parts:
                for across, down in shifts:
                    self.image.paste(colour, (at + across, round(y) + down), _word_mask(size, word))
                at += _text_width(size, word)
        return width

    def heading(self, x: float, y: float, words: str, side: float = 0.5, times: int = 2) -> None:
        """Draw words in gold, `times` as large. `side` is the share of them that lies left of x."""
        small = Panel(self.lettering, self.lettering.width(words) + 1, self.lettering.line)
        small.text(0, 0, words, GOLD)
        size = times * small.image.width, times * small.image.height
        self.picture(x - side * size[0], y, small.image.resize(size, Image.Resampling.NEAREST))

    def picture(self, x: float, y: float, image: Image.Image) -> None:
        self.image.alpha_composite(image, (round(x), round(y)))


@lru_cache(maxsize=2048)
def _text_width(size: int, words: str) -> int:
    return sum(pixel_width(run, size) for run in fonts.runs(words, _FONTS[size]))


@lru_cache(maxsize=2048)
def _word_mask(size: int, word: str) -> Image.Image:
    return stencil(fonts.runs(word, _FONTS[size]), size, size + 7, size + 1, crisp=True)
