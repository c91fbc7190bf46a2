"""Settings that are allowed alone work together, or are refused in one line (rule 19).

Recipes are drawn from the recipe's own schema, so a new key is covered at once. For a long run, set
RECIPES to a range of seeds, such as 100:5000.
"""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec import inspect

import thinwall
from tests.level.test_draft import random_edit
from thinwall import ThinwallError
from thinwall.formats.export import FORMATS
from thinwall.generation.depths import depths_from
from thinwall.generation.recipes.puzzles import usual_puzzles
from thinwall.generation.recipes.recipe import Recipe, depth_styles, recipe_from, style_text
from thinwall.generation.shapes import SHAPES
from thinwall.system import resources

SEEDS = range(*map(int, os.environ.get("RECIPES", "0:40").split(":")))
SCHEMA = {field.name: field.type for field in inspect.type_info(Recipe).fields}
BASES = [*resources.styles(), *resources.plans(), *depth_styles()]


def some(rng, choices):
    return rng.sample(sorted(choices), rng.randint(1, min(3, len(choices))))


def a_sheet(rng):
    return resources.ASSETS / "atlas" / f"{rng.choice(sorted(resources.themes()))}.png"


# The keys whose text must name something.
NAMING = {
    "theme": lambda rng: rng.choice(sorted(resources.themes())),
    "names": lambda rng: rng.choice(["court", "Wreckers"]),
    "tiles": a_sheet,
    "story": lambda rng: 'hooks = ["A bell rings below."]\n',
    "foes": lambda rng: rng.choice(["goblins", "Undead", "beast", "the Bailiffs"]),
    "party": lambda rng: f"{rng.randint(1, 8)}x{rng.randint(1, 20)}",
    "vaults": lambda rng: some(rng, ["library", "moat", "leap", "throne-room", "camp", "pit"]),
    "puzzles": lambda rng: some(rng, usual_puzzles()),
    "below": lambda rng: rng.choice(BASES),
    "functions": lambda rng: [],
    "start": lambda rng: [rng.randrange(16), rng.randrange(16)],
    "exit": lambda rng: [rng.randrange(16), rng.randrange(16)],
    "shapes": lambda rng: {name: rng.randint(1, 5) for name in some(rng, SHAPES)},
    "plan": lambda rng: tomllib.loads(style_text(rng.choice(sorted(resources.plans()))))["plan"],
    "last": lambda rng: settings(rng, some(rng, ["lakes", "keys", "chambers", "hallway_width"])),
}


def value_of(rng, kind):
    match kind:
        case inspect.Metadata():
            return value_of(rng, kind.type)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.FloatType():
            return rng.choice([kind.ge, kind.le, round(rng.uniform(kind.ge, kind.le), 2)])
        case inspect.IntType():
            return rng.randint(kind.ge, min(kind.le or 6, 20 * kind.ge + 20))
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.TupleType():
            return sorted(value_of(rng, part) for part in kind.item_types)
        case inspect.StrType():
            return rng.choice(["Höhle", 'a "b" \\ <c>', "龙"])
    raise NotImplementedError(f"Add a way to draw {kind}.")


def settings(rng, keys):
    return {key: NAMING[key](rng) if key in NAMING else value_of(rng, SCHEMA[key]) for key in keys}


def drawn_recipe(seed):
    """Each key is in a few of any forty recipes."""
    rng = Random(seed)
    keys = {list(SCHEMA)[(2 * seed + n) % len(SCHEMA)] for n in (0, 1)}
    keys.update(rng.sample(sorted(SCHEMA), rng.randint(1, 8)))
    return {"base": rng.choice(BASES), **settings(rng, sorted(keys))}, rng


@pytest.mark.parametrize("key", SCHEMA)
def test_every_key_is_drawn_with_values_that_are_allowed_alone(key):
    assert recipe_from(settings(Random(0), [key]))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_recipe_is_made_with_the_depth_below_then_edited_saved_and_exported(seed):
    recipe, rng = drawn_recipe(seed)
    size = rng.choice([None, (rng.randint(20, 48), rng.randint(20, 40))])
    try:
        level = thinwall.generate(seed, recipe=recipe, size=size)
    except ThinwallError as error:
        named = [key.removesuffix("s").split("_")[0] for key in (*recipe, "map")]
        assert all(any(word in line for word in named) for line in str(error).split("\n"))
        return
    last = level if level.ends_in_relic else depths_from(level, 2)[-1]
    for made in level, last:
        assert not thinwall.verify(made)
        assert thinwall.loads(thinwall.dumps(made)) == made
    assert last.recipe["hallway_width"] == level.recipe["hallway_width"] or (
        level.recipe.get("last") or level.recipe.get("below")
    )

    draft = thinwall.edit(last)
    with suppress(ThinwallError):
        draft = thinwall.edit(thinwall.reroll(last, [rng.choice(last.rooms)], seed=seed))
    assert not draft.problems()
    for _ in range(8):
        before = draft.level
        with suppress(ThinwallError):
            random_edit(draft, rng, before)
        if draft.problems():
            assert draft.undo()
    thinwall.save(draft.level, "edited.json")
    edited = thinwall.load("edited.json")
    assert edited == draft.level

    for extension in rng.sample(sorted(FORMATS.keys() - {".gif"}), 2):
        options = FORMATS[extension].options
        given = {name: rng.random() < 0.5 for name in ("gm", "thick") if name in options}
        given |= {"cell_size": 24} if "cell_size" in options else {}
        paths = thinwall.export(edited, Path(f"out{extension}"), force=True, **given)
        assert all(path.stat().st_size for path in paths)
