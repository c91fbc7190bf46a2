"""A story is kept in its level, and stays true of it (rule 18)."""

import json
import pickle

import pytest

import thinwall
from tests.story.test_telling import lines_of
from thinwall import Line, Story, ThinwallError, dumps, generate, loads
from thinwall.geometry.grid import Box
from thinwall.level.editing.salvaging import resized


@pytest.fixture
def level():
    return generate(1, "halls")


def test_a_story_survives_a_file_a_pickle_and_an_edit(level):
    draft = thinwall.edit(level)
    draft.place("crate", draft.free_cells(level.room(1))[0])
    for other in loads(dumps(level)), pickle.loads(pickle.dumps(level)), draft.level:
        assert other.story == level.story and not other.fields
    assert dumps(loads(dumps(level))) == dumps(level)


def test_a_line_that_an_edit_makes_false_is_dropped_and_comes_back_with_undo(level):
    draft, (_, clue) = thinwall.edit(level), lines_of(level, "Clue")[0]
    key = next(thing for thing in level.things if thing.kind == "key")
    with draft.change():
        draft.wall(*clue.door)
        draft.move(key, draft.free_cells(level.room(1))[0])
    lines = [*draft.level.story.lines, *(line for _, line in lines_of(draft.level))]
    assert not [it for it in lines if it.door == clue.door or f"{key.opens} key" in it.text]
    draft.undo()
    assert draft.level.story == level.story


def test_a_room_is_spoken_of_by_the_name_that_it_has_now(level):
    draft = thinwall.edit(level)
    for room in level.rooms:
        draft.describe(room, name="Ann's")
    assert all("(Ann's)" in line.text for _, line in lines_of(draft.level, "Clue"))


def test_a_sign_stays_on_free_floor_of_its_room(level):
    id, trap = lines_of(level, "Trap")[0]
    draft = thinwall.edit(level)
    draft.place("treasure", trap.at)
    moved = lines_of(draft.level, "Trap")[0][1].at
    assert moved != trap.at and level.owner(moved) == id
    wider = resized(level, Box(-3, -2, level.width, level.height))
    assert lines_of(wider, "Trap")[0][1].at == (trap.at[0] + 3, trap.at[1] + 2)
    assert len(lines_of(wider)) == len(lines_of(level))


def test_a_line_that_was_changed_in_the_file_is_the_users_and_is_never_dropped(level):
    id, clue = lines_of(level, "Clue")[0]
    file = json.loads(dumps(level))
    for line in file["thinwall"]["story"]["rooms"][str(id)]:
        line["text"] = f"My own {line['label']}."
    draft = thinwall.edit(loads(json.dumps(file)))
    draft.wall(*clue.door)
    for other in draft.level, thinwall.tell(draft.level), thinwall.tell(draft.level, id):
        assert "My own Clue." in [line.text for line in other.story.rooms[id]]
    draft.fill(set(level.room(id).cells) - {level.start})
    assert "My own Clue." in repr(draft.level.story)


@pytest.mark.parametrize("own", ["mine", {"story": "mine"}, [1]])
def test_a_users_own_field_of_our_name_keeps_its_meaning(level, own):
    old = loads(json.dumps(json.loads(dumps(level.with_story(None))) | {"thinwall": own}))
    text = dumps(thinwall.tell(old))
    assert json.loads(text)["thinwall"] == own
    assert loads(text).story == level.story and loads(text).fields == old.fields


def test_a_slip_in_a_stored_story_is_named(level):
    with pytest.raises(ThinwallError, match=r"thinwall\.story.*txt"):
        loads(dumps(level).replace('"text"', '"txt"', 1))


def test_a_users_line_with_no_label_takes_the_place_of_none_of_ours():
    level = thinwall.generate(1)
    told = level.kept_story.story
    own = Line("", "It rains all night.", users=True)
    again = thinwall.tell(
        level.with_story(Story(told.seed, (*told.lines, own), told.rooms)), seed=1
    )
    assert own in again.story.lines
    assert {"Built", "Hook", "Wandering"} <= {line.label for line in again.story.lines}
