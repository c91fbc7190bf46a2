"""A plan is read as people type it, and one that cannot be played is refused before any digging."""

import tomllib

import pytest

import thinwall
from tests.support import assert_one_line, thinwall_command
from thinwall import ThinwallError, build_steps, generate
from thinwall.generation.recipes.recipe import read_recipe, recipe_from, style_recipe
from thinwall.system.resources import plans

GOLD_KEY = {"kind": "key", "opens": "gold"}


def locked(room):
    return {"room": room, "lock": "gold"}


def secret(room):
    return {"room": room, "kind": "secret"}


def drop(room):
    return {"room": room, "one_way": True}


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"Hall": {"to": "Crpyt"}, "Crypt": {}}, ["'Hall'", "'Crpyt'", "Did you mean 'Crypt'"]),
        ({"A": {"to": "B"}, "B": {}, "Attic": {}}, ["no way leads to or from 'Attic'"]),
        ({"A": {}}, ["no way leads to or from 'A'"]),
        ({"A": {"to": "B"}, "B": {}, "C": {"to": "D"}, "D": {}}, ["'C' and 'D' to the start"]),
        ({"A": {"to": locked("B")}, "B": {"holds": GOLD_KEY}}, ["'gold' is in 'B'", "'A' and 'B'"]),
        ({"A": {"to": locked("B")}, "B": {}}, ["no room holds a key", "'A' and 'B'"]),
        ({"A": {"to": "B", "holds": GOLD_KEY}, "B": {}}, ["'A' holds a key", "no way has"]),
        (
            {"A": {"to": locked("B"), "holds": GOLD_KEY}, "B": {"holds": GOLD_KEY}},
            ["one key", "'A' and 'B'"],
        ),
        ({"A": {"to": drop("B")}, "B": {}}, ["one way from 'A' to 'B' may never reach 'A'"]),
        ({"A": {}, "B": {"to": drop("A")}}, ["lead only away from 'B'"]),
        (
            {
                "A": {"to": [drop("B"), locked("B2")], "holds": GOLD_KEY},
                "B": {"to": "B2"},
                "B2": {},
            },
            ["one way from 'A' to 'B'"],
        ),
        (
            {"A": {"to": ["B", secret("C")]}, "B": {}, "C": {"to": "D"}, "D": {}},
            ["only a secret door leads to 'C' and 'D'"],
        ),
        (
            {"A": {"to": [locked("B"), secret("C")]}, "B": {}, "C": {"holds": GOLD_KEY}},
            ["the exit needs a key from 'C'"],
        ),
        (
            {"A": {"to": ["B", secret("C")]}, "B": {}, "C": {"terrain": "lava"}},
            ["'C' is a secret room"],
        ),
        ({"A": {"to": secret("B")}, "B": {}}, ["the exit needs a room", "'A'"]),
        ({"A": {"to": "B", "at": "exit"}, "B": {"at": "exit"}}, ["only one", "'A' and 'B'"]),
        ({"A": {"to": ["B", "C"], "vault": "crypt"}, "B": {}, "C": {}}, ["'A' has 2 ways", "+"]),
        ({"A": {"to": "B", "vault": "crypt", "size": 30}, "B": {}}, ["'A'", "leave out size"]),
        ({"A": {"to": "A"}}, ["'A'", "itself"]),
        ({"Old Hall": {"to": "B"}, "old  hall": {}, "B": {}}, ["'Old Hall' twice"]),
        ({"A": {"to": drop("B")}, "B": {"to": drop("A")}}, ["'B'", "named twice"]),
        ({"A": {"too": "B"}, "B": {}}, ["'A'", "Did you mean 'to'"]),
        ({"A": {"to": {"room": "B", "lokc": "gold"}}, "B": {}}, ["'A'", "Did you mean 'lock'"]),
        ({"A": {"to": {"room": "B", "one_way": "no"}}, "B": {}}, ["'A'", "one_way"]),
        ({"A": {"to": "B", "side": "left"}, "B": {}}, ["'A'", "side", "west"]),
        ({"A": {"to": "B", "size": 2}, "B": {}}, ["'A'", "size"]),
        ({"A": {"to": "B", "shape": "star"}, "B": {}}, ["'A'", "shape 'star'"]),
        ({"A": {"to": "B", "holds": "key"}, "B": {}}, ["'A'", "needs its lock"]),
        ({"A": {"to": "B", "holds": "water"}, "B": {}}, ["'A'", "terrain"]),
        ({"A": {"to": "B", "description": ["x"]}, "B": {}}, ["'A'", "must be text"]),
        ({"A": {"to": "B"}, "B": {}, "lakes": 0}, ["'lakes'", "above the [plan] line"]),
        (["A", "B"], ["plan must be a table"]),
        ({str(n): {"to": n + 1} for n in range(251)}, ["at most 250 rooms"]),
        ({str(n): {"to": list(range(n))} for n in range(250)}, ["at most 100 loops"]),
    ],
)
def test_a_plan_that_cannot_be_made_gets_one_line_before_the_first_step(plan, words):
    with pytest.raises(ThinwallError) as error:
        build_steps(1, recipe={"plan": plan})
    assert "\n" not in str(error.value)
    for word in words:
        assert word in str(error.value)


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"rooms": 5}, "2 rooms"),
        ({"vaults": ["well"]}, "vault ="),
        ({"size": "10x10"}, "10x10"),
    ],
)
def test_what_goes_against_the_plan_is_refused(more, words):
    with pytest.raises(ThinwallError, match=words):
        build_steps(1, recipe={"plan": {"A": {"to": "B"}, "B": {}}}, **more)


