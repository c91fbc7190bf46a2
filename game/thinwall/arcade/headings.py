"""A flow in pixels, for bodies."""

from math import hypot

from pyglet.math import Vec2

from thinwall.arcade.arguments import AnyPoint, as_point
from thinwall.arcade.barriers import Barriers
from thinwall.geometry.grid import Point, middle_of_cell
from thinwall.level.rules.flows import Flow


class Headings:
    """The way to one point from every other. A crowd can share it."""

    def __init__(self, barriers: Barriers, flow: Flow, goal: Point) -> None:
        self._barriers, self._flow, self._goal = barriers, flow, goal
        self._goal_cell = barriers.cell_under(goal)

    def heading(self, point: AnyPoint) -> Vec2 | None:
        """Return the unit vector to follow from a point, or None with no way or at the goal."""
        x, y = point = as_point(point)
        cell = self._barriers.cell_under(point)
        if cell == self._goal_cell:
            to_x, to_y = self._goal
        elif onward := self._flow.next(cell):
            to_x, to_y = self._barriers.to_world(middle_of_cell(onward))
        else:
            return None
        gap = hypot(to_x - x, to_y - y)
        return Vec2((to_x - x) / gap, (to_y - y) / gap) if gap else None
