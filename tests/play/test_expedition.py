from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median

import pytest

import thinwall
from tests.support import STYLES, below, drawn, key
from thinwall.generation.recipes.recipe import read_recipe, style_recipe, style_text
from thinwall.geometry.grid import EAST, WEST
from thinwall.level.model.kinds import FINDS
from thinwall.play.messages import goal_of, message_for
from thinwall.play.source import Source
from thinwall.play.walking.hints import Hints
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.walk import Walk


def descent(seed):
    sources = [Source.expedition(seed)]
    for _ in range(5):
        sources.append(below(sources[-1]))
    return [source.level() for source in sources]


@pytest.mark.parametrize("seed", ["moss", "moss@4"])
def test_six_depths_in_six_styles_lead_down_to_a_relic_in_the_lair(seed):
    levels = descent(seed)
    assert levels[0] == thinwall.generate(seed, "expedition-1")
    assert sorted(level.style for level in levels) == list(STYLES)
    assert all(above.exit == below.start for above, below in pairwise(levels))
    relics = [(level, it) for level in levels for it in level.things if it.kind == "relic"]
    assert relics == [(levels[-1], thinwall.Thing("relic", levels[-1].exit))]
    assert levels[-1].room_at(levels[-1].exit).lair
    assert [thinwall.verify(level) for level in levels] == [[]] * 6


@pytest.mark.slow
def test_the_later_depths_take_more_keys_and_more_steps_than_the_first():
    keys, pars = [], []
    for levels in zip(*map(descent, range(20)), strict=True):
        walks = [(level, level.solution()) for level in levels]
        pars.append(median(len(walk) for _, walk in walks))
        keys.append(
            fmean(sum(it.is_key and it.at in walk for it in level.things) for level, walk in walks)
        )
    assert min(keys[2:]) > max(keys[:2]) and min(pars[2:]) > max(pars[:2]) and max(pars) == pars[-1]


def test_a_depth_can_be_had_as_a_style_and_copied_as_a_recipe(tmp_path):
    source = below(below(Source.expedition("moss")))
    assert "--seed=moss@3 --style expedition-3" in source.command().replace("'", "")
    assert thinwall.generate("moss@3", " Expedition-3") == source.level()
    (tmp_path / "a.toml").write_text(style_text("expedition-5"), "utf-8")
    assert read_recipe(tmp_path / "a.toml") == style_recipe("expedition-5")


def test_any_name_survives_in_a_saved_recipe(tmp_path):
    recipe = style_recipe("halls").but({"name": 'a "b"\\\n\x7f\x00 洞窟 🦇', "vaults": ["well"]})
    (tmp_path / "a.toml").write_text(recipe.text(), "utf-8")
    assert read_recipe(tmp_path / "a.toml") == recipe


def test_the_goal_is_the_relic_in_an_expedition_and_otherwise_the_stairs():
    sources = Source.expedition("1"), Source.expedition("1", 2), Source.expedition("1", 6)
    assert [goal_of(source, Walk(source.level())) for source in sources] == [
        "The Heart of the Hill lies six depths down. Find it.",
        "Find the keys and the stairs down.",
        "The Heart of the Hill lies at the end of this depth.",
    ]


def hall(length, end="|"):
    return f"+\n|{'a ' * (length - 1)}a{end}"


def test_only_a_secret_rooms_chest_offers_two_finds_and_they_depend_on_the_seed():
    level = drawn("+\n|sSa a|", secrets="s", things=[thinwall.Thing("treasure", (2, 0))])
    assert (walk := Walk(level)).move(EAST).took and not walk.offer
    offers = set()
    for seed in range(20):
        (walk := Walk(replace(level, seed=str(seed)), Inventory([FINDS["charm"]]))).move(WEST)
        offers.add(frozenset(offer := walk.offer))
        walk.move(EAST), walk.move(WEST)
        assert walk.offer == offer and len(set(offer) - {FINDS["charm"]}) == 2
        move = walk.choose(offer[1])
        assert walk.inventory.finds[1:] == offer[1:] and not walk.offer
    assert len(offers) > 6 and offer[1].hint in message_for(move, walk)


def test_a_lantern_shows_more():
    inventories = Inventory(), Inventory([FINDS["lantern"]]), Inventory([FINDS["lantern"]] * 2)
    assert [max(Walk(drawn(hall(30)), inventory).visible) for inventory in inventories] == [
        (10, 0),
        (13, 0),
        (16, 0),
    ]


def test_water_its_far_shore_and_lamps_show_from_beyond_the_torch():
    lake = Walk(drawn("+\n|" + "a " * 12 + "~ ~ b b b|"))
    assert {x for x, _ in lake.visible} == set(range(15))
    lamp = Walk(drawn(hall(30, "1b|"), things=[key("1", 16, 0)]))
    assert {x for x, _ in lamp.visible} == {*range(11), 14, 15, 16}


def test_a_charm_makes_a_crack_glint_from_afar_and_a_crack_once_seen_is_remembered():
    level = drawn(hall(9, "Ss|"), secrets="s")
    assert not any(mark.hint for mark in Walk(level).marks())
    assert any(mark.hint for mark in Walk(level, Inventory([FINDS["charm"]])).marks())
    walk = Walk(level)
    spotted = [bool(walk.move(way).spotted) for way in [EAST] * 6 + [WEST] * 6]
    assert spotted.count(True) == 1 and spotted[4] and any(mark.hint for mark in walk.marks())


def test_each_scrap_charts_one_more_room_that_matters_and_never_a_secret():
    level = Source.expedition("1", 4).level()
    places = [level.exit, *(it.at for it in level.things if it.is_key)][:4]
    for scraps in range(4):
        seen = Walk(level, Inventory([FINDS["scrap"]] * scraps)).seen
        assert [at in seen for at in places] == [True] * scraps + [False] * (4 - scraps)
        assert not any(room.secret and seen & set(room.cells) for room in level.rooms)


def test_the_first_lock_key_lever_drop_and_gate_each_explain_themselves_once():
    level = drawn(
        "+\n|a a a a1b|\n+v+P+\n|c|d|",
        gates=[((2, 0), (0, 1))],
        things=[key("1", 1, 0), key("p", 3, 0, "lever")],
    )
    hints, shown = Hints(Walk(level), told := set()), []
    hints.look()
    while hints.current:
        shown.append(hints.current.kind.name)
        hints.update(8)
    assert sorted(shown) == ["cog", "drop", "gate", "key", "lever", "padlock"] == sorted(told)
    assert not Hints(Walk(level), told).look()


def test_a_hint_shows_before_its_thing_is_reached_and_never_after():
    things = [key("1", 5, 0), key("p", 10, 0, "lever")]
    walk = Walk(drawn(hall(15, "1bPc|"), things=things))
    hints, shown = Hints(walk, set()), {}
    for x in range(14):  # at the pace of a held key
        hints.look()
        shown[x] = hints.current and hints.current.kind.name
        walk.move(EAST)
        hints.update(0.11)
    assert [shown[x] for x in range(10)] == ["key"] * 5 + ["lever"] * 5
    assert not any(shown[x] in ("key", "lever", "padlock") for x in range(10, 14))
