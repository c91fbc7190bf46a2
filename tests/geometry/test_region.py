"""Regions, in each of their inner forms, checked against plain sets of cells."""

import doctest
from itertools import pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.support import beside, explore
from thinwall.geometry import region
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region

WHOLE = Box(0, 0, 100, 40)


@st.composite
def scatters(draw):
    left, top = draw(st.integers(0, 4)), draw(st.integers(0, 3))
    width, height = draw(st.sampled_from((1, 7, 8, 17, 90))), draw(st.sampled_from((1, 5, 30)))
    box = Box(left, top, left + width, top + height)
    rng, density = Random(draw(st.integers())), draw(st.sampled_from((0, 0.1, 0.5, 0.9)))
    return box, {cell for cell in box.cells() if rng.random() < density}


@st.composite
def regions(draw, count):
    """Draw sets of cells, each with its region: in rows, in its own frame or in a shared one."""
    shared, found = Region.filling(WHOLE), []
    for _ in range(count):
        box, cells = draw(scatters())
        forms = Region(cells), Region.filling(box).among(cells), shared & Region(cells)
        found += cells, draw(st.sampled_from(forms))
    return found


def around(cell):
    return set(Box.at(cell).grown(1).cells())


@given(regions(2))
def test_a_region_is_a_set_of_cells(drawn):
    a, one, b, other = drawn
    assert list(one) == sorted(a, key=lambda cell: cell[::-1]) and len(one) == len(a)
    assert (one | other, one - other, one & other) == (Region(a | b), Region(a - b), Region(a & b))
    assert Region.union([one, other]) == Region(a | b) and hash(one) == hash(Region(a))
    assert {cell for cell in Box(-1, -1, 9, 9).cells() if cell in one} == a & set(
        Box(0, 0, 9, 9).cells()
    )
    assert bool(one) == bool(a) and Region.of_runs(one.runs()) == one
    assert not a or one.first == next(iter(one))
    edges = {(cell, near) for cell in a for near in beside(cell) if near in b and near not in a}
    assert sorted(map(tuple, one.edges_to(other))) == sorted(edges)
    assert set(one.fringe(other)) == {near for _, near in edges}


@given(regions(2))
def test_choosing_cells_of_a_region_is_choosing_them_from_a_set(drawn):
    a, one, b, other = drawn
    assert set(one.inner()) == {c for c in a if a >= around(c)}
    assert set(one.beside(other)) == {c for c in a if b & {c, *beside(c)}}
    assert set(one.beside_just_one(other)) == {c for c in a if len(b & set(beside(c))) == 1}
    assert set(one.near(other)) == {c for c in a if b & around(c)}
    assert set(one.near(other, 2)) == {c for c in a if any(b & around(n) for n in beside(c))}
    assert set(one.within(Box(-2, 2, 6, 9))) == {(x, y) for x, y in a if x < 6 and 2 <= y < 9}


@given(regions(1))
def test_pieces_join_side_to_side(drawn):
    cells, whole = drawn
    pieces = list(whole.pieces())
    assert Region.union(pieces) == whole and whole.in_one_piece == (len(pieces) < 2)
    for piece in pieces[:3]:
        assert set(piece) == explore(piece.first, lambda _, near: near in cells)[0]
        assert whole.piece(piece.first) == whole.piece(piece) == piece


@given(regions(1))
def test_smoothing_keeps_the_cells_that_have_a_majority(drawn):
    cells, ground = drawn
    smooth = Region.filling(WHOLE).shaped(ground, lambda frame, mask: frame.majority(mask))
    assert set(smooth) == {c for near in cells for c in around(near) if len(cells & around(c)) >= 5}


def test_the_deepest_places_are_furthest_from_the_edge():
    room = Region.filling(Box(0, 0, 7, 5))
    assert list(room.deepest(room, 0, 9)) == [(2, 2), (3, 2), (4, 2)]
    assert room.deepest(room, 0, 1) == room.inner() and not room.deepest(room, 3, 9)


def test_a_path_is_shortest_and_goes_round_what_is_missing():
    ground = Region.filling(Box(0, 0, 5, 4)) - Region([(2, 0), (2, 1), (2, 2)])
    ends = Region([(0, 0)]), Region([(4, 0)])
    path = ground.path(*ends, 11, Random(1))
    assert (len(path), path[0], path[-1]) == (11, (0, 0), (4, 0))
    assert all(b in beside(a) and b in ground for a, b in pairwise(path))
    assert ground.path(*ends, 10, Random(1)) == []


def test_any_cell_can_be_picked_and_no_other():
    rng, cells = Random(1), {(1, 0), (4, 0), (5, 2), (0, 3), (12, 3)}
    assert {Region(cells).pick(rng) for _ in range(200)} == cells


def test_the_example_in_its_docstring_is_true():
    assert doctest.testmod(region) == (0, 3)


@given(regions(2), st.integers(-3, 3), st.integers(-3, 3))
def test_the_cells_met_by_a_moved_region_are_those_of_the_moved_set(drawn, right, down):
    a, one, b, other = drawn
    assert set(one.met_by(other, right, down)) == a & {(x + right, y + down) for x, y in b}
