import pytest

import thinwall
from tests.support import STYLES, beside
from thinwall.level.editing.steps import Replay
from thinwall.level.model.layout import Layout


@pytest.mark.parametrize("style", STYLES)
def test_replaying_the_steps_gives_exactly_the_level(style):
    rows, passages = [[0] * 64 for _ in range(56)], []
    for step in thinwall.build_steps(42, style=style, size=(64, 56)):
        assert step.caption
        for x, y, room in step.cells:
            rows[y][x] = room
        for way in step.passages:
            assert 0 != rows[way.a[1]][way.a[0]] != rows[way.b[1]][way.b[0]] != 0
        passages += step.passages
    level = thinwall.generate(42, style=style, size=(64, 56))
    assert (list(map(tuple, rows)), tuple(passages)) == (level.rows(), level.passages)


def test_a_room_that_ends_too_small_gives_its_cells_back():
    steps = (step for seed in range(20) for step in thinwall.build_steps(seed))
    returned = next(step for step in steps if step.caption.startswith("Too small"))
    assert {room for _, _, room in returned.cells} == {0}


@pytest.mark.parametrize("style", STYLES)
def test_going_backwards_passes_through_the_same_states(style):
    replay = Replay(list(thinwall.build_steps(5, style, (40, 40))), 40, 40)

    def state_at(done):
        replay.seek(done)
        return replay.layout(), replay.layout().rows()

    moments = range(len(replay.steps) + 1)
    forwards = [state_at(done) for done in moments]
    assert [state_at(done) for done in reversed(moments)] == forwards[::-1]
    assert forwards[0][0] == Layout(width=40, height=40, rooms=(), passages=())
    level, (last, rows) = replay.steps[-1].level, forwards[-1]
    assert (last.rooms, last.things, last.exit, rows) == (
        level.rooms,
        level.things,
        level.exit,
        level.rows(),
    )


def test_a_step_says_which_cells_look_different_after_it():
    steps = list(thinwall.build_steps(3))
    level = steps[-1].level
    assert set(steps[-1].touched) == {level.start, level.exit}
    hallway = next(step for step in steps if step.caption.startswith("Dug"))
    dug, touched = {(x, y) for x, y, _ in hallway.cells}, set(hallway.touched)
    assert dug < touched < {near for cell in dug for near in beside(cell)} | dug
    assert len(touched - dug) == 2  # the far side of the passage at each end
