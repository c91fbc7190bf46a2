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
from thinwall.editor.opening import open_file, open_work
from thinwall.editor.work_saver import WorkSaver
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


def until_kept(saver):
    deadline = time.monotonic() + 60
    while saver.busy:
        saver.update()
        time.sleep(0.005)
        assert time.monotonic() < deadline


def test_unplayable_work_is_kept_as_it_goes_and_comes_back_with_its_file(path):
    document, claim, _ = open_file(path)
    saver = WorkSaver(document, claim)
    spoil(document)
    until_kept(saver)
    assert not saver.verdict.playable
    (work,) = work_files.unsaved_work()
    assert work.level() == document.level
    saver.close()
    again, claim, news = open_file(path)
    assert again.level == document.level and again.unsaved and "unsaved work" in news
    again.save()
    WorkSaver(again, claim).close()
    assert work_files.unsaved_work() == [] and open_file(path).document.level == document.level


def left_unsaved(path, notes):
    document, claim, _ = open_file(path)
    write(document, None, {"Notes": notes})
    WorkSaver(document, claim).close()


def kept_notes():
    return sorted(work.level().fields["notes"] for work in work_files.unsaved_work())


def test_two_editors_on_one_file_each_keep_their_own_work(path):
    left_unsaved(path, "first")
    one, other = open_file(path), open_file(path)
    assert "Another editor" in other.news and not other.document.unsaved
    with pytest.raises(work_files.InUse):
        open_work(work_files.unsaved_work()[0])
    savers = [WorkSaver(it.document, it.claim) for it in (one, other)]
    write(other.document, None, {"Notes": "second"})
    assert savers[1].keep_now() and kept_notes() == ["first", "second"]
    other.document.save()
    for saver in savers:
        saver.close()
    assert kept_notes() == ["first"]


def test_undo_does_not_throw_away_work_that_has_come_back(path):
    left_unsaved(path, "mine")
    document, claim, _ = open_file(path)
    document.undo()
    WorkSaver(document, claim).close()
    assert kept_notes() == ["mine"]


def test_old_work_does_not_hide_a_newer_file(path):
    left_unsaved(path, "old")
    thinwall.save(newer := thinwall.generate(2, "halls", (30, 25)), path, force=True)
    document, claim, news = open_file(path)
    assert document.level == newer and "changed since your unsaved work" in news
    WorkSaver(document, claim).close()
    assert kept_notes() == ["old"]


def test_a_full_or_forbidden_folder_is_said_and_the_proof_goes_on(path):
    document, _, _ = open_file(path)
    saver = WorkSaver(document, work_files.Claim(path / "under-a-file.json"))
    spoil(document)
    until_kept(saver)
    saver.close()
    assert "Cannot write" in saver.trouble and saver.verdict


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
