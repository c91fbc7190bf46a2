"""Terrain and solid things: what they do to steps, sight and walls."""

import pytest

from tests.support import drawn
from thinwall import Thing
from thinwall.level.rules.sight import visible
from thinwall.level.rules.walls import has_wall


def seen_along(row, eye=0, **details):
    level = drawn(f"+\n|{row}|\n+", **details)
    return sorted(x for x, _ in visible(level, (eye, 0), 9, ()))


@pytest.mark.parametrize("glyph, name", [("~", "water"), (":", "chasm"), ("%", "lava")])
def test_a_brink_stops_a_step_but_not_sight_and_is_no_wall(glyph, name):
    level = drawn(f"+\n|a {glyph} b|\n+")
    assert not level.can_step((0, 0), (1, 0)) and level.room_at((1, 0)) is None
    assert ((0, 0), (1, 0)) in level.walls() and not has_wall(level, (0, 0), (1, 0))
    assert has_wall(level, (1, 0), (1, 1))  # where it meets rock
    assert seen_along(f"a {glyph} b") == [0, 1, 2]
    assert [level.terrain_at((x, 0)) for x in range(-1, 4)] == [
        "rock",
        "floor",
        name,
        "floor",
        "rock",
    ]


def test_open_terrain_runs_off_the_map_with_no_wall():
    level = drawn("+\n|~ a|\n+")
    assert not has_wall(level, (-1, 0), (0, 0)) and has_wall(level, (1, -1), (1, 0))


def test_tall_grass_is_seen_and_walked_but_hides_what_is_behind_it():
    grass = {(2, 0): "grass"}
    assert seen_along("a a a a a", terrain=grass) == [0, 1, 2]
    assert seen_along("a a a a a", eye=2, terrain=grass) == [0, 1, 2, 3, 4]
    assert drawn("+\n|a a a|\n+", terrain=grass).can_step((1, 0), (2, 0))


@pytest.mark.parametrize("kind, seen", [("table", [0, 1, 2]), ("column", [0, 1])])
def test_a_solid_thing_stops_a_step_and_a_tall_one_sight(kind, seen):
    things = [Thing(kind, (1, 0))]
    level = drawn("+\n|a # a|\n+", things=things)
    assert not level.can_step((0, 0), (1, 0)) and level.terrain_at((1, 0)) == "floor"
    assert ((0, 0), (1, 0)) in level.walls() and not has_wall(level, (0, 0), (1, 0))
    assert seen_along("a # a", things=things) == seen


def test_neither_a_lake_nor_a_table_gives_a_view_into_a_secret_room():
    assert seen_along("a ~ s", secrets="s") == [0, 1]
    assert seen_along("a # s", secrets="s", things=[Thing("table", (1, 0))]) == [0, 1]


def test_a_drop_leads_one_way_and_the_library_counts_locks_as_open():
    level = drawn("+\n|a>b1c|\n+")
    assert level.can_step((0, 0), (1, 0)) and not level.can_step((1, 0), (0, 0))
    assert level.connected((0, 0), (2, 0)) and not level.connected((2, 0), (0, 0))
    assert level.passages[0] != drawn("+\n|a<b|\n+").passages[0]
