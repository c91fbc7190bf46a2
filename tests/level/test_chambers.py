"""Pushing, and rule 16."""

from dataclasses import replace
from textwrap import dedent

import pytest

import thinwall
from tests.support import drawn, level_of
from thinwall import Passage, Thing
from thinwall.art.scene import Scene
from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST
from thinwall.level.rules import play
from thinwall.level.rules.play import State

WAYS = dict(zip("nesw", (NORTH, EAST, SOUTH, WEST), strict=True))
KINDS = {"B": "block", "/": "rising mirror", "\\": "falling mirror", "L": "sun lamp"}
GOALS = {"o": "plate", "E": "sun eye"}


def chamber(drawing):
    """Make a level of a drawn chamber. The player begins at @, with a portcullis to the left."""
    rows = dedent(drawing).strip("\n").splitlines()
    marks = {(x, y): it for y, row in enumerate(rows) for x, it in enumerate(row, 1) if it != "#"}
    (start,) = (cell for cell, mark in marks.items() if mark == "@")
    exit = start[0] - 1, start[1]
    things = [Thing(KINDS[it], cell) for cell, it in marks.items() if it in KINDS]
    things += [Thing(GOALS[it], cell, "amber") for cell, it in marks.items() if it in GOALS]
    cells = {cell: "a" for cell, mark in marks.items() if mark not in "LE~"} | {exit: "b"}
    draft = thinwall.edit(
        level_of(cells, [Passage(start, exit, "arch", "amber")], things, start, exit)
    )
    draft.lay("water", [cell for cell, mark in marks.items() if mark == "~"])
    return draft.level


def played(level, ways, state=None):
    state = state or State(level.start)
    for way in ways:
        state = play.step(level, state, WAYS[way])
    return state


def pieces(level, state):
    scene = Scene(level)
    scene.play = state
    return [(it.cells[0], it.used) for it in scene.marks() if it.kind.pushed]


def test_a_block_moves_a_cell_unless_a_wall_or_another_block_is_behind_it():
    level = chamber("@B.B.\n...o.")
    assert pieces(level, played(level, "e")) == [((3, 0), False), ((4, 0), False)]
    assert played(level, "ee") == played(level, "e")
    assert played(level, "sen").position == (2, 1)


def test_the_lock_opens_when_every_plate_bears_a_block_and_stays_open():
    level = chamber("@Bo.\n.Bo.\n....")
    assert not played(level, "e").held and played(level, "w").position == level.start
    assert played(level, "ewse").held == played(level, "ewsee").held == {"amber"}
    put_back = play.put_back(played(level, "ewse"), level.chambers[1])
    assert not put_back.moved and played(level, "w", put_back).position == level.exit


def test_a_block_never_passes_a_doorway():
    level = chamber("@B.o\n....")
    state = played(level, "seenww", State(level.start, held=frozenset({"amber"})))
    assert state.position == (2, 0) and pieces(level, state) == [(level.start, False)]


def test_a_block_fills_water_and_can_then_be_crossed():
    level = chamber("@B~.o\n.B#..\n.....")
    assert played(level, "sseennw").position != (3, 0)
    assert pieces(level, played(level, "e"))[0] == ((3, 0), True)
    assert played(level, "eee").position == (4, 0)
    state = State(level.start)
    for cell in level.solution()[1:]:
        state = play.step(level, state, play.action_towards(level, state.position, cell))
    assert state.position == level.exit and thinwall.verify(level) == []


@pytest.mark.parametrize("mirror, solved", [("\\", True), ("/", False)])
def test_a_mirror_turns_a_beam_by_its_slant(mirror, solved):
    level = chamber(f"@....\n..{mirror}..\nL....\n#....\n##E##")
    assert bool(played(level, "ees").held) is solved
    assert (thinwall.verify(level) == []) is solved


def test_a_block_stops_a_beam():
    level = chamber("@....\n.....\nL.B.E\n#...#")
    assert not played(level, "ee").held and played(level, "eess").held


@pytest.mark.parametrize(
    "drawing, words",
    [
        ("@.B\n.o.", "cannot be solved"),
        ("@Bo\n.o.", "cannot be solved"),
        ("@" + "B." * 13 + "\n" + "." * 26 + "o", "over the limit"),
    ],
)
def test_a_chamber_that_breaks_rule_16_is_a_problem_with_its_cells(drawing, words):
    (problem,) = thinwall.edit(level := chamber(drawing)).problems()
    assert problem.rule == 16 and words in problem.message
    assert set(problem.cells) == {thing.at for thing in level.things}


def test_a_chamber_stands_for_a_key_so_a_lock_cannot_have_both():
    level = chamber("@Bo\n...")
    both = replace(level, things=(*level.things, Thing("key", (1, 1), "amber")))
    assert level.lock_order() == ["amber"] and "has 2" in thinwall.verify(both)[0]


def test_blocks_and_plates_of_a_users_own_stay_markers():
    draft = thinwall.edit(level := thinwall.generate(1, size=(30, 25)))
    for kind, cell in zip(("block", "plate"), draft.free_cells(1), strict=False):
        draft.place(kind, cell)
    marked = thinwall.loads(thinwall.dumps(draft.level))
    assert not marked.chambers and marked.solution() == level.solution()
    assert Scene(marked, "mapped").marks() == Scene(level, "mapped").marks()
    assert [mark.label for mark in Scene(marked).marks() if mark.kind.private] == ["block", "plate"]


def test_a_chamber_whose_solution_blocks_its_door_is_told_from_one_with_no_solution():
    level = drawn(
        """
        +-+-+-+-+
        |a|b b b|
        + + + + +
        |a'b b b|
        +P+ + + +
        |c|b b b|
        """,
        things=[Thing("block", (2, 1)), Thing("plate", (1, 1), "p")],
        exit=(0, 2),
    )
    (problem,) = thinwall.verify(level)[:1]
    assert "has, once it is solved, a piece in the way of a doorway" in problem
