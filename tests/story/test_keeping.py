"""A story is kept in its level, and stays true of it (rule 18)."""

import json
import pickle
import re
from contextlib import suppress
from random import Random

import pytest

import thinwall
from tests.level.test_draft import random_edit
from tests.story.test_telling import lines_of, whole_text
from tests.support import FIXTURES, STYLES
from thinwall import Line, Story, ThinwallError, dumps, generate, loads
from thinwall.editor.story_text import with_story_text
from thinwall.formats.paper.key import Key
from thinwall.generation.depths import depths_from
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


def test_a_line_about_a_marker_does_not_outlive_it(level):
    draft = thinwall.edit(level)
    ogre = draft.place("ogre", draft.free_cells(level.room_at(level.exit))[0])
    draft = thinwall.edit(thinwall.loads(dumps(thinwall.tell(draft.level, seed=1))))
    assert lines_of(draft.level, "Boss")[0][1].text.startswith("The ogre here has")
    draft.remove(ogre)
    assert "ogre" not in whole_text(draft.level).lower().replace("ogres", "")


def test_only_the_sentence_about_a_lock_goes_with_the_lock():
    levels = (generate(seed, "halls") for seed in range(20))
    level = next(it for it in levels if "They watch the" in whole_text(it))
    id, line = next(it for it in lines_of(level) if "They watch the" in it[1].text)
    draft = thinwall.edit(loads(dumps(level)))
    for way in level.passages:
        if way.lock:
            draft.set_passage(thinwall.Passage(way.a, way.b, way.kind))
    assert draft.level.story.rooms[id][0].text == line.text.partition(" They watch")[0]


@pytest.mark.parametrize("source", ["new", "release 3"])
def test_a_rewritten_boss_is_gone_from_every_line_and_is_printed_on_any_depth(level, source):
    level = level if source == "new" else thinwall.load(FIXTURES / "release-3.0/level.json")
    id, master = lines_of(level, "Boss")[0][0], level.story.cast["master"]
    tweaked = with_story_text(level, id, str(lines_of(level, "Boss")[0][1]) + " She limps.")
    assert f"Their master is {master}" in whole_text(tweaked)
    file = json.loads(dumps(level))
    lines = file["thinwall"]["story"]["rooms"][str(id)]
    next(it for it in lines if it.get("only") == "last")["text"] = "Grendel, who bites."
    for own in with_story_text(level, id, "Boss: Grendel, who bites."), loads(json.dumps(file)):
        assert master not in whole_text(own) and " hold it." in whole_text(own)
        (path,) = thinwall.export(own, "a.md", depths=2, force=True)
        first = path.read_text("utf-8").split("# Depth 2")[0]
        assert first.count("**Boss:**") == 1 and "Grendel, who bites." in first


def assert_true_of_the_map(level):
    """Read each line as a game master would, and look at the map."""
    text = whole_text(level)
    assert "[[" not in text
    for id, name in re.findall(r"(\d+) \(([^)]+)\)", text):
        assert level.room(int(id)).name == name
    keys = {(it.opens, level.owner(it.at)) for it in level.things if it.kind == "key"}
    assert {(lock, int(id)) for lock, id in re.findall(r"(\w+) key is in (\d+)", text)} <= keys
    exits = {entry.heading.split(".")[0]: entry.facts for entry in Key(level).entries()}
    for side, id in re.findall(r"the ([a-z-]+) side of (\d+)", text):
        assert any(lead == f"{side.capitalize()}:" and "secret" in it for lead, it in exits[id])
    for ids in re.findall(r" have (\d[\d, ]*)", text):
        assert {*map(int, re.findall(r"\d+", ids))} <= level.rooms_by_id.keys()
    in_rooms = " ".join(line.text for _, line in lines_of(level))
    for role in "master", "rival":
        assert (level.story.cast[role] in text) == (level.story.cast[role] in in_rooms)
    for id, line in lines_of(level):
        ways = [it for it in level.passages if id in map(level.owner, it.ends)]
        for lock in re.findall(r"They watch the (.+) lock", line.text):
            assert lock in [it.lock for it in ways]
        if line.label == "Key":
            assert (line.text.split()[1], id) in keys
        if "go round by" in line.text:
            assert sum(it.is_free for it in ways) > 1
        assert not line.at or level.owner(line.at) == id
    for room in level.rooms:
        things = [it.kind for it in level.things if level.seat(it.at) == room.id]
        for kind in "lever", "barrel", "statue", "stalagmite", "boulder":
            assert kind in things or room.vault or f" {kind}" not in room.description.lower()


@pytest.mark.parametrize("seed", range(12))
def test_every_line_holds_after_random_edits_and_no_untouched_room_changes(seed):
    rng = Random(seed)
    first = generate(seed, STYLES[seed % len(STYLES)], (40, 32))
    draft = thinwall.edit(loads(dumps(first)))
    for _ in range(25):
        before = draft.level
        with suppress(ThinwallError, IndexError):  # there may be no passage left
            if rng.random() < 0.3:
                draft.wall(*rng.choice(before.passages).ends)
            elif rng.random() < 0.1:
                draft.fill(rng.choice(before.rooms).cells)
            else:
                random_edit(draft, rng, before)
        assert_true_of_the_map(draft.level)
    assert draft.level.title == first.title
    while draft.undo():
        pass
    assert draft.level == first and draft.level.story == first.story


def test_the_depths_below_a_story_from_release_3_have_its_cast():
    old = thinwall.load(FIXTURES / "release-3.0/level.json")
    boss = lines_of(depths_from(old, 2)[1], "Boss")[0][1].text
    assert old.story.cast["master"] in boss and old.story.cast["holders"] in boss
