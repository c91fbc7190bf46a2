"""Nothing is lost: not unsaved work, not another program's changes, not a user's fields."""

import json
import time
from pathlib import Path

import pytest

import thinwall
from tests.formats.test_one_page_dungeon import DUNGEON
from tests.support import FIXTURES
from thinwall.editor import work_files
from thinwall.editor.document import ChangedMeanwhile
from thinwall.editor.keeper import Keeper
from thinwall.editor.opening import open_file, open_work
from thinwall.editor.writing import write


@pytest.fixture
def path():
    file = json.loads(thinwall.dumps(thinwall.generate(1, "halls", (30, 25))))
    for part in file, file["rooms"][0], file["passages"][0], file["things"][0]:
        part["Mine"] = {"a": [1, 2.50]}
    Path("a.json").write_text(json.dumps(file))
    return Path("a.json")


def spoil(document):
    with document.stroke() as draft:
        level = document.level
        for passage in level.passages:
            if level.owner(level.exit) in map(level.owner, passage.ends):
                draft.wall(*passage.ends)


def until_kept(keeper):
    deadline = time.monotonic() + 60
    while keeper.busy:
        keeper.update()
        time.sleep(0.005)
        assert time.monotonic() < deadline


def test_unplayable_work_is_kept_as_it_goes_and_comes_back_with_its_file(path):
    document, kept_at, _ = open_file(path)
    original, keeper = document.level, Keeper(document, kept_at)
    spoil(document)
    until_kept(keeper)
    assert not keeper.verdict.playable
    (work,) = work_files.unsaved_work()
    assert open_work(work).document.level == document.level
    again, _, news = open_file(path)
    assert again.level == document.level and again.unsaved and "unsaved work" in news
    again.undo()
    assert again.level == original
    document.save()
    keeper.close()
    assert work_files.unsaved_work() == [] and open_file(path).document.level == document.level


def test_a_full_or_forbidden_folder_is_said_and_the_proof_goes_on(path):
    document, _, _ = open_file(path)
    keeper = Keeper(document, path / "under-a-file.json")
    spoil(document)
    until_kept(keeper)
    keeper.close()
    assert "Cannot write" in keeper.trouble and keeper.verdict


def test_saving_asks_first_if_the_file_has_changed_or_is_another(path):
    document = open_file(path).document
    spoil(document)
    document.save()
    path.write_text(theirs := path.read_text() + " ")
    Path("other.json").write_text("theirs")
    for target, words in (None, "changed meanwhile"), (Path("other.json"), "exists"):
        with pytest.raises(ChangedMeanwhile, match=words):
            document.save(target)
    assert path.read_text() == theirs
    document.save(anyway=True)
    assert path.read_text() != theirs


def test_a_users_fields_survive_editing_and_saving(path):
    document = open_file(path).document
    level = document.level
    for subject in None, level.rooms[0], level.passages[0], level.things[0]:
        write(document, subject, {"Notes": "Café ≥ 竜"})
    document.save()
    saved = thinwall.load(path)
    for part in saved, saved.rooms[0], saved.passages[0], saved.things[0]:
        assert part.fields == {"Mine": {"a": (1, 2.5)}, "notes": "Café ≥ 竜"}


@pytest.mark.parametrize("stored", sorted(FIXTURES.glob("**/level*.json")), ids=str)
def test_a_level_of_any_release_can_be_edited_and_saved(stored):
    Path("old.json").write_bytes(stored.read_bytes())
    document = open_file(Path("old.json")).document
    assert document.level == thinwall.load(stored)
    write(document, document.level.rooms[0], {"Name": "Mine"})
    document.save()
    assert thinwall.load("old.json") == document.level


def test_another_programs_file_is_never_saved_over():
    Path("theirs.json").write_text(json.dumps(DUNGEON))
    assert open_file(Path("theirs.json")).document.file is None