def test_letter_case_spacing_and_a_way_named_from_both_ends_give_the_same_level():
    clean = {
        "Guard Room": {"to": [locked("Crypt")], "holds": [GOLD_KEY], "side": "north-west"},
        "Crypt": {"terrain": "water", "holds": ["shelf"]},
    }
    typed = {
        " Guard   Room ": {
            "TO": {"Room": " CRYPT", "Lock": "Gold "},
            "Holds": {"opens": "GOLD"},
            "side": "North West",
        },
        "Crypt": {"terrain": "Deep Water", "holds": "Bookshelf", "to": "guardroom"},
    }
    assert generate(1, recipe={" Plan": typed}) == generate(1, recipe={"plan": clean})


@pytest.mark.parametrize("name", plans())
def test_a_plan_survives_being_written_as_a_recipe(name):
    recipe = style_recipe(name).but({"last": {"lakes": 1, "shapes": {"cave": 1}}})
    again = recipe_from(tomllib.loads(recipe.text()))
    assert again == recipe and list(again.plan) == list(recipe.plan)


def test_a_plans_vault_is_found_beside_the_recipe_and_is_kept_in_the_level(tmp_path):
    (tmp_path / "den.txt").write_text("at = exit\n\n.....\n..>..\n+...+\n")
    (tmp_path / "mine.toml").write_text(
        '\ufeff[plan]\r\nA = { to = "Den" }\r\nDen = { vault = "den.txt", to = "C" }\r\nC = {}\r\n',
        "utf-8",
    )
    level = generate(1, recipe=read_recipe(tmp_path / "mine.toml"))
    assert level.room_at(level.exit) == level.room_named("den")
    (tmp_path / "den.txt").unlink()
    assert generate(1, recipe=thinwall.loads(thinwall.dumps(level)).recipe) == level


def test_the_command_lists_and_prints_the_plans_and_refuses_a_bad_one_in_a_line(tmp_path):
    listed = thinwall_command("styles").stdout
    assert len(plans()) == 6 and all(f"\n{name} " in listed for name in plans())
    printed = thinwall_command("styles", " TOMB").stdout
    assert generate(1, recipe=tomllib.loads(printed)).rooms == generate(1, "tomb").rooms
    (tmp_path / "bad.toml").write_text(printed.replace('["Guard Room"]', '["Gaurd Room"]'))
    done = thinwall_command("export", "--recipe", tmp_path / "bad.toml", "-o", "-")
    assert_one_line(done, 2, "bad.toml", "'Entrance'", "Did you mean 'Guard Room'")
