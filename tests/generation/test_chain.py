"""The `chain` layout, and the trail that it follows."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import thinwall
from thinwall.generation.digging.trail import winding_trail
from thinwall.geometry.grid import Box, touch

sides = st.integers(1, 30)


@given(sides, sides, st.integers(0, 900), st.integers())
def test_a_trail_joins_its_ends_over_the_plots_and_never_meets_itself(width, height, length, seed):
    plots, rng = Box(0, 0, width, height), Random(seed)
    source, goal, *taken = rng.choices(list(plots.cells()), k=6)
    trail = winding_trail(plots, set(taken), source, goal, length, rng)
    assert (trail[0], trail[-1]) == (source, goal) and len(set(trail)) == len(trail)
    assert all(map(plots.holds, trail)) and all(touch(*link) for link in pairwise(trail))


@pytest.mark.parametrize("seed", range(10))
def test_a_trail_has_the_length_asked_for_and_spreads_over_the_plots(seed):
    trail = winding_trail(Box(0, 0, 40, 40), set(), (1, 3), (38, 5), 900, Random(seed))
    assert len(trail) - 1 in (900, 901)
    assert len({(x // 5, y // 5) for x, y in trail}) >= 56  # of 64


@pytest.mark.parametrize("seed", [0, 1, 18])  # the last two have links that are blocked
def test_a_large_gauntlet_fills_its_map_and_has_most_of_its_rooms_in_the_series(seed):
    level = thinwall.generate(seed, "gauntlet", (300, 300))
    rooms = {room for room in level.rooms if room.ordinary}
    assert len({(room.centre[0] // 30, room.centre[1] // 30) for room in rooms}) > 90  # of 100
    walked = set(map(level.room_at, level.solution()))
    assert len(rooms & walked) > len(rooms) / 2


@pytest.mark.parametrize("seed", range(5))
def test_a_few_rooms_on_a_large_map_share_out_the_way_between_the_stairs(seed):
    recipe = {"base": "gauntlet", "vault_share": 0}
    level = thinwall.generate(seed, size=(150, 150), recipe=recipe, rooms=8)
    way = len(level.shortest_walk(level.start, level.exit))
    assert max(room.size for room in level.rooms if room.hallway) < way / 4


def test_rooms_of_a_chain_that_all_but_touch_have_no_stub_of_hallway_between_them():
    rates = ("chasms", "lava", "vault_share")
    recipe = {"base": "gauntlet", **dict.fromkeys(rates, 0)}
    levels = (thinwall.generate(seed, recipe=recipe) for seed in range(30))
    lengths = [room.size for level in levels for room in level.rooms if room.hallway]
    assert sum(length <= 2 for length in lengths) < 0.06 * len(lengths) and len(lengths) > 100
