from dataclasses import FrozenInstanceError

import pytest

import thinwall
from tests.support import STYLES, beside, drawn, level_of

TWO_ROOMS = """
    +-+-+-+
    |a a|b|
    + + + +
    |a a'b|
    +-+-+-+
"""


def one_cell_rooms(*cells):
    return level_of(dict(zip(cells, "abcdefgh", strict=False)), side=10)


def test_a_step_between_rooms_needs_a_passage_on_that_very_edge():
    level = drawn(TWO_ROOMS)
    assert level.can_step((1, 1), (2, 1)) and level.can_step((2, 1), (1, 1))
    assert not level.can_step((1, 0), (2, 0))


@pytest.mark.parametrize("target", [(1, 1), (0, 0), (-1, 0), (0, -1), (2, 0), (0, 5000)])
def test_there_are_no_diagonal_long_or_off_map_steps(target):
    assert not drawn(TWO_ROOMS).can_step((0, 0), target)


def test_rock_and_places_off_the_map_have_no_room():
    level = drawn(TWO_ROOMS)
    assert level.room_at((2, 0)).id == 2
    assert [level.room_at(cell) for cell in ((5, 5), (-1, 0), (10, -1), (0, 99))] == [None] * 4
    assert not level.can_step((5, 5), (5, 6))


def test_a_border_is_every_shared_edge_and_a_wall_is_one_with_no_passage():
    level = drawn(TWO_ROOMS)
    assert level.border(*level.rooms) == [((1, 0), (2, 0)), ((1, 1), (2, 1))]
    assert len(level.walls()) == 10 + 1
    assert ((1, 0), (2, 0)) in level.walls()


def test_six_one_cell_rooms_make_three_suites():
    level = one_cell_rooms((3, 1), (4, 1), (5, 1), (1, 4), (5, 6), (4, 6))
    assert [[room.id for room in suite] for suite in level.suites()] == [[1, 2, 3], [4], [5, 6]]


def test_two_corners_of_rooms_make_two_suites():
    assert len(one_cell_rooms((1, 1), (1, 0), (0, 1), (5, 4), (4, 3), (5, 3)).suites()) == 2


def test_the_shortest_walk_goes_round_a_wall():
    assert drawn(TWO_ROOMS).shortest_walk((1, 0), (2, 0)) == [(1, 0), (1, 1), (2, 1), (2, 0)]


def test_a_gate_connects_cells_that_do_not_touch():
    cells = "+-+-+-+-+\n|a a|#|b|\n+-+-+-+-+"
    apart, gated = drawn(cells), drawn(cells, gates=[((1, 0), (3, 0))])
    assert not apart.connected(*apart.rooms) and apart.shortest_walk((0, 0), (3, 0)) is None
    assert gated.connected(*gated.rooms) and gated.connected((0, 0), (3, 0))
    assert gated.shortest_walk((0, 0), (3, 0)) == [(0, 0), (1, 0), (3, 0)]
    assert not gated.connected((0, 0), (2, 0))


def test_a_level_is_frozen():
    with pytest.raises(FrozenInstanceError):
        drawn(TWO_ROOMS).start = (1, 1)


@pytest.mark.parametrize("style", STYLES)
def test_walls_steps_and_the_flood_all_agree(style):
    level = thinwall.generate(1, style, (40, 30))
    walls, grid = set(map(frozenset, level.walls())), level.grid
    assert len(walls) == len(level.walls())
    for cell in (cell for room in level.rooms for cell in room.cells):
        steps = {near for near in beside(cell) if level.can_step(cell, near)}
        assert steps == {near for near in beside(cell) if frozenset((cell, near)) not in walls}
        if gate := level.gate_at(cell):
            steps.add(gate.beyond(cell))
        assert set(map(grid.cell, level.ahead({grid.index(cell)}))) == steps
