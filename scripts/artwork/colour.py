"""Mixing colours."""

from PIL import ImageColor

Colour = tuple[int, int, int]
Pixel = tuple[int, int, int, int]

CLEAR: Pixel = (0, 0, 0, 0)
OUTLINE: Colour = (22, 17, 26)


def rgb(code: str) -> Colour:
    red, green, blue = ImageColor.getrgb(code)[:3]
    return red, green, blue


def mix(a: Colour, b: Colour, share: float) -> Colour:
    share = min(max(share, 0), 1)
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def shade(colour: Colour, by: float) -> Colour:
    """Return a colour made lighter and warmer if `by` is above 0, or else darker and bluer."""
    return mix(colour, (255, 246, 220), by) if by > 0 else mix(colour, (12, 8, 24), -by)


def solid(colour: Colour, alpha: int = 255) -> Pixel:
    return (*colour, alpha)
