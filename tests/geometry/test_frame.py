"""Masks and patches, each checked against plain sets of cells."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.support import beside, explore
from thinwall.geometry.frame import Frame
from thinwall.geometry.grid import Box
from thinwall.geometry.patch import Patch


@st.composite
def scatters(draw):
    box = Box(3, 2, 3 + draw(st.integers(1, 17)), 2 + draw(st.sampled_from((1, 5, 30))))
    rng, density = Random(draw(st.integers())), draw(st.sampled_from((0.1, 0.5, 0.9)))
    return box, {(3, 2)} | {cell for cell in box.cells() if rng.random() < density}


def around(cell):
    return set(Box.at(cell).grown(1).cells())


@given(scatters())
def test_shaping_a_mask_is_shaping_its_cells(scatter):
    box, cells = scatter
    frame, everywhere = Frame(box), set(box.cells())
    mask = frame.read(Patch.of(cells | {(0, 0), (40, 3)}))
    expected = {
        frame.spread: {c for c in everywhere if cells & {c, *beside(c)}},
        frame.swell: {c for c in everywhere if cells & around(c)},
        frame.inner: {c for c in everywhere if cells >= around(c)},
        frame.majority: {c for c in everywhere if len(cells & around(c)) >= 5},
        frame.beside_one: {c for c in everywhere if len(cells & set(beside(c))) == 1},
        lambda mask: frame.piece(mask, 1): explore((3, 2), lambda _, near: near in cells)[0],
    }
    for operation, result in expected.items():
        assert set(frame.patch(operation(mask))) == result
    assert set(Patch.of(cells).inner()) == expected[frame.inner]


@given(scatters(), scatters())
def test_a_patch_is_a_set_of_cells(one, other):
    (_, a), (_, b) = one, other
    assert list(Patch.of(a)) == sorted(a, key=lambda cell: cell[::-1])
    assert Patch.of(a) | Patch.of(b) == Patch.of(a | b)
    assert Patch.of(a) - Patch.of(b) == Patch.of(a - b)
    edges = {(cell, near) for cell in a for near in beside(cell) if near in b - a}
    assert sorted(Patch.of(a).edges_to(Patch.of(b))) == sorted(edges)


def test_any_cell_of_a_mask_can_be_picked_and_no_other():
    rng, mask = Random(1), 0b1000100110010
    assert {Frame.pick(mask, rng) for _ in range(200)} == {2, 16, 32, 256, 4096}
