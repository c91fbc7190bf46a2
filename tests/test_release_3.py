"""What release 3.0 stored opens whole. That release wrote the files, and they never change."""

import json
import shutil
from pathlib import Path

import thinwall
from tests.support import FIXTURES, walk_to
from thinwall.editor import opening, work_files
from thinwall.level.model.notes import notes_in
from thinwall.level.rules.pushing import board_of
from thinwall.play.saves.saved_games import SavedGames

STORED = FIXTURES / "release-3.0"


def holds_all_of(new, old):
    """Tell whether JSON has every value of older JSON, in the same place. It may have more."""
    if isinstance(old, dict):
        return all(name in new and holds_all_of(new[name], old[name]) for name in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def test_levels_are_written_back_with_every_field():
    for name in "level.json", "planned.json":
        written = json.loads(thinwall.dumps(thinwall.load(STORED / name)))
        assert holds_all_of(written, json.loads((STORED / name).read_bytes()))


def test_a_users_words_outlast_a_new_story_and_a_new_room():
    level = thinwall.load(STORED / "level.json")
    level = thinwall.reroll(thinwall.tell(level, seed="again"), [2], seed="again")
    parlour = level.room(2)
    assert (parlour.name, parlour.description, parlour.fields["notes"]) == (
        "Frau Weiß's Parlour",
        "Doilies cover everything.",
        "She has the spare key.",
    )
    assert "Twist: The miller is the heir." in map(str, level.story.lines)
    assert "Trap: A tripwire rings a bell." in map(str, level.story.rooms[3])
    assert "Count Strahd" in [thing.label for thing in level.things]


def test_a_plan_and_its_story_tables_still_make_their_rooms():
    stored = thinwall.load(STORED / "planned.json")
    for recipe in STORED / "plan.toml", stored.recipe:
        level = thinwall.generate("barrow", recipe=recipe)
        assert level.room_named("Entrance").description == "Roots hang over the steps."
        assert level.room_named("Flooded Crypt").fields["notes"] == "Eels."
        assert "dragon" in [thing.kind for thing in level.things]


def test_a_game_opens_in_the_middle_of_its_chamber_and_can_be_played_on():
    shutil.copytree(STORED / "game", SavedGames().folder / "old")
    game, _ = SavedGames().open(SavedGames().folder / "old")
    above, walk = (visit.walk for visit in game.visits)
    assert (game.steps, walk.position, walk.steps, len(walk.seen)) == (643, (44, 37), 138, 2445)
    assert [find.name for find in game.inventory.finds] == ["plank", "plank"]
    assert above.level.can_step((40, 7), (40, 8), above.shut)  # where a pick was used
    assert not above.first_level.can_step((40, 7), (40, 8))
    assert sorted(bit < 0 for bit in walk.state.pieces_of(walk.chamber)) == [False, True]
    first, undone = board_of(walk.chamber).first, []
    while walk.undo().moved:
        undone.append(walk.state.pieces_of(walk.chamber) == first)
    assert undone == [False, True]  # it was left after two pushes
    walk_to(walk, walk.level.exit)
    assert walk.on_stairs


def test_unsaved_work_comes_back_though_it_cannot_be_played():
    work_files.folder().mkdir(parents=True)
    shutil.copy(STORED / "work.json", work_files.folder())
    (work,) = work_files.unsaved_work()
    document = opening.open_work(work).document
    assert document.file.path == Path("evening.json")
    assert notes_in(document.level.room(4).extras) == ["Not saved yet."]
    assert document.draft.problems()
