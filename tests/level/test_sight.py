from fractions import Fraction
from itertools import pairwise
from math import floor
from random import Random

import pytest

import thinwall
from tests.support import STYLES, drawn, masonry, open_cells, solids
from thinwall.level.model.passage import SECRET_DOORS
from thinwall.level.rules.sight import visible


def line_is_clear(eye, target, blocked, hiding):
    """Geometry alone: the line between two centres, nudged a hair to either side, meets no wall.

    The line is cut where it crosses grid lines. Nudging settles a crossing exactly at a corner.
    """
    dx, dy = target[0] - eye[0], target[1] - eye[1]
    half, hair = Fraction(1, 2), Fraction(1, 10**6)

    def cell_at(t, aside=0):
        x, y = eye[0] + half + dx * t - dy * aside, eye[1] + half + dy * t + dx * aside
        return floor(x), floor(y)

    for t in {(i + half) / abs(d) for d in (dx, dy) for i in range(abs(d))}:
        before, after = cell_at(t - hair), cell_at(t + hair)
        corner = before[0] != after[0] and before[1] != after[1]
        ways = (
            [(before, cell_at(t, side), after) for side in (hair, -hair)]
            if corner
            else [(before, after)]
        )
        if all(any({a, b} in blocked or a in hiding for a, b in pairwise(way)) for way in ways):
            return False
    return True


@pytest.mark.parametrize("style", STYLES)
def test_sight_matches_an_independent_geometric_check(style):
    level, rng = thinwall.generate(2, style, (40, 36)), Random(1)
    doors = [way for way in level.passages if way.traits.shuts]
    opened = set(rng.sample(doors, len(doors) // 2))
    blocked = masonry(level)
    blocked |= {frozenset((way.a, way.b)) for way in doors if way not in opened}
    cells = [cell for room in level.rooms for cell in room.cells]
    showing = [*cells, *open_cells(level), *solids(level)]
    hiding = {*level.terrain.get("grass", ()), *(it.at for it in level.things if it.traits.hides)}
    for eye in rng.sample(cells, 8) + [way.a for way in level.passages[:8]]:
        near = [c for c in showing if (c[0] - eye[0]) ** 2 + (c[1] - eye[1]) ** 2 <= 8 * 9]
        assert visible(level, eye, 8, set(doors) - opened) == {
            c for c in near if line_is_clear(eye, c, blocked, hiding - {eye})
        }


def test_a_shut_door_stops_sight_and_an_open_one_does_not():
    level = drawn("+-+-+-+\n|aDb b|\n+-+-+-+")
    assert visible(level, (0, 0), 5, level.passages) == {(0, 0)}
    assert visible(level, (0, 0), 5, ()) == {(0, 0), (1, 0), (2, 0)}


def test_sight_does_not_slip_between_two_walls_that_meet_at_a_corner():
    level = drawn("""
        +-+-+
        |a|b|
        +-+ +
        |b b|
        +-+-+
    """)
    assert visible(level, (0, 0), 5, ()) == {(0, 0)}


@pytest.mark.parametrize("style", STYLES)
def test_no_cell_of_a_shut_secret_room_shows_from_outside(style):
    level = thinwall.generate(3, style)
    secret = {cell for room in level.rooms if room.role == "secret" for cell in room.cells}
    span = range(-2, 3)
    eyes = {(x + dx, y + dy) for x, y in secret for dx in span for dy in span} - secret
    assert secret
    for eye in filter(level.owner, eyes):
        assert not visible(level, eye, 10, SECRET_DOORS) & secret
