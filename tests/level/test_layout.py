import pickle
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from itertools import islice, product
from types import SimpleNamespace

import pytest

import thinwall
from tests.support import STYLES, beside, climbs, drawn, level_of
from thinwall.generation.recipes.recipe import style_recipe
from thinwall.geometry.region import Region
from thinwall.level.model.locks import LOCK_COLOURS, look_of
from thinwall.level.model.passage import DOORS
from thinwall.level.rules.moves import can_step
from thinwall.level.rules.sight import sees_across
from thinwall.level.rules.walls import has_wall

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


def changeable(value, path):
    """Where, through public names, something can be reached that could be changed."""
    if isinstance(value, str | bytes | int | float | type(None)) or value == Region():
        return []
    if any(hasattr(value, name) for name in ("__setitem__", "add", "clear")):
        return [path]
    if isinstance(value, Mapping | tuple | frozenset):
        items = value.values() if isinstance(value, Mapping) else value
        return [found for item in islice(items, 30) for found in changeable(item, f"{path}[]")]
    found = []
    for name in (name for name in dir(value) if not name.startswith("_")):
        if (name == "centre" and not getattr(value, "ground", value)) or callable(
            part := getattr(value, name)
        ):
            continue
        with suppress(AttributeError, TypeError):
            setattr(value, name, part)
            found.append(f"{path}.{name} =")
        if part is getattr(value, name):  # what is made afresh each time is the caller's own
            found += changeable(part, f"{path}.{name}")
    return found


def test_nothing_in_a_level_a_step_or_a_shipped_recipe_can_be_changed():
    *steps, last = thinwall.build_steps(3, "islands")
    thinwall.save(last.level, "a.json")
    for value in (last, *steps[:9], thinwall.load("a.json"), style_recipe("halls")):
        assert changeable(value, type(value).__name__) == []
    assert changeable(SimpleNamespace(rooms=([],)), "it") == ["it.rooms =", "it.rooms[]"]


def test_a_level_can_be_pickled_copied_and_hashed():
    level = thinwall.generate(3)
    assert {pickle.loads(pickle.dumps(level)), deepcopy(level)} == {level}


def test_a_rooms_centre_is_its_inner_cell_nearest_the_middle():
    ring = {cell: "a" for cell in product(range(9), range(7)) if cell not in ((3, 3), (4, 3))}
    assert level_of(ring).rooms[0].centre == (4, 1)


def test_no_walk_begins_or_ends_in_rock_and_only_a_passages_own_ends_find_it():
    level = drawn(TWO_ROOMS)
    assert level.shortest_walk((5, 5), (5, 5)) is level.shortest_walk((5, 5), (0, 0)) is None
    assert level.passage_between((1, 1), (2, 1)) and not level.passage_between((1, 1), (1, 0))
    assert thinwall.Passage([1, 1], [2, 1], "arch").ends == ((1, 1), (2, 1))


def test_stepping_seeing_and_walls_are_three_questions():
    level = drawn("+-+-+-+-+\n|a|bDc'd|\n+-+-+-+-+")
    door, arch = level.passages

    def answers(x, shut):
        a, b = (x, 0), (x + 1, 0)
        return has_wall(level, a, b), can_step(level, a, b, shut), sees_across(level, a, b, DOORS)

    assert answers(0, ()) == (True, False, False)
    assert answers(1, ()) == (False, True, False)
    assert answers(2, [door]) == (False, True, True)
    assert answers(2, [arch]) == (False, False, True)


@pytest.mark.parametrize("style", STYLES)
def test_walls_steps_and_the_flood_all_agree(style):
    level = thinwall.generate(1, style, (40, 30))
    walls = set(map(frozenset, level.walls()))
    assert len(walls) == len(level.walls())
    for cell in (cell for room in level.rooms for cell in room.cells):
        steps = {near for near in beside(cell) if level.can_step(cell, near)}
        unwalled = {near for near in beside(cell) if frozenset((cell, near)) not in walls}
        assert steps == {near for near in unwalled if (cell, near) not in climbs(level)}
        if gate := level.gate_at(cell):
            steps.add(gate.beyond(cell))
        assert set(level.neighbours(cell)) == steps


def test_a_lock_of_the_second_round_looks_like_its_namesake():
    assert look_of("jade 2") == look_of("jade") == ("jade", "jade", LOCK_COLOURS["jade"])
    assert look_of("iron 3").colour == look_of("iron").colour != look_of("my own").colour
