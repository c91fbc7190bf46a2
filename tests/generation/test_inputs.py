"""Seeds, sizes, styles and recipes, as people really give them."""

import math
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import thinwall
from tests.support import FIXTURES, ROOT, STYLES
from thinwall import ThinwallError, generate
from thinwall.generation.recipes.inputs import clean_seed, seed_words
from thinwall.generation.recipes.recipe import read_recipe, style_text

CLEAN = 'base = "halls"\nrooms = 5\njoin = "gates"\n\n[shapes]\nround = 1\ncave = 2\n'


def from_text(text, encoding="utf-8"):
    Path("mine.toml").write_bytes(text.encode(encoding))
    return generate(1, recipe="mine.toml")


@pytest.mark.parametrize(
    "typed, clean",
    [
        (42, "42"),
        (42.0, "42"),
        ("\uff14\uff12", "42"),
        (" mOSS\t", "moss"),
        ("E\u0301", "\u00e9"),
        ("\ufeffmo\u200bs\u00ads\u200e", "moss"),
        ("kova\u2011timu", "kova-timu"),
        ("kova\u2013timu", "kova-timu"),
        ("\u22125", "-5"),
        ("old\u00a0 mill", "old mill"),
        ("bob\u2019s \u201ccave\u201d", 'bob\'s "cave"'),
        ("\u2764\ufe0f", "\u2764"),
        ("\ufb01re", "fire"),
    ],
)
def test_seeds_that_read_the_same_give_one_level(typed, clean):
    level = generate(typed, size=(20, 20))
    assert level.seed == clean and level == generate(clean, size=(20, 20))


@given(st.text(st.characters(codec="utf-8", max_codepoint=0x3400)))
def test_a_levels_seed_gives_that_level_again(seed):
    assert clean_seed(clean_seed(seed)) == clean_seed(seed)


def test_different_seeds_give_different_levels():
    assert len({generate(seed).rooms for seed in (5, -5, "05", "", "5.0")}) == 5


def test_a_fresh_seed_is_chosen_words_and_there_are_a_billion():
    words = seed_words()
    assert all(re.fullmatch("[a-z]{3,5}", word) for word in words)
    assert len(set(words)) == len(words) and math.perm(len(words), 4) > 10**9
    seeds = {generate(size=(8, 8)).seed for _ in range(5)}
    assert len(seeds) > 3
    assert all(len(set(seed.split("-")) & set(words)) == 4 for seed in seeds)


@pytest.mark.parametrize("size", ["64x56", "64X56", "64×56", " 64 x\u00a056\u200b", [64, 56]])
def test_a_size_and_a_style_can_be_typed_many_ways(size):
    assert generate(1, " Caverns\u200b", size) == generate(1)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"size": (7, 8)}, "8 to 1024"),
        ({"size": "1025x8"}, "8 to 1024"),
        ({"size": "64"}, "such as 64x56"),
        ({"size": (64.5, 56)}, "such as 64x56"),
        ({"seed": 1.5}, "text or a whole number"),
        ({"seed": "\udcff"}, "not text"),
        ({"style": "cavern"}, "Did you mean 'caverns'"),
        ({"style": "../styles/halls"}, "Unknown style"),
        ({"style": "halls", "recipe": {}}, "not both"),
        ({"recipe": "nowhere.toml"}, "Cannot read nowhere.toml"),
    ],
)
def test_a_bad_argument_is_refused_at_the_call(arguments, message):
    with pytest.raises(ThinwallError, match=message):
        thinwall.build_steps(**arguments)


@pytest.mark.parametrize("style", STYLES)
def test_a_copy_of_a_style_gives_the_same_level(style):
    assert from_text(style_text(style)) == replace(generate(1, style), style="mine")


def test_a_recipe_names_only_what_it_changes():
    assert from_text("").rooms == generate(1).rooms
    level = from_text(CLEAN)
    assert level.theme == "halls" and sum(room.ordinary for room in level.rooms) == 5
    assert {room.shape for room in level.rooms if room.ordinary and not room.vault} <= {
        "round",
        "cave",
    }


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        'JOIN = " Gates "\nRooms = 5.0\nbase = "HALLS"\n[Shapes]\nCave = 2\nround = 1',
    ],
)
def test_a_recipe_as_an_editor_saves_it_gives_the_same_level(text):
    assert from_text(text) == from_text(CLEAN)


@pytest.mark.parametrize(
    "text, message",
    [
        ("lops = 1", "'lops'. Did you mean 'loops'.*Allowed: base, name"),
        ("doors = 2", "doors must be a number from 0 to 1, not 2"),
        ("doors = nan", "doors must be a number from 0 to 1"),
        ("room_size = [50, 10]", r"room_size must be \[least, most\]"),
        ("room_size = 50", r"room_size must be \[least, most\]"),
        ('join = "rope"', 'join must be "hallways", "rooms" or "gates"'),
        ('theme = "pink"', "Unknown theme 'pink'"),
        ('base = "gauntlet"\njoin = "rooms"', 'when layout is "chain"'),
        ("[shapes]\ncave = 0", "at least one above 0"),
        ("[shapes]\ncaev = 1", "Unknown shape 'caev'. Did you mean 'cave'"),
        ("[shapes]\ncave = 1\nloops = 0", r"move it above the \[shapes\] line"),
        ("loops = 1\nLoops = 0", "'loops' is set twice"),
        ("loops = ", "Line 1 is not TOML. A value is missing"),
        pytest.param("#" * 270_000, "limit of 256 KB", id="too long"),
    ],
)
def test_a_bad_recipe_gets_a_message_naming_the_cause(text, message):
    with pytest.raises(ThinwallError, match=message):
        from_text(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_recipe_with_a_bom_opens_in_its_encoding(encoding):
    assert from_text("\ufeff" + CLEAN, encoding) == from_text(CLEAN)


def test_a_recipe_in_an_encoding_that_it_does_not_name_is_told_so():
    with pytest.raises(ThinwallError, match="UTF-8"):
        from_text("# é\n" + CLEAN, "latin-1")


def test_the_version_1_recipe_still_opens_whole():
    recipe = read_recipe(FIXTURES / "recipe-v1.toml")
    assert (recipe.name, recipe.theme, recipe.layout, recipe.join) == (
        "crypt",
        "packed",
        "scatter",
        "gates",
    )
    assert (recipe.rooms, recipe.density, recipe.spacing, recipe.smoothing) == (9, 0.3, 3, 1)
    assert (recipe.room_size, recipe.suite_size) == ((30, 70), (2, 3))
    assert (recipe.squiggliness, recipe.windiness, recipe.loops) == (0.1, 0.2, 0.3)
    assert (recipe.doors, recipe.nests, recipe.hollows, recipe.pillars) == (0.4, 0.5, 0.6, 0.7)
    assert list(recipe.shapes.values()) == [1, 2, 3, 4, 5, 6]
    assert thinwall.verify(generate(1, recipe=FIXTURES / "recipe-v1.toml")) == []


def test_letters_of_different_alphabets_make_different_seeds_as_the_manual_says():
    assert thinwall.generate("m\u043ess", size=(8, 8)).seed != "moss"
    assert "different alphabets differ" in (ROOT / "docs/playing.md").read_text("utf-8")
