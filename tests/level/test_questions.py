"""What a developer asks of a level, against answers worked out the slow way."""

import doctest
from itertools import pairwise
from math import inf
from random import Random

import numpy as np
import pytest

import thinwall
from tests.support import STYLES, beside, drawn, explore, open_cells, solids
from thinwall.level import level as level_module
from thinwall.level import questions


def test_each_question_has_an_example_that_runs():
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    modules = level_module, questions
    tests = [it for one in modules for it in finder.find(one, extraglobs={"thinwall": thinwall})]
    assert [runner.run(test).failed for test in tests] == [0] * len(tests)
    shown = {test.name.rpartition(".")[2] for test in tests if test.examples}
    assert shown >= {"neighbours", "distances", "visible", "links", "chokepoints", "tiles"}


@pytest.fixture(params=[(style, share) for style in STYLES for share in (0, 0.15)], ids=str)
def case(request):
    """Return a level, and some of its passages to be shut."""
    style, share = request.param
    level, rng = thinwall.generate(6, size=(44, 36), recipe={"base": style, "drops": 1}), Random(1)
    return level, [way for way in level.passages if rng.random() < share]


def slow_neighbours(level, cell, shut):
    near = {it for it in beside(cell) if level.room_at(it) is level.room_at(cell)}
    for way in level.passages:
        if way not in shut and cell in (way.a, *[way.b] * (not way.one_way)):
            near.add(way.beyond(cell))
    return near


def test_neighbours_are_the_same_room_and_the_far_ends_of_open_passages(case):
    level, shut = case
    for room in level.rooms:
        for cell in room.cells:
            wanted = sorted(slow_neighbours(level, cell, shut), key=lambda it: it[::-1])
            assert level.neighbours(cell, shut) == wanted
    assert level.neighbours((-1, 0)) == []


def test_distances_are_the_steps_from_the_nearest_source(case):
    level, shut = case
    ring, steps, wanted = {level.start, level.exit}, 0, {}
    while ring:
        wanted |= dict.fromkeys(ring, steps)
        ring = {near for it in ring for near in slow_neighbours(level, it, shut)} - wanted.keys()
        steps += 1
    found = level.distances(level.start, level.exit, shut=shut)
    assert found == wanted and list(found.values()) == sorted(found.values())
    assert level.distances() == level.distances((-1, 0)) == {}


def test_links_are_the_passages_that_lead_out(case):
    level, shut = case
    for room in level.rooms:
        wanted = {
            (level.room_at(way.beyond(end)).id, way)
            for way in set(level.passages) - set(shut)
            for end in (way.a, *[way.b] * (not way.one_way))
            if level.room_at(end) is room
        }
        assert {(link.room.id, link.passage) for link in level.links(room, shut)} == wanted


def test_a_chokepoint_is_a_passage_whose_shutting_cuts_something_off(case):
    level, shut = case
    whole = len(level.distances(level.start, shut=shut))
    wanted = {
        way
        for way in level.passages
        if len(level.distances(level.start, shut=[*shut, way])) < whole
    }
    assert set(level.chokepoints(shut)) == wanted


