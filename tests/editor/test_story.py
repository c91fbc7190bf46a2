import pytest

import thinwall
from tests.story.test_telling import lines_of
from thinwall.editor.writing import texts_of, write


@pytest.fixture
def told(hand):
    return hand(thinwall.generate(1, "halls"))


def test_a_changed_line_is_the_users_keeps_its_sign_and_undoes_with_the_name(told):
    before = told.level
    id, old = lines_of(before, "Danger")[0]
    text = texts_of(told.document, before.room(id))["Story"]
    assert old.text in text
    new = text.replace(str(old), "Danger 5: A dragon, asleep.") + "\n\nIt is cold here."
    write(told.document, before.room(id), {"Name": "Den", "Story": new})
    mine = [line for line in told.level.story.rooms[id] if line.users]
    assert [(it.text, it.at, it.caption) for it in mine] == [
        ("A dragon, asleep.", old.at, "A dragon"),
        ("It is cold here.", None, ""),
    ]
    assert told.level.room(id).name == "Den"
    told.document.undo()
    assert told.level == before and told.level.story == before.story


def test_a_line_that_is_deleted_goes_from_every_depth(told):
    id, _ = lines_of(told.level, "Boss")[0]
    write(told.document, told.level.room(id), {"Story": ""})
    assert id not in told.level.kept_story.story.on_depth(first=True, last=False).rooms


def test_a_room_is_retold_by_itself_and_a_users_lines_stay(told):
    id, _ = lines_of(told.level, "Danger")[0]
    write(told.document, told.level.room(id), {"Story": "Smell: Wet dog."})
    before = told.level.story
    told.take("Select").drag(told.document.draft.free_cells(id)[0])
    told.session.retell()
    after = told.level.story
    assert after.rooms[id][0].sign and str(after.rooms[id][-1]) == "Smell: Wet dog."
    assert {**after.rooms, id: ()} == {**before.rooms, id: ()} and after.lines == before.lines


def test_a_level_with_no_story_gets_one(hand):
    bare = hand(thinwall.generate(1, "halls").with_story(None))
    bare.session.retell()
    assert "Hook: " in texts_of(bare.document, None)["Story"]
