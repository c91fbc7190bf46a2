"""The joining stages, on rooms placed by hand."""

from random import Random

import thinwall
from quality import side_by_side
from thinwall import verify
from thinwall.generation.build import Build
from thinwall.generation.digging.joining import dig
from thinwall.generation.digging.route import Goals
from thinwall.generation.digging.routes import closest_cells, nearest_route
from thinwall.generation.recipes.recipe import recipe_from
from thinwall.generation.recipes.request import Request
from thinwall.generation.stages.ways.parting import part_passages
from thinwall.generation.stages.ways.passages import open_passages
from thinwall.generation.stages.ways.suites import join_suites
from thinwall.generation.targets import Targets
from thinwall.geometry.grid import Box
from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.editing.edits import SetEnds


def build_of(*rooms, size=(10, 10), **settings):
    build = Build(size, Targets.fit(Request("1", recipe_from(settings), size), {}))
    build.claims.closed, build.claims.used = (
        MutableRegion(),
        MutableRegion(),
    )  # there are no stairs yet
    for cells in rooms:
        build.add_room(Region(cells), "cave")
    return build


def joined(build):
    list(open_passages(build, Random(1)))
    list(join_suites(build, Random(1)))
    free = (build.rooms[1].ground - build.claims.closed).first
    build.make(SetEnds(None, (free, free)))
    level = build.level(seed="", style="", theme="", generator=1)
    assert verify(level) == []
    return level


def column(x, top=0, bottom=10):
    return list(Box(x, top, x + 1, bottom).cells())


def test_two_suites_are_joined_from_their_closest_cells():
    first, second = [(1, 1), (1, 0), (0, 1)], [(5, 4), (4, 3), (5, 3)]
    build = build_of(*([cell] for cell in first + second))
    assert len(build.suites()) == 2
    assert closest_cells(build, Region(first), Goals(), Random(1)) == ((1, 1), (4, 3))
    level = joined(build)
    assert level.rooms[-1].role == "hallway" and level.rooms[-1].size == 4
    assert {cell for way in level.passages[-2:] for cell in (way.a, way.b)} > {(1, 1), (4, 3)}


def test_two_columns_have_one_passage_however_often_it_is_asked_for():
    build = build_of(column(1, 1, 4), column(2, 1, 4))
    level = joined(build)
    (passage,) = level.passages
    for ask in range(20):
        assert list(open_passages(build, Random(ask))) == []
        assert list(build.passages.values()) == [passage]
        assert [edge for edge in level.border(*level.rooms) if level.can_step(*edge)] == [
            passage.edge
        ]


def test_a_passage_may_lie_anywhere_on_the_border():
    places = set()
    for seed in range(30):
        build = build_of(column(1, 1, 4), column(2, 1, 4))
        list(open_passages(build, Random(seed)))
        places.add(build.passages[0].a)
    assert places == {(1, 1), (1, 2), (1, 3)}


def test_two_suites_with_a_third_between_them_are_joined():
    level = joined(build_of(column(0), column(9), column(5)))
    assert level.connected(level.room(1), level.room(2))
    assert [room.role for room in level.rooms].count("hallway") == 2


def test_a_hallway_goes_round_what_is_in_the_way():
    build = build_of([(1, 2)], [(8, 2)], column(5, 0, 7))
    route = nearest_route(build, build.rooms[1].ground, Goals(build.rooms[2].ground), Random(1))
    assert (5, 7) in route.path


def test_a_hallway_that_meets_another_is_one_room_with_it():
    build = build_of([(0, 1)], [(9, 1)], [(5, 5)], windiness=0)
    dig(
        build,
        nearest_route(build, build.rooms[1].ground, Goals(build.rooms[2].ground), Random(1)),
        Random(1),
    )
    level = joined(build)
    assert len(level.rooms) == 4 and len(level.passages) == 3
    assert level.owner((5, 4)) == level.owner((1, 1))


def test_a_gate_joins_what_no_hallway_can_reach():
    build = build_of(column(0), column(9))
    build.add_room(Region(column(5)), "hollow", "secret")
    build.transfer(Region([(6, 0), (7, 0), (8, 0)]), None, build.rooms[2])
    build.open((6, 0), (5, 0), "secret")
    assert [way.kind for way in joined(build).passages] == ["secret", "gate"]


def test_a_gap_of_one_cell_is_closed_by_a_room_and_a_short_hallway_has_one_door():
    level = joined(build_of(column(0), column(2), doors=1))
    assert (len(level.rooms), [way.kind for way in level.passages]) == (2, ["door"])
    level = joined(build_of(column(0), column(3), doors=1))
    assert sorted(way.kind for way in level.passages) == ["arch", "door"]


def test_a_hallway_over_open_terrain_is_a_bridge():
    build = build_of(column(0), column(6))
    build.lay("chasm", Region(column(3) + column(4)))
    level = joined(build)
    assert [x for x, _ in level.terrain["bridge"]] == [3, 4] and len(level.terrain["chasm"]) == 18


def test_two_passages_in_one_wall_keep_apart_if_either_can():
    for seed in range(20):
        build = build_of(column(1, 0, 3), column(2, 0, 2), [(2, 2)])
        list(open_passages(build, Random(seed)))
        list(part_passages(build, Random(seed)))
        assert build.passages[0].a == (1, 0)


def test_no_two_passages_share_a_jamb_even_on_a_border_of_one_edge():
    recipe = {"base": "packed", "room_size": [12, 24]}
    builds = [list(thinwall.build_steps(seed, size=(40, 30), recipe=recipe)) for seed in range(12)]
    assert any(step.caption == "Moved a passage clear of another" for it in builds for step in it)
    for level in (steps[-1].level for steps in builds):
        assert side_by_side(level) == 0
        assert thinwall.verify(level) == []