def test_walking_the_tiles_is_walking_the_level(case):
    level, shut = case
    tiles = level.tiles(shut)
    walkable = np.array(tiles.walkable)
    assert (
        walkable.shape == np.array(tiles.transparent).shape == (73, 89) and walkable.dtype == bool
    )
    for room in level.rooms:
        for cell in room.cells:
            x, y = tile = tiles.to_tile(cell)
            near = {(x2, y2) for x2, y2 in beside(tile) if walkable[y2, x2]}
            far = {(2 * x2 - x, 2 * y2 - y) for x2, y2 in near}
            far |= {b for a, b in tiles.portals if a == tile}
            assert set(map(tiles.to_cell, far)) == slow_neighbours(level, cell, shut)
    # No corner lets a walk slip from one room to another.
    reached, _ = explore(tiles.to_tile(level.start), lambda _, b: walkable[b[::-1]])
    by_cells, _ = explore(
        level.start, lambda a, b: level.can_step(a, b, shut) and level.can_step(b, a, shut)
    )
    assert {(x // 2, y // 2) for x, y in reached if x & y & 1} == by_cells
    assert not any(walkable[2 * y + 1, 2 * x + 1] for x, y in open_cells(level) | solids(level))


LEVEL = drawn(
    """
    +-+-+-+-+-+-+
    |a a ~ b bDc|
    + + + + + +-+
    |a a'b b b|
    +-+-+-+-+-+
    """,
    terrain={(4, 1): "grass"},
)


def test_tiles_are_seen_through_as_the_level_is():
    def picture(rows):
        return ["".join(".#"[not it] for it in row[:13]) for row in rows[:5]]

    tiles = LEVEL.tiles(shut=[way for way in LEVEL.passages if way.kind == "door"])
    assert picture(tiles.walkable) == [
        "#############",
        "#...###...#.#",
        "#...###...###",
        "#.........###",
        "#############",
    ]
    assert picture(tiles.transparent) == [
        "#############",
        "#.........#.#",
        "#.........###",
        "#........####",
        "#############",
    ]


def test_sight_crosses_water_and_an_open_door_up_to_its_radius():
    door = LEVEL.passage_between((4, 0), (5, 0))
    row = {(x, 0) for x in range(6)}
    assert LEVEL.visible((0, 0), 5) >= row
    assert row - LEVEL.visible((0, 0), 5, shut={door}) == row - LEVEL.visible((0, 0), 4) == {(5, 0)}
    assert LEVEL.visible((0, 0), 0) == {(0, 0)} and LEVEL.visible((7, 7), 5) == set()
    assert not LEVEL.can_step((4, 0), (5, 0), shut=[thinwall.Passage((5, 0), (4, 0), "door")])


HALL = drawn("+\n|a a a a|\n+ + + + +\n|a a a a|\n+ + + + +\n|a a a a|")


def test_no_step_goes_onto_a_blocked_cell_though_a_walk_may_start_on_one():
    blocked = [(0, 0), (1, 0), (1, 1)]
    assert HALL.distances((0, 0), blocked=blocked)[2, 0] == 6
    assert len(HALL.shortest_walk((0, 0), (2, 0), blocked=iter(blocked))) == 7
    assert HALL.shortest_walk((3, 0), (1, 0), blocked=blocked) is None


def test_a_limit_ends_the_count():
    assert HALL.distances((0, 0), limit=1) == {(0, 0): 0, (1, 0): 1, (0, 1): 1}
    assert HALL.distances((0, 0), limit=0) == {(0, 0): 0}


def test_a_cost_is_a_function_or_a_mapping_and_the_walk_is_the_cheapest():
    assert HALL.shortest_walk((0, 0), (2, 0), cost={(1, 0): 2.5}) == [(0, 0), (1, 0), (2, 0)]
    assert (1, 1) in HALL.shortest_walk((0, 0), (2, 0), cost={(1, 0): 3.5})
    assert HALL.shortest_walk((0, 0), (2, 0), cost=lambda it: inf if it[0] == 1 else 0) is None
    with pytest.raises(thinwall.ThinwallError, match="from 0 up, not -1"):
        HALL.shortest_walk((0, 0), (2, 0), cost=lambda cell: -1)


def test_with_equal_costs_the_cheapest_walk_is_a_shortest(case):
    level, shut = case
    walks = [level.shortest_walk(level.start, level.exit, shut, cost=it) for it in (None, {})]
    assert len(walks[0] or ()) == len(walks[1] or ())
    assert all(b in level.neighbours(a, shut) for a, b in pairwise(walks[1] or ()))


@pytest.mark.parametrize("shut", [set(), list(thinwall.generate(1).passages)])
def test_shut_in_the_place_of_a_cell_is_named(shut):
    with pytest.raises(thinwall.ThinwallError, match="shut=shut"):
        HALL.distances((0, 0), shut)


def test_a_room_is_found_by_its_name_however_that_is_typed():
    level = thinwall.generate(1)
    room = level.rooms[3]
    assert level.room_named(f" {room.name.upper().replace(' ', '  ')}") is room
    with pytest.raises(thinwall.ThinwallError, match=f"Did you mean .{room.name}"):
        level.room_named(room.name + "e")


@pytest.mark.parametrize("style", STYLES)
def test_each_lock_in_the_order_has_its_key_within_reach_of_those_before(style):
    level = thinwall.generate(5, recipe={"base": style, "keys": [4, 4], "bars": 0.3})
    order, keys = level.lock_order(), {it.opens: it.at for it in level.things if it.opens}
    assert sorted(order) == sorted(keys)
    for number, lock in enumerate(order):
        shut = [way for way in level.passages if way.lock in order[number:]]
        assert level.connected(level.start, keys[lock], shut)
