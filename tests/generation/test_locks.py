"""Locks, shortcuts, and the names and numbers of rooms."""

import re
from collections import Counter

import pytest

import thinwall
from quality import gap_round_a_lock
from tests.support import STYLES, beside, drawn, explore, key
from thinwall import generate
from thinwall.play.walking.walk import Walk


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_the_solution_can_be_played_and_opens_no_secret(style):
    for seed in range(4):
        walk = Walk(level := generate(seed, style))
        moves = [walk.follow(cell) for cell in level.solution()[1:]]
        assert all(move.moved for move in moves) and walk.on_stairs and walk.held
        assert not any(way.kind == "secret" for way in walk.opened)


def test_levels_differ_in_their_pattern():
    def pattern(level):
        things = Counter(thing.kind for thing in level.things)
        return things["key"], things["lever"], sum(way.one_way for way in level.passages)

    patterns = Counter(pattern(generate(seed)) for seed in range(60))
    assert len(patterns) >= 12 and max(patterns.values()) < 15


def test_a_lever_raises_a_portcullis_or_unbars_the_door_beside_it():
    found = Counter()
    for level in (generate(seed, "halls") for seed in range(30)):
        for opener in (thing for thing in level.things if thing.opens):
            for way in (way for way in level.passages if way.lock == opener.opens):
                found[opener.kind, way.kind, opener.at in way.ends] += 1
    assert found.keys() == {
        ("key", "door", False),
        ("lever", "arch", False),
        ("lever", "door", True),
        ("key", "gate", False),  # the way back
        ("lever", "gate", False),
    }


def test_shortcuts_shorten_the_way_back_from_a_key():
    """Against the way there, with the same level's locks all open."""
    there = back = 0
    for level in (
        generate(
            seed,
            recipe={
                "keys": [1, 1],
                "bars": 0,
                "shortcuts": 0,
                "drops": 0.15,
                "treasuries": 0,
                "ways_back": False,
            },
        )
        for seed in range(40)
    ):
        (key,) = (thing.at for thing in level.things if thing.opens)
        door = next(way.a for way in level.passages if way.lock)
        there, back = (
            there + len(level.shortest_walk(door, key)),
            back + len(level.shortest_walk(key, door)),
        )
    assert back < 0.9 * there


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_rooms_are_numbered_in_an_order_that_can_be_walked(style):
    for level in (generate(seed, style) for seed in range(8)):
        assert [room.id for room in level.rooms] == list(range(1, len(level.rooms) + 1))
        assert level.owner(level.start) == 1
        keys = {thing.opens: level.room_at(thing.at) for thing in level.things if thing.opens}
        rooms = [room for room in level.rooms if not room.hallway]
        assert rooms == list(level.rooms[: len(rooms)])  # hallways come last
        for room in rooms[1:]:
            later = [cell for other in rooms[room.id :] for cell in other.cells]
            held = {None, *(lock for lock, it in keys.items() if it.id < room.id or it.hallway)}
            shut = [way for way in level.passages if way.lock not in held]
            assert level.shortest_walk(level.start, room.centre, shut, blocked=later)


CLAIMS = {
    "lava": "lava", "chasm": "chasm", "deep": "water", "bridge": "bridge", "grass": "grass",
    "shallow|ankle": "shallows", "statue": "statue", "column": "column", "tomb": "tomb",
    "stalagmite": "stalagmite", r"\bkeys?\b": "key", "lever": "lever", "chest": "treasure",
    r"\btables?\b": "table", "boulder": "boulder", "toadstool": "toadstool",
}  # fmt: skip
COUNTS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@pytest.mark.parametrize("style", STYLES)
def test_names_are_unique_and_descriptions_are_true(style):
    claims = 0
    for level in (generate(seed, style) for seed in range(8)):
        assert level.title.startswith("The ")
        assert len({room.name for room in level.rooms}) == len(level.rooms)
        for room in level.rooms:
            things = Counter(
                thing.kind for thing in level.things if level.seat(thing.at) == room.id
            )
            cells = {near for cell in room.cells for near in (cell, *beside(cell))}
            there = {
                level.terrain_at(cell) for cell in cells if level.seat(cell) in (room.id, -1)
            } | set(things)
            assert room.name and room.description.endswith(".")
            for words, fact in CLAIMS.items():
                if re.search(words.replace("deep", "deep (water|to)"), room.description):
                    assert fact in there, room.description
                    claims += 1
            for count, thing in re.findall(
                rf"({'|'.join(COUNTS)}) (\w+)s\b", room.description.lower()
            ):
                assert thing not in things or things[thing] == COUNTS.index(count) + 2, (
                    room.description
                )
    assert claims > 50


@pytest.mark.parametrize("seed", [24, 47, 102, 277, 432, 458])
def test_half_of_the_level_does_not_lie_only_beyond_the_exit(seed):
    level = generate(seed, recipe=dict.fromkeys(("drops", "bars", "shortcuts"), 0))
    last = level.room_at(level.exit)
    before, _ = explore(level.start, lambda a, b: level.can_step(a, b) and level.room_at(b) != last)
    rooms = [room for room in level.rooms if room.ordinary]
    assert sum(room.centre not in before for room in rooms) < len(rooms) / 2


@pytest.mark.parametrize("style", ["caverns", "islands", "gauntlet"])
def test_no_gap_that_a_hero_could_step_over_leads_round_a_lock(style):
    for seed in range(12):
        recipe = {"base": style, "lakes": 0.6, "chasms": 0.3, "keys": [3, 3]}
        level = thinwall.generate(seed, recipe=recipe)
        assert not gap_round_a_lock(level)
        assert thinwall.verify(level) == []


@pytest.mark.parametrize(("beyond", "found"), [("~ ~ b", True), ("~ ~ ~", False)])
def test_the_measure_of_gaps_tells_two_squares_from_three(beyond, found):
    level = drawn(
        f"""
        +-+-+-+-+-+
        |a {beyond} b|
        + +-+-+-+ +
        |a|     |b|
        + +     + +
        |a|     |b|
        + +-+-+-+ +
        |a a a a1b|
        +-+-+-+-+-+
        """,
        things=[key("1", 0, 1)],
    )
    assert gap_round_a_lock(level) == found
