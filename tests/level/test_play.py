"""Play is a state and a pure step."""

from itertools import pairwise

import pytest

import thinwall
from tests.support import STYLES, drawn, key
from thinwall.geometry.grid import EAST, WEST
from thinwall.level.rules.play import State, action_towards, step
from thinwall.play.walking.walk import Walk

LEVEL = drawn("+\n|a a a1b|", things=[key("1", 0, 0)], start=(2, 0))


def played(*actions):
    states = [State(LEVEL.start)]
    for action in actions:
        states.append(step(LEVEL, states[-1], action))
    return states


def test_a_step_leaves_the_state_before_it_as_it_was():
    states = played(WEST, WEST, EAST, EAST, EAST)
    assert [state.position[0] for state in states] == [2, 1, 0, 1, 2, 3]
    assert [bool(state.held) for state in states] == [False] * 2 + [True] * 4
    assert [len(state.opened) for state in states] == [0] * 5 + [1]
    assert step(LEVEL, states[0], EAST) is states[0] is step(LEVEL, states[0], "gate")


def test_two_walks_to_one_state_give_equal_states_that_hash_alike():
    assert len({played(WEST)[-1], played(WEST, EAST, WEST)[-1], played(WEST, WEST, EAST)[-1]}) == 2


@pytest.mark.parametrize("style", STYLES)
def test_the_window_walks_by_the_same_step(style):
    level = thinwall.generate(4, style, (30, 25))
    walk, state = Walk(level), State(level.start)
    for here, there in pairwise(level.solution()):
        state = step(level, state, action_towards(level, here, there))
        walk.follow(there)
        assert walk.state == state and state.position == there
