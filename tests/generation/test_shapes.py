from random import Random
from statistics import fmean

import pytest

import thinwall
from tests.support import beside
from thinwall import Site, ThinwallError
from thinwall.generation.shapes import SHAPES
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region


def grown(shape, size, seed=0, squiggliness=0.5, smoothing=2):
    def draw(frame, free):
        return SHAPES[shape](
            Site(frame, (30, 30), free, size, Random(seed), squiggliness, smoothing)
        )

    area = Region.filling(Box(0, 0, 61, 61))
    return area.shaped(area, draw)


def picture(region):
    left, top, right, bottom = region.box
    return ["".join(".#"[(x, y) in region] for x in range(left, right)) for y in range(top, bottom)]


def perimeter(**settings):
    regions = [grown("squiggle", 150, seed, **settings) for seed in range(20)]
    return fmean(
        sum(near not in region for cell in region for near in beside(cell)) for region in regions
    )


def test_a_diamond_and_a_round_look_the_part():
    assert picture(grown("diamond", 13)) == ["..#..", ".###.", "#####", ".###.", "..#.."]
    assert picture(grown("round", 21)) == [".###.", "#####", "#####", "#####", ".###."]


def test_a_rectangle_fills_its_box_and_a_polyomino_is_whole_blocks():
    assert "." not in "".join(picture(grown("rectangle", 60)))
    cells = grown("polyomino", 45)
    assert len({(x // 3, y // 3) for x, y in cells}) * 9 == len(cells) == 45


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_comes_close_to_its_size_and_never_exceeds_it(shape):
    assert all(100 <= len(grown(shape, 150, seed)) <= 150 for seed in range(20))


def test_the_dials_change_how_much_wall_a_room_has():
    assert perimeter(squiggliness=1) > 1.25 * perimeter(squiggliness=0)
    assert perimeter(smoothing=0) > 1.1 * perimeter(smoothing=3)


def test_any_shape_nests_inside_any_shape():
    recipe = {
        "shapes": dict.fromkeys(SHAPES, 1),
        "nests": 1,
        "vault_share": 0,
        "room_size": [120, 260],
    }
    level = thinwall.generate(1, size=(420, 420), recipe=recipe)
    pairs = {(room.shape, level.room(room.host).shape) for room in level.rooms if room.host}
    assert len(pairs) == len(SHAPES) ** 2
    assert thinwall.verify(level) == []


@pytest.mark.parametrize("style", ["caverns", "packed", "gauntlet", "warren"])
@pytest.mark.parametrize("cells", [[], [(0, 0), (5, 5), (900, 0)], list(Box(-5, -5, 6, 6).cells())])
def test_a_users_shape_cannot_break_the_rules(style, cells):
    recipe, shapes = {"base": style, "shapes": {"mine": 1}}, {"mine": lambda site: site.mask(cells)}
    assert thinwall.verify(thinwall.generate(1, recipe=recipe, shapes=shapes)) == []


def test_a_users_shape_is_used_without_being_named_in_the_recipe():
    level = thinwall.generate(1, shapes={"Slab": lambda site: site.mask(Box(-5, -5, 6, 6).cells())})
    assert "slab" in {room.shape for room in level.rooms}


def test_a_users_shape_is_used_even_if_it_is_smaller_than_the_recipes_rooms():
    for seed in range(10):
        level = thinwall.generate(
            seed, shapes={"box": lambda site: site.mask(Box(-4, -4, 5, 5).cells())}
        )
        assert "box" in {room.shape for room in level.rooms if room.ordinary}


def test_a_users_shape_that_never_fits_is_reported():
    level = thinwall.generate(
        1, shapes={"dot": lambda site: site.mask([])}, recipe={"shapes": {"cave": 99, "dot": 1}}
    )
    assert "No room has the shape 'dot'." in level.shortfalls


@pytest.mark.parametrize("layout", ["scatter", "pack", "chain"])
@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_works_in_any_layout(shape, layout):
    level = thinwall.generate(
        1, recipe={"layout": layout, "shapes": {shape: 1}, "room_size": [50, 90]}
    )
    sizes = [room.size for room in level.rooms if room.shape == shape and room.role == "room"]
    assert len(sizes) >= (25 if layout == "pack" else 10) and max(sizes) < 200


def test_a_shape_that_returns_the_wrong_thing_is_told_so():
    with pytest.raises(ThinwallError, match=r"'mine' must return site.mask"):
        thinwall.generate(1, recipe={"shapes": {"mine": 1}}, shapes={"mine": lambda site: [(0, 0)]})
