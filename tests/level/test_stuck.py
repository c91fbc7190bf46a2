"""Rule 10, against levels broken on purpose and against a search of every state."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from tests.support import beside, drawn, key, level_of
from thinwall import Passage, verify
from thinwall.level.proof import stuck
from thinwall.level.proof.playable import unplayable


def row(cells):
    return f"+\n|{cells}|\n+"


@pytest.mark.parametrize(
    "level, problem",
    [
        pytest.param(
            drawn(row("a1b b"), things=[key("1", 1, 0)]),
            "from the start, the exit cannot be reached. The first room cut off is 2.",
            id="a key behind its own door",
        ),
        pytest.param(
            drawn(row("a1b b2c c"), start=(1, 0), things=[key("1", 3, 0), key("2", 0, 0)]),
            "from the start, the exit cannot be reached. The first room cut off is 1.",
            id="two locks that wait for each other",
        ),
        pytest.param(
            drawn("+\n|a a>b|\n+-+1+ +\n|#|b b|", start=(1, 0), things=[key("1", 0, 0)]),
            "after the drop from (1, 0) to (2, 0), room 1 cannot be reached.",
            id="a drop that strands a key",
        ),
        pytest.param(
            drawn(row("a>b")),
            "after the drop from (0, 0) to (1, 0), room 1 cannot be reached.",
            id="a drop with no way back",
        ),
        pytest.param(
            drawn(row("sSa1b"), secrets="s", things=[key("1", 0, 0)]),
            "from the start, the exit cannot be reached with secret doors shut. "
            "The first room cut off is 2.",
            id="the only key in a secret room",
        ),
    ],
)
def test_a_level_where_someone_can_get_stuck_is_caught(level, problem):
    assert list(map(str, unplayable(level))) == [f"Rule 10: {problem}"]


def test_a_key_that_cannot_be_missed_on_the_way_to_a_drop_strands_nobody():
    level = drawn("+\n|a a>b|\n+1+-+ +\n|b b b|", things=[key("1", 1, 0)])
    assert unplayable(level) == []


def test_a_secret_door_may_be_a_shortcut_between_ordinary_rooms():
    assert verify(drawn("+\n|aSb|\n+'+'+\n|c c|")) == []


def test_a_level_too_tangled_to_prove_is_refused(monkeypatch):
    monkeypatch.setattr(stuck, "MOST_STATES", 1)
    level = drawn("+\n|a a>b|\n+1+-+ +\n|b b b|", things=[key("1", 1, 0)])
    assert "too many locks and drops" in unplayable(level)[0].message


def tangle(rng):
    """Six rooms of 2x2 cells, with passages, locks and keys thrown at them."""
    cells = {(x, y): "abcdef"[x // 2 + y // 2 * 3] for x, y in product(range(6), range(4))}
    borders = [(a, b) for a in cells for b in beside(a) if cells.get(b, cells[a]) != cells[a]]
    edges = {frozenset(edge): edge for edge in rng.sample(borders, rng.randint(9, 14))}
    passages = [
        Passage(
            *edge,
            rng.choice(["door"] * 9 + ["secret"]),
            rng.choice([None] * 6 + ["1", "2", "3"]),
            rng.random() < 0.25,
        )
        for edge in edges.values()
    ]
    locks = sorted({way.lock for way in passages} - {None})
    keys = [key(lock, *rng.choice(list(cells))) for lock in locks]
    return level_of(cells, passages, keys, *rng.sample(list(cells), 2))


def states_after(level, state, secrets):
    """By the rules as the manual words them. It shares no code with the package."""
    (cell, held), ways = state, {frozenset(way.ends): way for way in level.passages}
    for near in beside(cell):
        way = ways.get(frozenset((cell, near)))
        if level.owner(near) == level.owner(cell) or (
            way
            and (way.lock is None or way.lock in held)
            and (not way.one_way or way.a == cell)
            and (secrets or way.kind != "secret")
        ):
            yield near, held | {thing.opens for thing in level.things if thing.at == near}


def anyone_can_get_stuck(level):
    floor = {cell for room in level.rooms for cell in room.cells}
    first = level.start, frozenset(thing.opens for thing in level.things if thing.at == level.start)
    for secrets, wanted in ((True, floor), (False, {level.exit})):
        onward, states = {}, [first]
        for state in states:
            if state not in onward:
                onward[state] = list(states_after(level, state, secrets))
                states += onward[state]
        for state in onward:
            reached, stack = {state}, [state]
            while stack:
                new = set(onward[stack.pop()]) - reached
                reached |= new
                stack += new
            if not wanted <= {cell for cell, _ in reached}:
                return True
    return False


@pytest.mark.slow
def test_the_proof_agrees_with_a_search_of_every_state():
    rng, verdicts = Random(1), Counter()
    for _ in range(1500):
        level = tangle(rng)
        problems = list(stuck.ways_to_get_stuck(level))
        assert bool(problems) == anyone_can_get_stuck(level), level.passages
        verdicts[problems[0].message.split()[0] if problems else "sound"] += 1
    assert min(verdicts[verdict] for verdict in ("sound", "From", "After")) > 100


def test_the_solution_of_any_sound_level_can_be_played_with_no_secret():
    rng = Random(2)
    levels = [level for level in (tangle(rng) for _ in range(600)) if not unplayable(level)]
    assert len(levels) > 50
    for level in levels:
        walk = level.solution()
        held = frozenset(thing.opens for thing in level.things_at(level.start))
        for a, b in pairwise(walk):
            held = dict(states_after(level, (a, held), secrets=False))[b]
        assert (walk[0], walk[-1]) == (level.start, level.exit)


def test_the_solution_fetches_only_the_keys_it_needs():
    level = drawn(
        row("c2a a a a1b"), start=(3, 0), things=[key("2", 1, 0), key("1", 2, 0, "lever")]
    )
    assert [x for x, _ in level.solution()] == [3, 2, 3, 4, 5]
    assert replace(level, things=()).solution() is None


def test_the_solution_takes_a_lever_that_shortens_it():
    drawing = """
        +-+-+-+-+-+-+
        |a a a a a a|
        + +-+-+-+-+'+
        |a1b b b b b|
        +-+-+-+-+-+-+
    """
    level = drawn(drawing, start=(1, 0), exit=(1, 1), things=[key("1", 2, 0, "lever")])
    assert level.solution() == [(1, 0), (2, 0), (1, 0), (0, 0), (0, 1), (1, 1)]
