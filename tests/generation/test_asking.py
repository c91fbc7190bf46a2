"""What is asked for is what is made, or it is said why not."""

from statistics import fmean

import pytest

import thinwall
from tests.support import STYLES, thinwall_command
from thinwall import generate
from thinwall.level.rules.sight import visible


def rooms_in(level):
    return sum(room.ordinary for room in level.rooms)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "size, count",
    [
        ((30, 25), 7),
        ((30, 25), 15),
        ((64, 56), 1),
        ((64, 56), 2),
        ((64, 56), 71),
        ((8, 100), 16),
        ((8, 8), 1),
    ],
)
@pytest.mark.slow
def test_a_count_of_rooms_is_met_exactly_up_to_one_for_every_50_cells(style, size, count):
    for seed in range(6):
        level = generate(seed, style, size, rooms=count)
        assert rooms_in(level) == count and thinwall.verify(level) == []
        assert not any("room" in line and "map has" in line for line in level.shortfalls)


def test_a_count_is_met_even_with_the_smallest_rooms():
    assert (
        rooms_in(
            generate(
                1, size=(45, 40), recipe={"base": "gauntlet", "rooms": 36, "room_size": [4, 4]}
            )
        )
        == 36
    )


def test_with_no_count_a_small_map_gets_six_to_eight_rooms():
    assert {rooms_in(generate(seed, size=(30, 25))) for seed in range(40)} == {6, 7, 8}


@pytest.mark.parametrize("base", ["caverns", "gauntlet", "halls", "islands", "warren"])
@pytest.mark.parametrize("density", [0.3, 0.6])
def test_density_is_honoured(base, density):
    levels = [generate(seed, recipe={"base": base, "density": density}) for seed in range(8)]
    shares = [sum(room.size for room in level.rooms) / (64 * 56) for level in levels]
    assert abs(fmean(shares) - density) < 0.03 and all(
        abs(share - density) < 0.06 for share in shares
    )


def test_what_cannot_fit_is_said_and_kept_in_the_level_file():
    level = generate(1, size=(12, 12), recipe={"rooms": 50, "keys": [5, 5]})
    assert level.shortfalls[0] == f"The map has {rooms_in(level)} rooms, not 50."
    assert "not 5" in level.shortfalls[1]
    assert "density" in generate(1, recipe={"density": 1}).shortfalls[0]
    assert "drops" in generate(1, recipe={"base": "islands", "drops": 1}).shortfalls[0]
    thinwall.save(level, "a.json")
    assert thinwall.load("a.json").shortfalls == level.shortfalls


def test_the_command_takes_a_count_and_says_what_fell_short():
    done = thinwall_command(
        "export", "--size", "30x25", "--rooms", "7", "--seed", "1", "-o", "a.json"
    )
    assert (done.returncode, done.stderr, rooms_in(thinwall.load("a.json"))) == (0, "", 7)
    done = thinwall_command(
        "export", "--seed", "1", "--size", "9x9", "--rooms", "70", "-o", "b.json"
    )
    assert done.returncode == 0 and "not 70." in done.stderr


@pytest.mark.parametrize("size", [(64, 56), (8, 8), (200, 9), (30, 90)])
def test_the_start_of_each_depth_is_the_exit_above_in_any_styles(size):
    seeds = "moss", "moss@2", "moss@3", "moss@4", "moss@5", "moss@6"
    levels = [generate(seed, style, size) for seed, style in zip(seeds, STYLES, strict=True)]
    assert [level.exit for level in levels[:-1]] == [level.start for level in levels[1:]]
    assert generate("moss@499", size=size).exit == generate("moss@500", size=size).start


def test_with_the_contents_turned_off_there_are_none():
    off = "lakes rivers chasms lava grass furniture vault_share treasuries drops bars shortcuts"
    for seed in range(10):
        level = generate(seed, recipe=dict.fromkeys(off.split(), 0) | {"keys": [0, 0]})
        assert not level.terrain and {thing.kind for thing in level.things} <= {"treasure"}
        assert not any(way.lock or way.one_way for way in level.passages)
        assert len(level.solution()) == len(level.shortest_walk(level.start, level.exit))


@pytest.mark.parametrize(
    "key, name", [("lakes", "water"), ("rivers", "water"), ("chasms", "chasm"), ("lava", "lava")]
)
def test_open_terrain_crosses_the_borders_of_rooms_and_is_seen_across(key, name):
    recipe = dict.fromkeys(("lakes", "rivers", "chasms", "vault_share"), 0) | {key: 0.3}
    views = 0
    for level in (generate(seed, recipe=recipe) for seed in range(5)):
        for body in level.terrain[name].pieces():
            seen = visible(level, body.centre, 10, level.passages)
            views += len(set(map(level.owner, seen)) - {0}) > 1
    assert views >= 4
