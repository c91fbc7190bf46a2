"""Flows, diagonal steps and sight between two cells agree with the plain rules."""

from contextlib import suppress
from random import Random

import pytest

import thinwall
from tests.level.test_draft import random_edit
from tests.support import STYLES, drawn
from thinwall import ThinwallError


def counted_plainly(level, goals, shut, blocked, diagonal, towards):
    """Count steps one cell at a time, by `neighbours`."""
    floor = [cell for room in level.rooms for cell in room.cells]
    steps = [(a, b) for a in floor for b in level.neighbours(a, shut, diagonal)]
    onward = {cell: [] for cell in floor}
    for a, b in steps:
        if b not in blocked or b in goals:
            onward[b if towards else a].append(a if towards else b)
    found = dict.fromkeys(goals, 0)
    for cell in (queue := list(found)):
        for other in onward[cell]:
            if other not in found:
                found[other] = found[cell] + 1
                queue.append(other)
    return found


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("limit", [None, 9])
def test_flows_and_distances_count_the_steps_that_neighbours_gives(style, diagonal, limit):
    level = thinwall.generate(2, recipe={"base": style, "drops": 1}, size=(40, 32))
    rng, floor = Random(style), [cell for room in level.rooms for cell in room.cells]
    goals, blocked = rng.sample(floor, 2), rng.sample(floor, 30)
    shut = rng.sample(level.passages, 2)
    given = {"shut": shut, "blocked": blocked, "limit": limit, "diagonal": diagonal}
    away, to = (
        {
            cell: steps
            for cell, steps in counted_plainly(level, goals, shut, blocked, diagonal, way).items()
            if steps <= (limit or steps)
        }
        for way in (False, True)
    )
    distances = level.distances(*goals, **given)
    assert distances == away and list(distances.values()) == sorted(away.values())
    flow = level.flow(*goals, **given)
    for cell in level.box.grown(1).cells():
        assert flow.steps(cell) == to.get(cell)
        if to.get(cell):
            assert flow.next(cell) in level.neighbours(cell, shut, diagonal)
            assert to[flow.next(cell)] == to[cell] - 1
            assert flow.next(cell) not in {*blocked} - {*goals}
        else:
            assert flow.next(cell) is None
    far = max(away, key=away.get)
    walks = (level.shortest_walk(it, far, shut, blocked, diagonal=diagonal) for it in goals)
    assert min(map(len, filter(None, walks))) == away[far] + 1


def test_a_diagonal_step_cuts_no_corner():
    level = drawn("+\n|a a|b|\n+ + + +\n|a a'b|")
    assert level.neighbours((1, 0), diagonal=True) == [(0, 0), (0, 1), (1, 1)]
    assert level.flow((2, 0), diagonal=True).steps((0, 0)) == 3


def test_a_flow_on_a_large_map_spreads_as_far_as_it_is_asked():
    level = thinwall.generate(1, recipe={"drops": 0}, size=(300, 240))
    flow, cell = level.flow(level.start), level.exit
    steps = level.distances(level.start, shut=[])
    assert flow.steps((0, 0)) is None and flow.next(cell) and steps[cell] > 255
    for left in range(flow.steps(cell), 0, -1):
        assert flow.steps(cell) == left <= steps[cell]
        cell = flow.next(cell)
    assert cell == level.start


def test_a_draft_answers_as_its_level_does_and_an_earlier_flow_stays_as_it_was():
    rng, draft = Random(1), thinwall.edit(level := thinwall.generate(1, "islands", (24, 20)))
    first = draft.flow(level.start)
    for _ in range(80):
        with suppress(ThinwallError):
            random_edit(draft, rng, draft.level)
        assert draft.distances(level.start) == draft.level.distances(level.start)
    assert first.steps(level.exit) == level.flow(level.start).steps(level.exit)


def test_a_flow_to_nowhere_has_no_way():
    level = thinwall.generate(1)
    assert level.flow((-5, 0)).next(level.start) is None is level.flow().steps(level.start)


@pytest.mark.parametrize("style", STYLES)
def test_can_see_agrees_with_visible(style):
    level = thinwall.generate(3, style, (30, 24))
    shut = [way for way in level.passages if way.kind == "door"]
    for eye in Random(1).sample(list(level.box.cells()), 12):
        seen = {cell for cell in level.box.grown(1).cells() if level.can_see(eye, cell, shut)}
        assert seen == level.visible(eye, 99, shut)
