"""Rule 18: the generator's words are true of the map as it stands, and a user's never change."""

import re

import pytest

import thinwall
from tests.support import FIXTURES, STYLES
from thinwall.level.words.listing import numbered_rooms
from thinwall.system.resources import table


def tells_of_water(room):
    return bool(re.search("(deep|blue) water", room.description, re.IGNORECASE))


def wet_room(level):
    return next(room for room in level.rooms if tells_of_water(room))


@pytest.mark.parametrize("style", STYLES)
def test_all_that_the_generator_writes_is_known_as_its_own(style):
    for seed in range(4):
        level = thinwall.generate(seed, style, hallway_width=1 + seed % 2)
        for room in level.rooms:
            expected = {"description"} if room.vault else {"name", "description"}
            assert room.generated_parts >= expected, room.description


def test_so_is_what_release_2_wrote():
    levels = [thinwall.load(path) for path in FIXTURES.glob("**/level*.json")]
    rooms = [(level, room) for level in levels if level.generator == 2 for room in level.rooms]
    known = [bool(room.generated_parts) for level, room in rooms if not room.vault]
    assert sum(known) > 0.8 * len(known) > 5


def test_a_drained_lake_is_no_longer_described_and_nothing_else_changes():
    recipe = {"lakes": 0.5, "vault_share": 0, "furniture": 0}
    for level in (thinwall.generate(seed, recipe=recipe) for seed in range(6)):
        assert any(map(tells_of_water, level.rooms))
        draft = thinwall.edit(thinwall.loads(thinwall.dumps(level)))
        draft.dig(level.terrain["water"])
        dry = draft.level
        assert dry.title == level.title and not any(map(tells_of_water, dry.rooms))
        for old in level.rooms:
            lost = set(old.wording.clauses) - set(dry.room(old.id).wording.clauses)
            assert {it.about for it in lost} <= {"water", "size"} or old.hallway
        draft.undo()
        assert draft.level == level


def test_stored_words_stay_ours_when_the_tables_change(monkeypatch):
    old = thinwall.load(FIXTURES / "release-3.0/level.json")
    new = thinwall.dumps(thinwall.generate(1))
    for sort in table("words/rooms")["rooms"].values():
        monkeypatch.setitem(sort, "sentences", ["Somewhere {size}; {detail}."])
    assert all("description" in it.generated_parts for it in thinwall.loads(new).rooms)
    again = thinwall.load(FIXTURES / "release-3.0/level.json")
    assert [it.wording for it in again.rooms] == [it.wording for it in old.rooms]
    assert [it.id for it in again.rooms if not it.generated_parts] == [2]


@pytest.mark.parametrize("style", [*STYLES, "tomb"])
def test_rooms_are_numbered_without_holes(style):
    for level in (thinwall.generate(seed, style) for seed in range(6)):
        ids = [room.id for room in numbered_rooms(level)]
        assert ids == list(range(1, len(ids) + 1))


def test_a_moved_chest_is_told_of_in_its_new_room_and_no_other_words_change():
    level = thinwall.generate(1, "halls")
    chest = next(thing for thing in level.things if thing.kind == "treasure")
    old, new, draft = level.room_at(chest.at), level.room_at(level.start), thinwall.edit(level)
    draft.move(chest, draft.free_cells(new)[0])
    assert "chest" in old.description and "chest" not in draft.level.room(old.id).description
    assert "chest" in draft.level.room(new.id).description
    assert {it.id for it in draft.level.rooms if it != level.room(it.id)} == {old.id, new.id}


@pytest.mark.parametrize("style", STYLES)
def test_what_is_read_aloud_is_never_repeated_and_gives_no_key_away(style):
    for level in (thinwall.generate(seed, style) for seed in range(6)):
        said = [room.description for room in level.rooms]
        assert len(set(said)) == len(said)
        assert not [it for it in said if re.search(r"\b(keys?|secret)\b", it, re.IGNORECASE)]


def test_a_key_that_release_2_told_of_is_not_told_of_once_it_has_gone():
    level = thinwall.load(FIXTURES / "release-2.0/game/level-2-c054df56.json")
    key = next(thing for thing in level.things if thing.kind == "key")
    draft, old = thinwall.edit(level), level.room_at(key.at)
    draft.move(key, draft.free_cells(level.room_at(level.start))[0])
    assert " key " in old.description and " key " not in draft.level.room(old.id).description


def test_a_room_that_has_shrunk_is_no_longer_called_vast():
    level = thinwall.generate(1, recipe={"room_size": [200, 300], "vault_share": 0})
    large = " broad ", " great ", " vast "
    room = next(
        it for it in level.rooms if it.ordinary and any(map(it.description.__contains__, large))
    )
    draft = thinwall.edit(level)
    draft.fill(cell for cell in room.cells[12:] if cell not in (level.start, level.exit))
    first = draft.level.room(room.id).description.partition(".")[0]
    assert not any(map(first.__contains__, large))


def test_a_shipped_vault_is_told_as_drawn_only_while_it_is():
    level = thinwall.generate(1, "halls", vaults=["barracks"])
    room, draft = level.room_named("Barracks"), thinwall.edit(level)
    draft.place("ogre", room.centre)
    assert draft.level.room(room.id).description.startswith("Eight beds")
    draft.remove(
        next(it for it in level.things if it.kind == "bed" and level.seat(it.at) == room.id)
    )
    words = draft.level.room(room.id).description.lower()
    assert "eight" not in words and "seven" in words


@pytest.mark.parametrize("more", ["", " Beware."])
def test_a_users_words_never_change_even_if_they_look_generated_and_after_saving(more):
    level = thinwall.generate(1, recipe={"lakes": 0.5, "vault_share": 0, "furniture": 0})
    room, draft = wet_room(level), thinwall.edit(level)
    words = "Drowned Cave", room.description + more
    draft.describe(room, *words)
    draft = thinwall.edit(thinwall.loads(thinwall.dumps(draft.level)))
    draft.fill(level.terrain["water"])
    assert (draft.level.room(room.id).name, draft.level.room(room.id).description) == words


def test_a_planned_name_is_the_users_too():
    plan = {"Drowned Hall": {"terrain": "water", "to": "B"}, "B": {}}
    level = thinwall.generate(
        1, recipe={"plan": plan, "furniture": 0, "title": "The Drowned Deeps"}
    )
    draft = thinwall.edit(level)
    draft.fill(level.terrain["water"])
    assert not tells_of_water(draft.level.room_named("Drowned Hall"))
    assert draft.level.title == "The Drowned Deeps"
