"""What makes the expedition short and varied: ways back, shapes, new puzzles, moods and names."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from statistics import median

import pytest

import thinwall
from quality import retreading
from tests.support import STYLES, drawn
from thinwall import Thing
from thinwall.geometry.grid import EAST, WEST
from thinwall.level.proof.solve import solve
from thinwall.level.rules.pushing import board_of
from thinwall.play.walking.advice import advice_for
from thinwall.play.walking.walk import Walk

DEPTHS = range(1, 7)


@cache
def levels(depth):
    return [thinwall.generate(f"{seed}@{depth}", f"expedition-{depth}") for seed in range(9)]


def test_par_adds_up_to_under_1400_and_little_of_it_is_walked_twice():
    assert sum(median(len(it.solution()) for it in levels(depth)) for depth in DEPTHS) < 1400
    for depth in DEPTHS:
        share, stretch = map(median, zip(*map(retreading, levels(depth)), strict=True))
        assert share <= 25 and stretch <= 30


def is_needed(key, level):
    others = tuple(it for it in level.things if it.opens != key.opens)
    return solve(replace(level, things=others), level.start, level.exit) is None


@pytest.mark.parametrize("style", STYLES)
def test_a_way_back_shortens_the_walk_and_gets_round_no_lock(style):
    saved = 0
    for seed in range(8):
        long = thinwall.generate(seed, recipe={"base": style, "ways_back": False})
        short = thinwall.generate(seed, style)
        assert thinwall.verify(short) == []
        for key in (it for it in short.things if it.is_key):
            assert is_needed(key, short) == is_needed(key, long)
        saved += len(long.solution()) - len(short.solution())
    assert saved > 50


def test_each_depth_brings_a_new_kind_of_piece_or_puzzle():
    def ideas(level):
        for chamber in level.chambers.values():
            yield from (it.traits.title for it in (*chamber.pieces, *chamber.goals))
            yield from ["water"] * bool(chamber.holes) + ["door"] * bool(chamber.outer_lamps)

    for expedition in zip(*map(levels, DEPTHS), strict=True):
        met = set()
        for level in expedition:
            assert set(ideas(level)) - met
            met |= set(ideas(level))


def test_chambers_differ_in_shape():
    chambers = [it for level in levels(5) for it in level.chambers.values()]
    boxes = {
        tuple(sorted(level.room(id).ground.box.size))
        for level in levels(5)
        for id in level.chambers
    }
    assert len(boxes) >= 4 and len(chambers) == 18


def test_a_round_stone_rolls_until_something_stops_it():
    things = [Thing("round stone", (2, 0)), Thing("plate", (5, 0), "p")]
    level = drawn("+\n|a a a a a a|\n+P\n|b|", things=things)
    walk = Walk(level)
    walk.move(EAST)
    move = walk.move(EAST)
    assert (move.pushed, walk.position) == ((5, 0), (2, 0)) and move.solved


@pytest.mark.parametrize("seed", range(4))
def test_the_beam_from_a_lamp_room_comes_in_only_once_its_door_is_open(seed):
    level = levels(4)[seed]
    (chamber,) = [it for it in level.chambers.values() if it.outer_lamps]
    (door,) = chamber.shutters(opened=())
    walk = Walk(level)
    walk.stand(chamber.needed[0])
    assert door.ends[0] in advice_for(walk).route and door.ends[1] in advice_for(walk).route
    while advice := advice_for(walk):
        for cell in advice.route:
            walk.follow(cell)
    pieces, board = walk.state.pieces_of(chamber), board_of(chamber)
    assert board.is_solved(pieces) and not board.is_solved(pieces, [door])


def test_opening_the_door_solves_a_chamber_whose_mirrors_are_set():
    things = [Thing("sun lamp", (0, 0)), Thing("sun eye", (5, 0), "p"), Thing("block", (3, 1))]
    drawing = "+\n|  b bDa a  |\n+ + + + + +\n      |a a|\n+ + + + +P\n        |c|"
    walk = Walk(drawn(drawing, things=things, start=(3, 0)))
    assert not walk.held and walk.move(WEST).solved and walk.held == {"p"}


def test_the_first_depth_has_several_moods_unless_one_of_their_settings_is_given():
    assert len({thinwall.generate(seed, "expedition-1").theme for seed in range(20)}) == 5
    recipe = {"base": "expedition-1", "theme": "halls"}
    assert {thinwall.generate(seed, recipe=recipe).theme for seed in range(4)} == {"halls"}


def test_each_depth_has_its_own_rooms():
    for expedition in zip(*map(levels, DEPTHS), strict=True):
        names = [
            {it.name for it in level.rooms if it.role == "room" and not it.vault}
            for level in expedition
        ]
        assert sum(len(one & other) for one, other in combinations(names, 2)) <= 1


def test_a_room_holds_what_its_name_says_it_was_built_for():
    wanted = {
        "Store": {"crate", "barrel"},
        "Barracks": {"bed"},
        "Forge": {"anvil"},
        "Cages": {"cage"},
    }
    shown = [
        any(it.kind in wanted[word] and level.seat(it.at) == room.id for it in level.things)
        for depth in DEPTHS
        for level in levels(depth)
        for room in level.rooms
        for word in wanted.keys() & room.name.split()
        if not room.vault
    ]
    assert len(shown) > 30 and sum(shown) > 0.9 * len(shown)


def test_the_heart_lies_between_braziers_in_a_room_with_words_of_its_own():
    for level in levels(6):
        room = level.room_at(level.exit)
        assert room.lair and "four" in room.description and "braziers" in room.description
