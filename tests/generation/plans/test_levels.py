"""Rule 14: a level made from a plan has exactly its rooms and its ways."""

from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import thinwall
from plans import plan_of, random_planar_graph, ways_of
from quality import gap_round_a_lock
from tests.support import STYLES, beside
from thinwall import ThinwallError, generate, verify
from thinwall.command.check import problems_of
from thinwall.generation.asking import requested
from thinwall.generation.depths import depths_from, request_below
from thinwall.generation.recipes.recipe import recipe_from, style_recipe
from thinwall.generation.running import make_level
from thinwall.play.source import Source
from thinwall.system.resources import plans

TOMB = {
    "Entrance": {"at": "start", "to": ["Guard Room"]},
    "Guard Room": {"to": ["Flooded Crypt", {"room": "Treasury", "lock": "gold"}]},
    "Flooded Crypt": {
        "side": "west",
        "terrain": "water",
        "holds": [{"kind": "key", "opens": "gold"}],
        "to": ["Lair"],
    },
    "Treasury": {
        "size": "small",
        "holds": ["treasure"],
        "to": [{"room": "Lair", "kind": "secret"}],
    },
    "Lair": {"at": "exit", "vault": "throne-room"},
}


def assert_as_planned(level):
    plan = recipe_from(level.recipe).planned()
    names = [room.name for room in plan.rooms]
    assert verify(level) == []
    assert ways_of(level) == sorted(sorted(names[end] for end in way.ends) for way in plan.ways)
    ordinary = [name for place, name in enumerate(names) if place not in plan.secret]
    assert sorted(room.name for room in level.rooms if room.ordinary) == sorted(ordinary)
    assert level.room_at(level.start).name == names[plan.start]
    assert level.room_at(level.exit).name == names[plan.exit]
    for planned in plan.rooms:
        room = level.room_named(planned.name)
        there = Counter((it.kind, it.opens) for it in level.things if level.seat(it.at) == room.id)
        assert there >= Counter((it.kind, it.opens) for it in planned.holds)
    for way in plan.ways:
        a, b = (level.room_named(names[end]) for end in way.ends)
        between = {it.room.id for it in level.links(a) if it.room.hallway} & {
            it.room.id for it in level.links(b)
        }
        own = [
            it
            for it in level.passages
            if {level.owner(it.a), level.owner(it.b)} <= {a.id, b.id, *between}
        ]
        if not way.one_way:
            assert {it.lock for it in own} - {None} == {way.lock} - {None}
            assert not any(it.one_way for it in own)
            assert way.kind in (None, *(it.kind for it in own)) or level.shortfalls


@pytest.mark.parametrize("style", STYLES)
def test_the_tomb_is_as_it_was_asked_for_in_every_seed(style):
    levels = [generate(seed, recipe={"base": style, "plan": TOMB}) for seed in range(10)]
    assert len({tuple(level.rows()) for level in levels}) == 10
    for level in levels:
        assert_as_planned(level)
        assert level.shortfalls == () and not gap_round_a_lock(level)
        crypt, treasury = level.room_named("flooded crypt"), level.room_named("treasury")
        shut = [way for way in level.passages if way.lock or way.kind == "secret"]
        assert not level.connected(level.start, treasury.centre, shut=shut)
        assert crypt.centre[0] < level.width / 2
        assert any(level.terrain_at(it) == "water" for at in crypt.cells for it in beside(at))
        assert level.room_named("lair").vault == "throne-room"
        assert len(level.links(level.room_named("lair"))) == 2


@pytest.mark.parametrize(
    ("style", "sorts"),
    [
        ("caverns", {"doorway", "hallway"}),
        ("halls", {"doorway", "hallway"}),
        ("gauntlet", {"doorway", "hallway"}),
        ("warren", {"doorway"}),
        ("islands", {"gate"}),
    ],
)
def test_ways_are_doorways_hallways_or_gates_as_the_style_has_it(style, sorts):
    level = generate(1, recipe={"base": style, "plan": plan_of(random_planar_graph(14, 1, 0))})
    assert_as_planned(level)
    found = set()
    for way in level.passages:
        roles = {level.room_at(cell).role for cell in way.ends}
        if "secret" not in roles:
            sort = "hallway" if "hallway" in roles else "doorway"
            found.add("gate" if way.kind == "gate" else sort)
    assert found == sorts


