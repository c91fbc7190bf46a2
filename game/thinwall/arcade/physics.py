"""Round bodies that slide along outlines, and pass none at any speed."""

from collections.abc import Iterable
from math import ceil, dist, hypot, inf, sqrt
from typing import Any

from arcade import Sprite, SpriteList
from pyglet.math import Vec2

from thinwall.arcade.barriers import SKIN, Hit, Segment
from thinwall.arcade.cavern import Cavern
from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.values import expect
from thinwall.level.model.passage import Passage

_MOST_SLIDES = 4  # in one stride

_Contact = tuple[float, float, float, float, Passage | None]
"""The share of the move made before contact, the normal, the body's depth, and any passage."""
_Arrival = tuple[float, float, Hit | None]  # where a body ends, and what it ran into


class PhysicsEngine:
    """Moves sprites through a cavern. Each is a circle as wide as its sprite's lesser side.

    Args:
        sprites: one sprite, or a SpriteList. Sprites may come and go from the list.
    """

    def __init__(self, sprites: Sprite | SpriteList[Any] | list[Any], cavern: Cavern) -> None:
        self._barriers = expect(cavern, Cavern).barriers
        self._skin = SKIN * cavern.cell_size
        self._most_strides = ceil(2 * sum(cavern.rect.size) / cavern.cell_size)
        self.sprites: Iterable[Sprite] = (
            sprites if isinstance(sprites, SpriteList | list) else [sprites]
        )
        for sprite in self.sprites:
            expect(sprite, Sprite)

    def update(self) -> dict[Sprite, Hit]:
        """Move each sprite by its `change_x` and `change_y`, and turn it by its `change_angle`.

        Return what each sprite ran into, if anything. A passage counts before a wall.
        """
        hits = {}
        near, stride, skin = self._barriers.near, self._barriers.cell_size, self._skin
        for sprite in self.sprites:
            try:
                dx, dy = sprite.velocity
                length = hypot(dx, dy)
            except (AttributeError, TypeError):
                length = inf
            if not length < inf:
                speed = quoted(getattr(sprite, "velocity", None))
                raise ThinwallError(f"A body is a Sprite whose speed is two numbers, not {speed}.")
            if sprite.change_angle:
                sprite.angle += sprite.change_angle
            if not length:
                continue
            x, y = sprite.position
            # A hair is taken off, so that it fits a way that is exactly as wide.
            radius = abs(min(abs(sprite.width), abs(sprite.height)) / 2 - 4 * skin)
            if length > stride:
                x, y, hit = self._move_far(x, y, dx, dy, radius)
            elif sides := near(x, y, radius + length):
                x, y, hit = _slide(sides, x, y, dx, dy, radius, skin)
            else:
                x, y, hit = x + dx, y + dy, None
            sprite.position = x, y
            if hit:
                hits[sprite] = hit
        return hits

    def _move_far(self, x: float, y: float, dx: float, dy: float, radius: float) -> _Arrival:
        """Move a body in strides of at most a cell, until it has arrived or is stopped."""
        strides = ceil(hypot(dx, dy) / self._barriers.cell_size)
        dx, dy = dx / strides, dy / strides
        first = None
        for _ in range(min(strides, self._most_strides)):
            before = x, y
            sides = self._barriers.near(x, y, radius + hypot(dx, dy))
            x, y, hit = _slide(sides, x, y, dx, dy, radius, self._skin)
            if hit and (not first or (hit.passage and not first.passage)):
                first = hit
            if dist(before, (x, y)) < 10 * self._skin:
                break
        return x, y, first


def _slide(
    sides: Iterable[Segment], x: float, y: float, dx: float, dy: float, radius: float, skin: float
) -> _Arrival:
    """Move a circle by (dx, dy), sliding along the sides it meets. Return its place and any hit."""
    hit = None
    move_x, move_y = dx, dy
    for slide in range(_MOST_SLIDES):
        if not (contact := _first_contact(sides, x, y, move_x, move_y, radius)):
            return x + move_x, y + move_y, hit
        share, away_x, away_y, depth, passage = contact
        x, y = x + share * move_x, y + share * move_y
        if not hit or (passage and not hit.passage):
            point = Vec2(x - away_x * (radius - depth), y - away_y * (radius - depth))
            hit = Hit(point, Vec2(away_x, away_y), passage)
        # A body that began inside the side is also eased out.
        move_x, move_y = (1 - share) * move_x, (1 - share) * move_y
        out = skin - move_x * away_x - move_y * away_y + (0 if slide else depth)
        move_x, move_y = move_x + out * away_x, move_y + out * away_y
        if slide and move_x * dx + move_y * dy <= 0:  # it is in a corner
            break
    return x, y, hit


def _first_contact(
    sides: Iterable[Segment], x: float, y: float, dx: float, dy: float, radius: float
) -> _Contact | None:
    """Find where a circle that moves by (dx, dy) first touches a side, or one of its ends."""
    soonest, first = 1.0, None
    for left, low, along_x, along_y, length, kind, passage in sides:
        from_x, from_y = x - left, y - low
        off = from_y * along_x - from_x * along_y  # above 0 on its left
        closing = dx * along_y - dy * along_x
        if off < 0:
            if kind == "drop":
                continue
            off, closing, away_x, away_y = -off, -closing, along_y, -along_x
        else:
            away_x, away_y = -along_y, along_x
        if off > radius and off - closing > radius:
            continue
        share = (off - radius) / closing if off > radius else 0
        along = (from_x + share * dx) * along_x + (from_y + share * dy) * along_y
        if 0 <= along <= length:
            if closing > 0 and share < soonest:
                soonest, first = share, (share, away_x, away_y, max(0, radius - off), passage)
            continue
        if along > 0:
            from_x, from_y = from_x - length * along_x, from_y - length * along_y
        # Solve for the share at which the centre is one radius from that end.
        if (nearing := from_x * dx + from_y * dy) < 0:
            speed, apart = dx * dx + dy * dy, from_x * from_x + from_y * from_y
            if (root := nearing * nearing - speed * (apart - radius * radius)) > 0:
                share = max(0, (-nearing - sqrt(root)) / speed)
                if share < soonest:
                    from_x, from_y = from_x + share * dx, from_y + share * dy
                    gap = hypot(from_x, from_y)
                    soonest = share
                    first = share, from_x / gap, from_y / gap, max(0, radius - gap), passage
    return first
