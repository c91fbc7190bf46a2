"""Whatever is asked for, the level obeys the rules."""

import os
import subprocess
import sys

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import thinwall
from tests.support import ROOT, STYLES, explore_level
from thinwall.generation.recipes.recipe import style_recipe
from thinwall.generation.shapes import SHAPES
from thinwall.version import GENERATOR_VERSION

shares = st.sampled_from((0, 0.3, 1))
sizes = st.tuples(st.integers(8, 60), st.integers(8, 60))
recipes = st.fixed_dictionaries(
    {"base": st.sampled_from(STYLES)},
    optional={
        "layout": st.sampled_from(("scatter", "pack", "chain")),
        "rooms": st.sampled_from((0, 1, 2, 7, 100_000)),
        "room_size": st.lists(st.sampled_from((4, 5, 12, 80, 5000)), min_size=2, max_size=2).map(
            sorted
        ),
        "suite_size": st.lists(st.integers(1, 20), min_size=2, max_size=2).map(sorted),
        "spacing": st.sampled_from((0, 1, 4, 30)),
        "hallway_width": st.sampled_from(([1, 1], [1, 1], [2, 2], [3, 3], [1, 3])),
        "smoothing": st.integers(0, 5),
        "join": st.sampled_from(("hallways", "gates", "rooms")),
        "shapes": st.dictionaries(st.sampled_from(sorted(SHAPES)), st.integers(1, 5), min_size=1),
        **dict.fromkeys(("density", "squiggliness", "windiness", "loops"), shares),
        **dict.fromkeys(("doors", "nests", "hollows", "pillars"), shares),
        **dict.fromkeys(("lakes", "rivers", "chasms", "lava", "grass", "furniture"), shares),
        **dict.fromkeys(
            ("vault_share", "levers", "treasuries", "drops", "bars", "shortcuts"), shares
        ),
        "sea": st.booleans(),
        "relic": st.booleans(),
        "keys": st.lists(st.integers(0, 7), min_size=2, max_size=2).map(sorted),
    },
)


def assert_sound(level):
    assert thinwall.verify(level) == []
    assert level.start != level.exit and level.solution()[-1] == level.exit
    floor = {(x, y) for y, row in enumerate(level.rows()) for x, id in enumerate(row) if id}
    assert explore_level(level)[0] == floor
    assert {cell: room.id for room in level.rooms for cell in room.cells} == {
        cell: level.owner(cell) for cell in floor
    }


@settings(max_examples=150)
@given(st.text(st.characters(codec="utf-8")), st.sampled_from(STYLES), sizes)
def test_every_style_is_sound_at_any_size(seed, style, size):
    assert_sound(thinwall.generate(seed, style, size))


@settings(max_examples=400)
@given(st.integers(), recipes, sizes)
@example(2508, {"layout": "pack", "room_size": [4, 4], "smoothing": 1, "hollows": 1}, (64, 200))
@pytest.mark.slow
def test_every_recipe_is_sound(seed, recipe, size):
    settings = {**style_recipe(recipe.get("base", "caverns")).settings(), **recipe}
    assume((settings["layout"], settings["join"]) != ("chain", "rooms"))
    assert_sound(thinwall.generate(seed, size=size, recipe=recipe))


@pytest.mark.parametrize("size", [(8, 8), (8, 1024), (1024, 8), (200, 16)])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_the_smallest_and_thinnest_maps_are_sound(style, size):
    too_much = {"base": style, "rooms": 100_000, "room_size": [5000, 5000], "spacing": 30}
    for seed in range(3):
        assert_sound(thinwall.generate(seed, style, size))
        assert_sound(thinwall.generate(seed, size=size, recipe=too_much))


@pytest.mark.slow
def test_the_largest_map_is_sound():
    assert thinwall.verify(thinwall.generate(1, size=(1024, 1024))) == []


@pytest.mark.parametrize("hash_seed", ["1", "2"])
@pytest.mark.slow
def test_seeds_give_the_levels_in_this_generator_versions_catalogue(hash_seed):
    """If this fails, see scripts/catalogue.py. A catalogue that has been released never changes."""
    command = [sys.executable, ROOT / "scripts/catalogue.py"]
    printed = subprocess.check_output(
        command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True
    )
    assert printed == (ROOT / f"tests/catalogue/v{GENERATOR_VERSION}.txt").read_text()
