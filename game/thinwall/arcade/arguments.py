"""Reading the points, lengths and colours that a game passes in."""

from collections.abc import Iterable, Sequence
from math import inf, isfinite
from typing import Any

import arcade
from arcade.types import Color

from thinwall.art.theme.atlas import Colour
from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import plain_numbers
from thinwall.geometry.grid import Point

AnyPoint = Sequence[float] | arcade.BasicSprite


def as_point(value: Any) -> Point:
    """Return a point from any pair of numbers, or from a sprite."""
    try:
        x, y = value.position if isinstance(value, arcade.BasicSprite) else value
        if isfinite(x + y):
            return x, y
    except (TypeError, ValueError, OverflowError):
        pass
    raise ThinwallError(
        f"A point is two numbers, such as (3, 4), or a sprite, not {quoted(value)}."
    )


def as_length(name: str, value: object, least: float = 0, most: float = inf) -> float:
    """Return `value` as a number of pixels. Raise, naming it, if it is not one in range."""
    number = plain_numbers(value)
    if type(number) not in (int, float) or not least <= number <= most or number == inf:
        up_to = "up" if most == inf else f"to {most:g}"
        raise ThinwallError(f"{name} is pixels, from {least:g} {up_to}, not {quoted(value)}.")
    return float(number) if type(number) is float else int(number)


def as_colour(value: Any) -> Colour:
    try:
        return Color.from_iterable(value).rgb
    except (TypeError, ValueError):
        raise ThinwallError(
            f"A colour is red, green and blue from 0 to 255, not {quoted(value)}."
        ) from None


def as_sprite_lists(value: Any) -> list[arcade.SpriteList[Any]]:
    is_several = isinstance(value, Iterable) and not isinstance(value, arcade.SpriteList)
    lists = list(value) if is_several else [value]
    for sprites in lists:
        if not isinstance(sprites, arcade.SpriteList):
            raise ThinwallError(f"sprites are SpriteLists, not a {type(sprites).__name__}.")
    return lists
