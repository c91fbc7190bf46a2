"""Outlines are the walls and brinks as they are painted (rule 21)."""

from itertools import pairwise

import pytest
from PIL import Image

import thinwall
from tests.support import STYLES, drawn, edges_along
from thinwall.art.painted.corners import corners
from thinwall.art.scene import Scene
from thinwall.level.rules.outlines import Tracing
from thinwall.system.resources import ASSETS


def edges_of(level, *kinds):
    return {e for it in level.outlines() if it.kind in kinds for e in edges_along(it.points)}


@pytest.mark.parametrize("style", STYLES)
def test_outlines_part_just_the_cells_that_a_wall_or_a_brink_does(style):
    level = thinwall.generate(5, style)
    secret = {frozenset(it.ends) for it in level.passages if it.kind == "secret"}
    painted = set(map(frozenset, Scene(level).all_walls())) - secret
    assert edges_of(level, "wall") == painted
    assert edges_of(level, "brink") == set(map(frozenset, level.walls())) - painted


@pytest.mark.parametrize("style", STYLES)
def test_walls_slope_where_the_picture_does(style):
    level = thinwall.generate(6, style)
    tracing = Tracing(level)
    for look in corners(Scene(level), level.box.grown(1).within(level.box._replace(right=65))):
        assert tracing.slope(look.at) == look.slope


def test_a_run_of_steps_is_one_straight_side():
    level = thinwall.generate(1, recipe={"shapes": {"diamond": 1}, "room_size": [90, 120]})
    sides = (side for it in level.outlines() for side in pairwise(it.points))
    assert any(abs(x1 - x0) == abs(y1 - y0) >= 2 for (x0, y0), (x1, y1) in sides)


def test_the_wall_between_water_and_rock_is_an_outline():
    draft = thinwall.edit(drawn("+\n|a a|"))
    draft.lay("water", [(2, 0)])
    assert frozenset([(2, 0), (3, 0)]) in edges_of(draft, "wall")
    assert edges_of(draft, "brink") == {frozenset([(1, 0), (2, 0)])}
    assert draft.outlines() == draft.level.outlines()


def test_a_sheet_without_slopes_gives_square_walls():
    with Image.open(ASSETS / "atlas/caverns.png") as sheet:
        sheet.crop((0, 0, sheet.width, 27 * 24)).save("square.png")
    level = thinwall.generate(1, recipe={"theme": "square.png"}, size=(30, 30))
    walls = (it for it in level.outlines() if it.kind == "wall")
    assert all(x % 1 == y % 1 == 0 for wall in walls for x, y in wall.points)
