"""Changing a finished level."""

import gc
import json
import re
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from types import FunctionType

import numpy as np
import pytest

import thinwall
from tests.support import STYLES, drawn, key
from thinwall import Passage, Thing, ThinwallError
from thinwall.geometry.grid import Box
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.model.passage import DOORS

TWO_ROOMS = """
    +-+-+-+-+-+-+
    |a a a|b b b|
    + + + + + + +
    |a a aDb b b|
    + + + + + + +
    |a a a|b b b|
    +-+-+-+-+-+-+
"""


@pytest.fixture
def draft():
    return thinwall.edit(drawn(TWO_ROOMS))


def rooms(draft):
    """Return the first four rows, with a digit for each cell's room."""
    return ["".join(map(str, row)).rstrip("0") for row in draft.level.rows()[:4]]


def test_the_level_that_was_given_never_changes_and_nor_does_one_that_was_frozen(draft):
    level = drawn(TWO_ROOMS)
    draft = thinwall.edit(level)
    frozen = draft.level
    draft.dig([(0, 3)])
    draft.lay("water", [(1, 0)])
    draft.wall((2, 1), (3, 1))
    assert level == frozen == drawn(TWO_ROOMS) != draft.level
    assert frozen.can_step((2, 1), (3, 1)) and frozen.terrain_at((1, 0)) == "floor"


def test_dug_rock_joins_the_room_asked_for_or_the_one_it_touches_most_or_a_new_one(draft):
    draft.dig([(1, 3), (2, 3), (3, 3), (7, 0), (0, 0)])
    assert rooms(draft) == ["11122203", "111222", "111222", "0111"]
    draft.undo()
    draft.dig([(1, 3), (2, 3), (3, 3)], room=2)
    assert rooms(draft)[3] == "0222"


def test_a_room_cut_in_two_becomes_two_and_the_larger_keeps_its_words(draft):
    draft.dig([(0, 3), (0, 4)])
    draft.describe(1, name="Hall")
    draft.fill([(1, 0), (1, 1), (1, 2)])
    assert rooms(draft) == ["103222", "103222", "103222", "1"]
    assert [room.name for room in draft.level.rooms] == ["Hall", "", ""]
    assert [link.room.id for link in draft.level.links(2)] == [3]
    assert {(problem.rule, problem.cells[0]) for problem in draft.problems()} == {
        (6, (2, 0)),
        (6, (3, 0)),
    }


def test_filling_takes_away_what_was_there(draft):
    draft.place("rat", (3, 1))
    draft.lay("grass", [(3, 1)])
    draft.fill([(3, 1)])
    level = draft.level
    assert (level.passages, level.things, level.terrain_at((3, 1))) == ((), (), "rock")


def test_undoing_the_deletion_of_a_passage_loses_no_other(draft):
    first, second = draft.breach((2, 0), (3, 0)), draft.breach((2, 2), (3, 2))
    before = draft.level.passages
    draft.wall(first.b, first.a)
    assert draft.level.passages == (before[0], second)
    assert draft.undo() and draft.level.passages == before
    assert draft.redo() and not draft.redo() and not draft.can_step(first.a, first.b)


def test_a_change_undoes_as_one_and_an_error_in_it_takes_all_back(draft):
    before = draft.level
    with draft.change():
        draft.dig([(0, 3)])
        with draft.change():
            draft.place("rat", (0, 3))
    assert draft.undo() and draft.level == before and not draft.undo()
    with pytest.raises(KeyError), draft.change():
        draft.dig([(0, 3)])
        raise KeyError
    assert draft.level == before and draft.redo()
    with pytest.raises(ThinwallError, match="inside"), draft.change():
        draft.undo()


def test_a_solid_thing_takes_its_cell_along_and_gives_it_back(draft):
    statue = draft.place("statue", (1, 1))
    assert draft.move(statue, (4, 1)).at == (4, 1)
    assert rooms(draft)[1] == "111202"
    draft.move(statue, (4, 0))
    draft.remove(statue)
    assert draft.level == drawn(TWO_ROOMS)


def test_of_two_things_that_are_alike_the_one_that_is_meant_moves(draft):
    _, second = draft.place("rat", (1, 1), hp=1), draft.place("rat", (1, 1), hp=2)
    draft.move(second, (0, 1))
    draft.move(second, (0, 2))
    assert [(it.at, it.fields["hp"]) for it in draft.level.things] == [((1, 1), 1), ((0, 2), 2)]