@pytest.mark.parametrize("style", ["caverns", "halls", "warren", "gauntlet"])
def test_planar_graphs_need_no_gate_and_fill_their_map(style):
    for seed, rooms in enumerate((2, 3, 6, 12, 12, 30)):
        plan = plan_of(random_planar_graph(rooms, 5, seed))
        level = generate(seed, recipe={"base": style, "plan": plan})
        assert_as_planned(level)
        assert not any(way.kind == "gate" for way in level.passages)
        assert sum(room.size for room in level.rooms) > 0.16 * level.width * level.height


@pytest.mark.slow
def test_a_tree_of_200_rooms_needs_no_gate():
    level = generate(1, recipe={"plan": plan_of([((n - 1) // 3, n) for n in range(1, 200)])})
    assert len(ways_of(level)) == 199 and verify(level) == []
    assert not any(way.kind == "gate" for way in level.passages)


def test_where_ways_must_cross_one_is_a_gate_and_that_is_said():
    level = generate(1, recipe={"plan": plan_of(list(combinations(range(5), 2)))})
    assert_as_planned(level)
    (gate,) = (way for way in level.passages if way.kind == "gate")
    a, b = (level.room_at(cell).name for cell in gate.ends)
    assert level.shortfalls == (
        f"The way between '{a}' and '{b}' would have to cross another, so it is a gate.",
    )


def test_a_drop_leads_from_the_room_that_names_it():
    plan = {"A": {"to": "B"}, "B": {"to": "C"}, "C": {"to": {"room": "A", "one_way": True}}}
    for seed in range(10):
        level = generate(seed, recipe={"plan": plan})
        (drop,) = (way for way in level.passages if way.one_way)
        assert level.room_at(drop.a).name == "C"


def test_a_dead_end_behind_a_secret_door_is_a_secret_room_with_a_treasure():
    plan = {"A": {"to": ["B", {"room": "C", "kind": "secret"}]}, "B": {}, "C": {"vault": "study"}}
    for seed in range(5):
        assert_as_planned(level := generate(seed, recipe={"plan": plan}))
        assert level.room_named("C").secret and level.room_named("C").id in level.treasures


def test_a_vault_has_a_way_at_each_of_its_signs_and_its_key_where_it_is_drawn():
    drawing = "..+..\n.&K&.\n+...+\n..+..\n"
    hub = {"vault": drawing, "holds": {"opens": "jade"}}
    ways = ["A", "B", "C", {"room": "D", "lock": "jade"}]
    plan = {"A": {}, "Hub": hub | {"to": ways}, "B": {}, "C": {}, "D": {}}
    for seed in range(10):
        assert_as_planned(level := generate(seed, recipe={"base": "halls", "plan": plan}))
        assert level.shortfalls == ()
        (key,) = (thing for thing in level.things if thing.opens)
        near = [it.kind for cell in beside(key.at) for it in level.things_at(cell)]
        assert near == ["statue", "statue"]


def test_a_users_words_and_fields_arrive_whole():
    words = "  Café ≥ 竜.\nTwo lines, {braces} and all. "
    ogre = {"kind": "Ogre", "HP": 59, "notes": ["Asleep."]}
    plan = {
        "The “Hall”": {
            "description": words,
            "notes": words,
            "terrain": "grass",
            "holds": [ogre, "altar"],
            "to": {"room": "b", "notes": "It creaks."},
        },
        "B": {},
    }
    level = thinwall.loads(thinwall.dumps(generate(1, recipe={"title": "My Tomb", "plan": plan})))
    hall = level.room_named('the "hall"')
    assert (hall.name, hall.description, hall.fields["notes"]) == ("The “Hall”", words, words)
    (marker,) = (thing for thing in level.things if thing.kind == "ogre")
    assert dict(marker.fields) == {"HP": 59, "notes": ("Asleep.",), "label": "Ogre"}
    assert [way.fields["notes"] for way in level.passages if way.extras] == ["It creaks."]
    assert level.title == "My Tomb"


def test_sizes_and_shapes_are_as_asked():
    plan = {
        "A": {"size": "small", "to": "B"},
        "B": {"size": "huge", "to": "C"},
        "C": {"size": 60, "shape": "round"},
    }
    bare = {"base": "halls", "nests": 0, "pillars": 0, "lakes": 0, "chasms": 0, "furniture": 0}
    for seed in range(5):
        a, b, c = map(generate(seed, recipe=bare | {"plan": plan}).room_named, "ABC")
        assert 3 * a.size < b.size and 40 <= c.size <= 66 and c.shape == "round"


@pytest.mark.parametrize("name", plans())
def test_a_shipped_plan_is_made_whole_and_passes_the_check_on_two_depths(name):
    for seed in "1", "2", "3", "1@2":
        assert_as_planned(level := generate(seed, name))
        assert level.shortfalls == () and level.title == style_recipe(name).title
    assert problems_of(Source(requested(1, name, None, None))) == []


@pytest.mark.parametrize("side", ["", "north"])
def test_a_plans_depths_line_up_however_they_are_asked_for(side):
    recipe = {"plan": TOMB | {"Lair": {"at": "exit", "side": side}}}
    first, second, third = depths_from(generate("moss", recipe=recipe), 3)
    assert (second.start, third.start) == (first.exit, second.exit)
    assert third == generate("moss@3", recipe=recipe)
    assert first.exit[1] < first.height / 3 or not side


def test_the_stairs_lead_on_even_where_the_plan_below_cannot_fit():
    above = generate(1, size="12x12", recipe={"below": "temple"})
    level = make_level(request_below(above))
    assert verify(level) == [] and level.start == above.exit
    assert "The plan does not fit" in level.shortfalls[-1]


def test_the_last_depth_has_its_own_settings_rooms_and_relic():
    boss = {"lair": {"holds": ["dragon"]}, "Hoard": {"to": "Lair", "holds": "treasure"}}
    plan = TOMB | {"Lair": {"at": "exit"}}
    recipe = {"base": "halls", "plan": plan, "last": {"theme": "gauntlet", "plan": boss}}
    for levels in (
        depths_from(generate(1, recipe=recipe), 3),
        depths_from(generate(1, recipe=recipe | {"last_depth": 3}), 3),
    ):
        assert [level.theme for level in levels] == ["halls", "halls", "gauntlet"]
        assert [level.ends_in_relic for level in levels] == [False, False, True]
        dragons = [sum(it.kind == "dragon" for it in level.things) for level in levels]
        assert dragons == [0, 0, 1]
        assert ["Hoard", "Lair"] in ways_of(levels[-1])


def test_a_recipe_with_no_plan_can_have_a_boss_on_its_last_depth():
    recipe = {"last_depth": 2, "last": {"vaults": ["name = boss\nat = exit\n\n...\n.>.\n.+.\n"]}}
    first, last = depths_from(generate(1, recipe=recipe), 2)
    assert not any(room.vault == "boss" for room in first.rooms)
    assert last.room_at(last.exit).vault == "boss" and request_below(last) is None


@pytest.mark.parametrize(
    ("last", "words"),
    [({"lakes": 7}, "On the last depth: lakes"), ({"name": "x"}, "for all depths"), (3, "table")],
)
def test_a_fault_on_the_last_depth_is_refused_on_the_first(last, words):
    with pytest.raises(ThinwallError, match=words):
        generate(1, recipe={"last_depth": 5, "last": last})


ROOM_FIELDS = st.one_of(
    st.fixed_dictionaries({"vault": st.sampled_from(("garden", "library", "pit", "forge"))}),
    *[
        st.fixed_dictionaries(
            {},
            optional={
                "side": st.sampled_from(("west", "north", "south-east")),
                "terrain": st.sampled_from(("water", "lava", "rug", "grass", "shallows")),
                "size": st.sampled_from(("small", "huge", 4, 30)),
                "shape": st.sampled_from(("round", "diamond", "squiggle", "polyomino")),
                "holds": st.lists(st.sampled_from(("tomb", "treasure", "ogre")), max_size=6),
            },
        )
    ]
    * 4,
)


@st.composite
def random_plans(draw):
    """Draw a plan: a tree whose locks open in the order of its rooms, and more ways of any sort."""
    count = draw(st.integers(2, 12))
    rooms = [dict(draw(ROOM_FIELDS)) | {"to": []} for _ in range(count)]
    for room in range(1, count):
        way = {"room": room, "kind": draw(st.sampled_from((None, None, "door", "arch", "gate")))}
        if not draw(st.integers(0, 3)):
            holder = rooms[draw(st.integers(0, room - 1))]
            opener = {"kind": draw(st.sampled_from(("key", "lever"))), "opens": f"lock {room}"}
            holder["holds"], way["lock"] = [*holder.get("holds", ()), opener], opener["opens"]
        rooms[draw(st.integers(0, room - 1))]["to"].append(way)
    for _ in range(draw(st.integers(0, 4))):
        a, b = sorted(draw(st.tuples(*[st.integers(0, count - 1)] * 2)))
        if a != b and not any(way["room"] in (a, b) for it in (a, b) for way in rooms[it]["to"]):
            more = draw(st.sampled_from(({}, {"kind": "secret"}, {"one_way": True})))
            rooms[b]["to"].append({"room": a} | more)
    return {str(number): room for number, room in enumerate(rooms)}


@settings(max_examples=80)
@given(random_plans(), st.sampled_from(STYLES), st.sampled_from(("1", "2@2")), st.integers(1, 2))
@pytest.mark.slow
def test_any_plan_that_is_accepted_is_made_as_planned(plan, style, seed, width):
    try:
        recipe = recipe_from({"base": style, "plan": plan, "hallway_width": width})
    except ThinwallError as error:
        assume("its vault has a +" not in str(error) and "may never reach" not in str(error))
        raise
    assert_as_planned(generate(seed, recipe=recipe))


def test_branches_are_not_shut_into_a_knot_of_ways_that_must_cross():
    knot = [link for link in combinations(range(7), 2) if sum(link) % 5]
    branches = [(n % 3 if n < 10 else n - 3, n) for n in range(7, 34)]
    recipe = {"base": "halls", "plan": plan_of(knot + branches)}
    for seed in range(6):
        steps = list(thinwall.build_steps(seed, recipe=recipe))
        assert sum("began again" in step.caption for step in steps) <= 2
        assert sum(way.kind == "gate" for way in steps[-1].level.passages) <= 4
        assert verify(steps[-1].level) == []


def test_a_plan_that_does_not_fit_is_told_a_size_at_which_it_does():
    with pytest.raises(ThinwallError, match="do not fit") as refusal:
        generate(1, "tomb", (16, 16))
    size = refusal.value.for_the_command().split()[-1].rstrip(".")
    assert verify(generate(1, "tomb", size)) == []


@pytest.mark.parametrize("style", ["caverns", "halls", "warren", "packed"])
def test_no_lake_lies_between_rooms_that_the_plan_keeps_apart(style):
    names = "Hall", "Crypt", "Vault", "Chapel", "Cell"
    plan = {
        name: {"to": [{"room": onward, "lock": onward}], "holds": [{"opens": onward}]}
        for name, onward in pairwise(names)
    }
    recipe = {"base": style, "plan": plan | {"Cell": {}}, "lakes": 1, "rivers": 0.5, "chasms": 0}
    lakes = 0
    for seed in range(8):
        level = generate(seed, recipe=recipe)
        assert_as_planned(level)
        for lake in level.terrain["water"].pieces():
            shores = {level.room_at(near) for cell in lake for near in beside(cell)}
            assert len({room.name for room in shores if room} & set(names)) <= 1
            lakes += 1
    assert lakes > 16


@pytest.mark.parametrize("seed", [1, 3, 6, 9])
def test_a_way_across_the_diagonal_of_a_large_map_is_dug_at_the_first_attempt(seed):
    steps = list(thinwall.build_steps(seed, "prison", (200, 180)))
    assert not any("began again" in step.caption for step in steps)
    assert not steps[-1].level.shortfalls