def test_a_users_fields_are_saved_and_survive_edits(draft):
    draft.place("rat", (1, 1), hp=np.int8(3), loot=["gem"], notes="竜")
    file = json.loads(thinwall.dumps(draft.level)) | {"campaign": 2}
    assert file["things"] == [
        {"kind": "rat", "at": [1, 1], "hp": 3, "loot": ["gem"], "notes": "竜"}
    ]
    file["rooms"][0]["notes"] = file["passages"][0]["notes"] = "Mine."
    again = thinwall.edit(thinwall.loads(json.dumps(file)))
    again.fill([(0, 1)])
    again.set_passage(Passage((2, 1), (3, 1), "arch"))
    level = again.level
    assert level.rooms[0].fields == level.passages[0].fields == {"notes": "Mine."}
    assert level.fields == {"campaign": 2}


BAD = {
    "off a map of 8x8": lambda draft: draft.dig([(0, 3), (8, 0)]),
    "would not be joined to room 1": lambda draft: draft.dig([(0, 3), (7, 7)], room=1),
    "no room 9": lambda draft: draft.dig([(0, 3)], room=9),
    "statue at .* is in the way": lambda draft: draft.dig([(4, 1)]),
    "stairs are at": lambda draft: draft.fill([(1, 0), (0, 0)]),
    "because of the door": lambda draft: draft.lay("water", [(1, 0), (2, 1)]),
    "because of the stairs": lambda draft: draft.place("column", (0, 0)),
    "would block room 2": lambda draft: draft.place("column", (4, 2)),
    "in one room": lambda draft: draft.breach((0, 0), (1, 0)),
    "is no wall": lambda draft: draft.breach((2, 1), (3, 1)),
    r"\(0, 3\) is not one": lambda draft: draft.breach((0, 2), (0, 3)),
    "not side by side": lambda draft: draft.breach((0, 0), (3, 0)),
    "no passage between": lambda draft: draft.wall((2, 0), (3, 0)),
    "needs floor": lambda draft: draft.place("rat", (7, 7)),
    "needs the name of its lock": lambda draft: draft.place("key", (1, 1)),
    "Only a key, a lever": lambda draft: draft.place("rat", (1, 1), opens="gold"),
    "a level file cannot": lambda draft: draft.place("rat", (1, 1), home=object()),
    "cannot be named 'at'": lambda draft: draft.place("rat", (1, 1), at=3),
    "no rat at": lambda draft: draft.remove(Thing("rat", (1, 1))),
    "because of the door there": lambda draft: draft.move(Thing("statue", (4, 1)), (3, 1)),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_edit_is_one_clear_error_and_changes_nothing(draft, message):
    draft.place("statue", (4, 0))
    draft.place("statue", (4, 1))
    before = draft.level
    with pytest.raises(ThinwallError, match=message):
        BAD[message](draft)
    assert draft.level == before
    assert draft.undo() and len(draft.level.things) == 1


def test_problems_say_which_key_is_behind_its_own_lock(draft):
    draft.set_passage(Passage((2, 1), (3, 1), "door", "gold"))
    assert [problem.rule for problem in draft.problems()] == [11]
    gold = draft.place("key", (4, 1), opens="Gold")
    (problem,) = draft.problems()
    assert problem.rule == 10 and gold.at in problem.cells
    draft.move(gold, (1, 1))
    assert draft.problems() == [] and draft.level.lock_order() == ["gold"]
    thinwall.save(draft.level, Path("a.json"))
    assert thinwall.load("a.json").things == (key("gold", 1, 1),)


def random_edit(draft, rng, level):
    x, y = cell = rng.choice(rng.choice(level.rooms).cells)
    blob = [(x + rng.randint(-2, 2), y + rng.randint(-2, 2)) for _ in range(rng.randint(1, 9))]
    line = [(x, y + dy) for dy in range(-4, 5) if 0 <= y + dy < level.height]
    wall, thing = rng.choice(level.walls()), rng.choice(level.things or [None])
    way = rng.choice(level.passages or [Passage(wall.a, wall.b, "arch")])
    rng.choice(
        [
            lambda: draft.dig(blob),
            lambda: draft.dig(line, level.room_at(cell)),
            lambda: draft.fill(blob),
            lambda: draft.fill(line),
            lambda: draft.lay(rng.choice(["water", "grass", "bridge"]), rng.choice([blob, line])),
            lambda: draft.breach(*wall),
            lambda: draft.wall(*way.ends),
            lambda: draft.set_passage(replace(way, kind="door", one_way=rng.random() < 0.3)),
            lambda: draft.set_passage(Passage(cell, wall.a, "gate")),
            lambda: draft.place(rng.choice(["rat", "column", "table"]), rng.choice(blob)),
            lambda: draft.move(thing, rng.choice(blob)),
            lambda: draft.remove(thing),
        ]
    )()


def indexes(editable):
    ways = {
        room: sorted((editable.passages[it.id].top_down, it[1:]) for it in found)
        for room in editable.rooms
        if (found := editable.graph.ways_from(room))
    }
    regions = editable.floor, editable.hallways, editable.open_terrain
    scenery = [set(part) if isinstance(part, set) else part for part in editable.scenery]
    named = set(editable.openers), set(editable.ordinary)
    return ways, regions, editable.floor_cells, editable.flat.owners, scenery, named


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_it_answers_as_a_level_rebuilt_from_scratch_and_undoes_them_all(
    style, seed
):
    rng, draft = Random(seed), thinwall.edit(thinwall.generate(seed, style, (20, 16)))
    levels = [draft.level]
    for _ in range(100):
        try:
            random_edit(draft, rng, levels[-1])
            levels.append(draft.level)
        except ThinwallError:
            assert draft.level == levels[-1]
        if len(levels) > 1 and rng.random() < 0.15:
            assert draft.undo() and levels.pop() and draft.level == levels[-1]
        rebuilt = replace(draft.level)  # which keeps the fields, and nothing worked out from them
        assert indexes(draft._editable) == indexes(EditableMap.copy_of(rebuilt))
        assert not {problem.rule for problem in draft.problems()} & {1, 2, 9}
        assert all(room.ground.in_one_piece for room in rebuilt.rooms)
        assert {room.host for room in rebuilt.rooms} <= {None, *rebuilt.rooms_by_id}
        eye = rng.choice(rng.choice(rebuilt.rooms).cells)
        assert draft.distances(eye) == rebuilt.distances(eye)
        assert draft.visible(eye, 6, DOORS) == rebuilt.visible(eye, 6, DOORS)
    assert len(levels) > 30
    for level in levels[-2::-1]:
        assert draft.undo() and draft.level == level
    while draft.redo():
        levels.pop(0)
        assert not levels or draft.level == levels[0]


def size_of(root):
    """Count the bytes of all the data that an object holds."""
    found, ahead = {}, [root]
    while ahead:
        if id(it := ahead.pop()) not in found and not isinstance(it, type | FunctionType):
            found[id(it)] = it
            ahead += gc.get_referents(it)
    return sum(map(sys.getsizeof, found.values()))


def test_a_draft_with_no_undo_does_not_grow():
    draft = thinwall.edit(level := thinwall.generate(1, size=(30, 24)), undo=False)
    rock = next(
        it for it in level.box.cells() if not any(map(level.seat, Box.at(it).grown(1).cells()))
    )
    rat = draft.place("rat", level.start)

    def held_after(rounds):
        nonlocal rat
        for _ in range(rounds):
            draft.dig([rock])
            gate = Passage(level.start, rock, "gate")
            draft.set_passage(gate)
            draft.flow(level.start)
            draft.fill([rock])
            rat = draft.move(draft.move(rat, level.exit), level.start)
        return size_of(draft)

    before = held_after(20)
    assert held_after(400) < before + 1000
    assert not draft.undo()
    with pytest.raises(ThinwallError), draft.change():
        draft.remove(rat)
        draft.fill([level.start])
    assert rat in draft.things_at(level.start)


def test_a_draft_that_cannot_be_played_is_saved_and_opened_again():
    draft = thinwall.edit(thinwall.generate(1))
    draft.remove(next(thing for thing in draft.level.things if thing.kind == "key"))
    thinwall.save(draft, "a.json")
    again = thinwall.edit("a.json")
    assert again.level == draft.level and again.problems() == draft.problems() != []
    assert thinwall.dumps(again) == Path("a.json").read_text("utf-8")
    with pytest.raises(ThinwallError, match="needs one key"):
        thinwall.load("a.json")


def test_a_file_whose_map_does_not_hold_together_is_no_draft():
    text = thinwall.dumps(thinwall.generate(1))
    Path("a.json").write_text(re.sub(r'"start": .*', '"start": [0, 0],', text, count=1), "utf-8")
    with pytest.raises(ThinwallError, match="in rock"):
        thinwall.edit("a.json")
